#pragma once

#include "ui/state/workspace.h"

#include <QDialog>

class QCheckBox;
class QHBoxLayout;
class QLabel;

namespace phrasescope {

class ExtractionPicker;
class OptionsForm;
class WordVectorsPicker;

/// Sets up a study: word vectors, embedders, extractions and options. It keeps its ticks from one use to the next.
class StudyDialog : public QDialog {
    Q_OBJECT

public:
    StudyDialog(const Workspace& workspace, QWidget* parent);

    Study study() const;

protected:
    void showEvent(QShowEvent* event) override;

private:
    struct EmbedderFields {
        std::string name;
        QCheckBox* tick;
        OptionsForm* options;
    };

    void offerImported(const DatasetInfo& dataset);
    void refresh();

    const Workspace& m_workspace;
    WordVectorsPicker* m_vectors;
    QHBoxLayout* m_ticks = nullptr;
    std::map<std::string, QCheckBox*> m_imported;
    std::vector<EmbedderFields> m_embedders;
    ExtractionPicker* m_extractions;
    OptionsForm* m_shared = nullptr;
    QCheckBox* m_networks;
    QLabel* m_summary;
    QPushButton* m_run = nullptr;
};

} // namespace phrasescope
