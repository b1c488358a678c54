#include "ui/views/maps/map_controls.h"

#include "ui/dialogs/layout_dialog.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QButtonGroup>
#include <QHBoxLayout>
#include <QMenu>
#include <QSpinBox>
#include <QToolButton>

namespace phrasescope {
namespace {

void change(MapState& maps, const std::function<void(MapOptions&)>& edit) {
    MapOptions options = maps.options();
    edit(options);
    maps.setOptions(options);
}

QWidget* groupOf(const QList<QWidget*>& controls) {
    auto* group = new QWidget;
    auto* row = new QHBoxLayout(group);
    row->setContentsMargins({});
    row->setSpacing(2);
    for (QWidget* control : controls) {
        row->addWidget(control);
    }
    return group;
}

} // namespace

QWidget* makeComponentPicker(MapState& maps, bool always) {
    QList<QWidget*> numbers;
    for (const int axis : {0, 1}) {
        auto* number = new QSpinBox;
        identify(number, axis == 0 ? "component-across" : "component-up",
                 axis == 0 ? QObject::tr("Component across") : QObject::tr("Component up"));
        number->setToolTip(number->accessibleName());
        number->setRange(1, MapLayout::kMostComponents);
        number->setValue(axis + 1);
        number->setKeyboardTracking(false);
        numbers << number;
        QObject::connect(number, &QSpinBox::valueChanged, &maps, [&maps, axis](int value) {
            change(maps, [&](MapOptions& own) {
                own.layout.kind = MapLayout::Kind::Pca;
                own.layout.components.at(axis) = value;
            });
        });
        QObject::connect(&maps, &MapState::optionsChanged, number, [&maps, number, axis] {
            const QSignalBlocker quiet(number);
            number->setValue(maps.options().layout.components.at(axis));
        });
    }
    QWidget* picker = groupOf(numbers);
    QObject::connect(&maps, &MapState::optionsChanged, picker, [&maps, picker, always] {
        picker->setVisible(always || maps.options().layout.kind == MapLayout::Kind::Pca);
    });
    return picker;
}

QWidget* makeLayoutPicker(AppState& state) {
    MapState& maps = state.maps;
    auto* kind = new CompactComboBox;
    identify(kind, "layout", QObject::tr("Layout"));
    addItemWithId(kind, "pca", QObject::tr("PCA"));
    addItemWithId(kind, "umap", QObject::tr("UMAP"));
    addItemWithId(kind, "tsne", QObject::tr("t-SNE"));
    kind->setToolTip(QObject::tr(
        "PCA keeps large distances. UMAP and t-SNE keep neighbours, and their gaps and sizes mean little."));
    QObject::connect(kind, &QComboBox::activated, &maps, [&maps](int index) {
        change(maps, [&](MapOptions& own) { own.layout = {static_cast<MapLayout::Kind>(index)}; });
    });
    QObject::connect(&maps, &MapState::optionsChanged, kind,
                     [&maps, kind] { kind->setCurrentIndex(static_cast<int>(maps.options().layout.kind)); });
    QToolButton* settings = makeIconButton("layout-settings", "settings", QObject::tr("Settings…"),
                                           QObject::tr("The distance, and the settings of UMAP and t-SNE"));
    QObject::connect(settings, &QToolButton::clicked, settings,
                     [&state, settings] { askForLayoutSettings(state, settings->window()); });
    return groupOf({kind, makeComponentPicker(maps, false), settings});
}

QWidget* makeOverlayButton(MapState& maps) {
    QToolButton* button = makeMenuButton("overlays", QObject::tr("Overlays"));
    button->setToolTip(QObject::tr("What is drawn over the points"));
    for (const auto& [id, text, member] :
         {std::tuple("colour-names", QObject::tr("Names of the colours"), &MapOptions::colourNames),
          {"topic-names", QObject::tr("Topic names"), &MapOptions::topics},
          {"cluster-names", QObject::tr("Cluster names (k-means)"), &MapOptions::names},
          {"density-contours", QObject::tr("Density contours"), &MapOptions::contours},
          {"spatial-histograms-grid", QObject::tr("Spatial histogram's grid"), &MapOptions::grid}}) {
        QAction* action = withId(button->menu()->addAction(text), id);
        action->setCheckable(true);
        QObject::connect(action, &QAction::triggered, &maps, [&maps, option = member](bool on) {
            change(maps, [&](MapOptions& own) {
                own.*option = on;
                // On a map that is coloured by topic, these two are the same names.
                if (maps.colourName() == kTopicMeasure && !on &&
                    (option == &MapOptions::topics || option == &MapOptions::colourNames)) {
                    own.topics = own.colourNames = false;
                }
            });
        });
        QObject::connect(&maps, &MapState::optionsChanged, action, [&maps, action, option = member] {
            action->setChecked(maps.options().*option);
            action->setEnabled(option != &MapOptions::grid || maps.options().layout.isStored());
        });
    }
    QObject::connect(&maps, &MapState::colouringChanged, button, [&maps, names = button->menu()->actions()[0]] {
        names->setText(maps.colourName().empty() ? QObject::tr("Label names") : QObject::tr("Names of the colours"));
    });
    return button;
}

QWidget* makeMultiplesButton(MapState& maps) {
    QToolButton* button = makeIconButton("small-multiples", "multiples", QObject::tr("A map for each colour"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    button->setCheckable(true);
    QObject::connect(button, &QToolButton::toggled, &maps,
                     [&maps](bool on) { change(maps, [&](MapOptions& own) { own.multiples = on; }); });
    QObject::connect(&maps, &MapState::optionsChanged, button,
                     [&maps, button] { button->setChecked(maps.options().multiples); });
    return button;
}

QWidget* makeToolPicker(MapState& maps) {
    const QString selects = QObject::tr("Drag to select. With Shift it adds, and with Ctrl it subtracts.");
    // In the order of MapState::Tool.
    const QList<QToolButton*> buttons{
        makeIconButton("pan", "pan", QObject::tr("Pan"), QObject::tr("Drag to pan, and turn the wheel to zoom")),
        makeIconButton("box", "box", QObject::tr("Box"), selects),
        makeIconButton("lasso", "lasso", QObject::tr("Lasso"), selects)};
    QWidget* tools = groupOf({buttons.begin(), buttons.end()});
    auto* group = new QButtonGroup(tools);
    for (int id = 0; QToolButton* button : buttons) {
        button->setCheckable(true);
        button->setChecked(id == 0);
        group->addButton(button, id++);
    }
    QObject::connect(group, &QButtonGroup::idToggled, &maps, [&maps](int id, bool on) {
        if (on) {
            maps.setTool(static_cast<MapState::Tool>(id));
        }
    });
    QObject::connect(&maps, &MapState::toolChanged, group,
                     [&maps, group] { group->button(static_cast<int>(maps.tool()))->setChecked(true); });
    return tools;
}

} // namespace phrasescope
