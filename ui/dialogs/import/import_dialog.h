#pragma once

#include "core/exchange/append.h"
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
    /// A dataset that the rows can join as a batch.
    struct Target {
        DatasetInfo info;
        std::shared_ptr<const Dataset> rows;
        ViewSettings settings;
    };

    ImportDialog(JobRunner& jobs, QWidget* parent);

    /// Opens the dialog with its choices reset, and reads these files if there are any.
    void start(const Paths& files = {});
    /// Does the same for a batch of the `batchTarget`. Without files, it asks for them at once.
    void startBatch(const Paths& files = {});

    void done(int result) override;

    /// Says, for some files, in which project their map would be saved.
    std::function<QString(const Paths&)> describeDestination;
    /// Says whether that project has other rows of this name. The dialog then stays open.
    std::function<bool(const std::string& name, const Import&)> isNameTaken;
    /// Gives the current dataset, if rows can be added to it.
    std::function<std::optional<Target>()> batchTarget;

Q_SIGNALS:
    /// Emitted when the user accepts. `name` is empty unless the user typed one; `files` are those that were read.
    /// `thenMap` is unset if the user wants only the import.
    void confirmed(const std::shared_ptr<const phrasescope::Import>& import, const std::string& name,
                   const phrasescope::Paths& files, std::optional<phrasescope::ModelDownload> thenMap);
    void batchConfirmed(const std::shared_ptr<const phrasescope::Import>& import, const phrasescope::Paths& files);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeFileRow();
    /// Opens the dialog for a new dataset or, given a target, for a batch.
    void begin(const Paths& files, std::optional<Target> target);
    void askForFiles();
    void addFiles(const Paths& files);
    void read();
    /// Reads the files on a worker thread, and returns what shows the rows or the error.
    JobRunner::Finish readFiles(const Paths& files, const ReadOptions& options, const std::optional<Target>& target,
                                const Progress& progress);
    void showImport(std::shared_ptr<const Import> import, std::shared_ptr<const LabelPalette> palette,
                    const QString& message);
    /// Offers to download this sentence model, unless the name is empty.
    void offerModel(std::string_view missing);
    void showRows();
    void checkWords(const std::filesystem::path& file);

    LatestJob m_reading;
    LatestJob m_checking;
    Paths m_files;
    std::optional<Target> m_target;         ///< set while the rows are read as a batch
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
    QPushButton* m_append = nullptr;
    QPushButton* m_asBatch = nullptr;
    QLabel* m_nameCaption;
    std::optional<ModelDownload> m_thenMap; ///< what the pressed button asks for
};

} // namespace phrasescope
