#pragma once

#include "ui/state/app_state.h"

#include <QDialog>

class QLabel;
class QLineEdit;

namespace phrasescope {

class MethodPicker;
class TaskPicker;
class WordVectorsPicker;

/// Sets up an evaluation: tasks, word vectors, embedders, and an outside model. They stay between uses.
class BenchmarkDialog : public QDialog {
    Q_OBJECT

public:
    BenchmarkDialog(AppState& state, QWidget* parent);

    Evaluation evaluation() const;
    /// Offers the tasks, word vectors and models that have been downloaded since the dialog was opened.
    void offerDownloaded();
    MethodPicker* methodPicker() const { return m_methods; }

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeOutsideTab();
    void writeTexts(const std::filesystem::path& folder);
    void refresh();

    AppState& m_state;
    TaskPicker* m_tasks;
    WordVectorsPicker* m_vectors;
    MethodPicker* m_methods;
    QLineEdit* m_outsideName;
    QLineEdit* m_outsideFolder;
    QLabel* m_summary;
    QPushButton* m_write = nullptr;
    QPushButton* m_run = nullptr;
};

} // namespace phrasescope
