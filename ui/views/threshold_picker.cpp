#include "ui/views/threshold_picker.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QDoubleSpinBox>

namespace phrasescope {

ThresholdPicker::ThresholdPicker(QWidget* parent)
    : QWidget(parent), m_kind(new QComboBox), m_percent(new QDoubleSpinBox), m_distance(new QDoubleSpinBox) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_kind);
    m_kind->setAccessibleName("Threshold rule");
    m_kind->setToolTip("Two rows are joined if they are closer than a threshold. This is how it is chosen.");
    m_kind->addItems({"Same-label mean", "Distance", "Share of pairs"}); // in the order of ThresholdRule::Kind
    m_kind->setCurrentIndex(static_cast<int>(ThresholdRule().kind));
    m_percent->setAccessibleName("Share of pairs");
    m_percent->setDecimals(3);
    m_percent->setRange(0.001, 100);
    m_percent->setSuffix("%");
    m_percent->setValue(100 * ThresholdRule().value);
    m_distance->setAccessibleName("Distance");
    m_distance->setDecimals(4);
    m_distance->setRange(0, 99999);
    m_distance->setValue(1);
    for (QDoubleSpinBox* box : {m_percent, m_distance}) {
        box->setKeyboardTracking(false);
        box->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
        row->addWidget(box);
        connect(box, &QDoubleSpinBox::valueChanged, this, &ThresholdPicker::announce);
    }
    connect(m_kind, &QComboBox::currentIndexChanged, this, &ThresholdPicker::announce);
    m_distance->hide();
}

void ThresholdPicker::announce() {
    using enum ThresholdRule::Kind;
    const auto kind = static_cast<ThresholdRule::Kind>(m_kind->currentIndex());
    m_percent->setVisible(kind == Quantile);
    m_distance->setVisible(kind == Absolute);
    const double distance = kind == Absolute ? m_distance->value() : 0;
    Q_EMIT changed({kind, kind == Quantile ? std::round(1000 * m_percent->value()) / 100'000 : distance});
}

} // namespace phrasescope
