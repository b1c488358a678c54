#include "ui/views/pages.h"

#include "ui/views/map_view.h"
#include "ui/views/network_view.h"
#include "ui/views/pickers.h"
#include "ui/views/sweep_view.h"
#include "ui/views/threshold_picker.h"

#include <QBoxLayout>
#include <QPushButton>
#include <QRadioButton>

namespace phrasescope {
namespace {

/// A null control is a stretch.
QWidget* makePage(std::initializer_list<QWidget*> controls, QWidget* view) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins({});
    column->setSpacing(0);
    auto* row = new QHBoxLayout;
    row->setContentsMargins(6, 6, 6, 6);
    row->setSpacing(8);
    for (QWidget* control : controls) {
        if (control == nullptr) {
            row->addStretch();
        } else {
            row->addWidget(control);
        }
    }
    column->addLayout(row);
    column->addWidget(view, 1);
    return page;
}

} // namespace

QWidget* makeMapPage(AppState& state) {
    auto* view = new MapView(state);
    auto* fit = new QPushButton("Show all");
    fit->setToolTip(
        "Drag a map to pan it, and turn the wheel to zoom. This, or a double click, shows all of it again.");
    QObject::connect(fit, &QPushButton::clicked, view, &MapView::resetZoom);
    return makePage({makeSpacePicker(state, 0), makeSpacePicker(state, 1), fit}, view);
}

QWidget* makeSweepPage(AppState& state) {
    auto* view = new SweepView(state);
    auto* lines = new QRadioButton("Every extraction");
    auto* bars = new QRadioButton("Sentence against span");
    lines->setChecked(true);
    QObject::connect(bars, &QRadioButton::toggled, view, &SweepView::showBars);
    return makePage({makeScorePicker(state), lines, bars, nullptr}, view);
}

QWidget* makeNetworkPage(AppState& state) {
    auto* view = new NetworkView(state);
    auto* threshold = new ThresholdPicker;
    QObject::connect(threshold, &ThresholdPicker::changed, view, &NetworkView::setRule);
    return makePage({makeSpacePicker(state, 0), makeSpacePicker(state, 1), threshold}, view);
}

} // namespace phrasescope
