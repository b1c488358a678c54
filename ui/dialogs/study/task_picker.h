#pragma once

#include "core/benchmarks/task_sources.h"

#include <QGroupBox>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;

namespace phrasescope {

/// Chooses benchmark tasks from SentEval's folder, which it remembers, and from the user's own files.
class TaskPicker : public QGroupBox {
    Q_OBJECT

public:
    TaskPicker();

    /// The form that says how the user's own files are read, which the dialog must add to its layout.
    QWidget* readingForm() const { return m_reading; }

    TaskSources chosen() const;
    /// Takes the catalogue's folder of tasks, if that is on this machine and no other is chosen.
    void offerDownloaded();

Q_SIGNALS:
    void changed();

private:
    void makeReadingForm();
    void refresh();

    QLineEdit* m_folder;
    std::vector<QCheckBox*> m_ticks; ///< one for each of sentEvalTasks()
    QLabel* m_files;
    TaskSources m_own;
    QWidget* m_reading;
    QComboBox* m_encoding;
};

} // namespace phrasescope
