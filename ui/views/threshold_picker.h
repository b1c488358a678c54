#pragma once

#include "core/analysis/threshold.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;

namespace phrasescope {

/// Chooses a threshold rule. It starts at the default one.
class ThresholdPicker : public QWidget {
    Q_OBJECT

public:
    explicit ThresholdPicker(QWidget* parent = nullptr);

Q_SIGNALS:
    void changed(phrasescope::ThresholdRule rule);

private:
    void announce();

    QComboBox* m_kind;
    QDoubleSpinBox* m_percent;
    QDoubleSpinBox* m_distance;
};

} // namespace phrasescope
