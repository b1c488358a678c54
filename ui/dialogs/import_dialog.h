#pragma once

#include "core/exchange/import.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/paint/label_palette.h"
#include "ui/state/job_runner.h"
#include "ui/state/study_runs.h"

#include <QDialog>

class QComboBox;
class QLabel;
class QLineEdit;
class QPlainTextEdit;

namespace phrasescope {

class ImportForm;
class RowsView;

/// Reads files as they are chosen or dropped, and shows their rows and a report before anything is stored.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    ImportDialog(JobRunner& jobs, QWidget* parent);

    /// Opens the dialog with its choices reset, and reads these files if there are any.
    void start(const Paths& files = {});

    void done(int result) override;

    /// Says, for some files, in which project their map would be saved.
    std::function<QString(const Paths&)> describeDestination;
    /// Says whether that project has other rows of this name. The dialog then stays open.
    std::function<bool(const std::string& name, const Import&)> isNameTaken;

Q_SIGNALS:
    /// Emitted when the user accepts. `name` is empty unless the user typed one; `files` are those that were read.
    /// `thenMap` is unset if the user wants only the import.
    void confirmed(const std::shared_ptr<const phrasescope::Import>& import, const std::string& name,
                   const phrasescope::Paths& files, std::optional<phrasescope::ModelDownload> thenMap);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeFileRow();
    void addFiles(const Paths& files);
    void read();
    /// Reads the files on a worker thread, and returns what shows the rows or the error.
    JobRunner::Finish readFiles(const Paths& files, const ReadOptions& options, const Progress& progress);
    void showImport(std::shared_ptr<const Import> import, std::shared_ptr<const LabelPalette> palette,
                    const QString& message);
    /// Offers to download this sentence model, unless the name is empty.
    void offerModel(std::string_view missing);
    void showRows();
    void checkWords(const std::filesystem::path& file);

    LatestJob m_reading;
    LatestJob m_checking;
    Paths m_files;
    std::shared_ptr<const Import> m_import; ///< null unless the files were read with the present options
    std::shared_ptr<const LabelPalette> m_palette;
    QLabel* m_fileNames;
    ImportForm* m_form;
    QLabel* m_message;
    QComboBox* m_shown;
    RowsView* m_rows;
    QPlainTextEdit* m_report;
    QLabel* m_coverage;
    QLineEdit* m_name;
    QPushButton* m_check;
    QPushButton* m_skip = nullptr;
    QLabel* m_advice;
    QLabel* m_destination;
    QPushButton* m_download = nullptr;
    QPushButton* m_accept = nullptr;
    QPushButton* m_map = nullptr;
    std::optional<ModelDownload> m_thenMap; ///< what the pressed button asks for
};

} // namespace phrasescope
