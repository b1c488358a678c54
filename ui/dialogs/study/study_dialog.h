#pragma once

#include "ui/state/app_state.h"

#include <QDialog>

class QScrollArea;
class QButtonGroup;
class QCheckBox;
class QLabel;

namespace phrasescope {

class EstimateLine;
class ExtractionPicker;
class MethodPicker;
class WordVectorsPicker;

/// Offers three ready-made studies, and folds away the choice of word vectors, embedders, extractions and options. The
/// choices stay between uses.
class StudyDialog : public QDialog {
    Q_OBJECT

public:
    enum class Preset : std::uint8_t { QuickLook, Comparison, Paper, Own };

    StudyDialog(AppState& state, QWidget* parent);

    MethodPicker* methodPicker() const { return m_methods; }

    Preset preset() const;
    /// The study of Preset::Own.
    Study study() const;
    /// Offers the word vectors and models that have been downloaded since the dialog was opened.
    void offerDownloaded();

protected:
    void showEvent(QShowEvent* event) override;

private:
    void fitScreen();
    QLayout* makePresets();
    void describePresets();
    void refresh();

    const Workspace& m_workspace;
    const NetworkState& m_network;
    WordVectorsPicker* m_vectors;
    MethodPicker* m_methods;
    ExtractionPicker* m_extractions;
    QCheckBox* m_networks;
    QLabel* m_summary;
    EstimateLine* m_estimate;
    QButtonGroup* m_presets;
    std::vector<QLabel*> m_descriptions; ///< by preset
    QScrollArea* m_own;                  ///< the fields of Preset::Own
    QPushButton* m_getCloze = nullptr;
    QPushButton* m_run = nullptr;
    QPushButton* m_save = nullptr;
};

} // namespace phrasescope
