#pragma once

#include "ui/state/app_state.h"

#include <QTimer>
#include <QWidget>
#include <optional>

class QLabel;
class QPushButton;

namespace phrasescope {

/// Says how long a study's neural encoders will take, and offers a sample of the rows. Hidden if there are none.
class EstimateLine : public QWidget {
    Q_OBJECT

public:
    explicit EstimateLine(AppState& state);

    /// Starts timing this study. Pass nothing while there is no study that can run.
    void estimate(std::optional<Study> study);

Q_SIGNALS:
    void sampleWanted(std::int64_t rows);

private:
    void start();

    const Workspace& m_workspace;
    LatestJob m_job;
    QTimer m_pause; ///< delays the timing until the user has stopped changing the study
    Study m_study;
    std::int64_t m_sampleRows = 0;
    QLabel* m_text;
    QPushButton* m_sample = nullptr;
};

} // namespace phrasescope
