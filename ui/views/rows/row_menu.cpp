#include "ui/views/rows/row_menu.h"

#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QMenu>

namespace phrasescope {

void showRowMenu(AppState& state, QWidget& view, QPoint global, const LegendChoice& choice) {
    auto* menu = withId(new QMenu(view.window()), "row-menu"); // a scene is a native child, which cannot own a popup
    menu->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(&state.maps, &MapState::colouringChanged, menu, &QMenu::close);
    const auto addHeading = [&](const QString& text) {
        menu->addAction(menuText(menu->fontMetrics().elidedText(text, Qt::ElideRight, 260)))->setEnabled(false);
    };
    if (!choice.name.isEmpty()) {
        addHeading(choice.name);
        addLegendActions(*menu, state, choice);
        menu->addSeparator();
    }
    const std::int64_t rows = std::ssize(state.selection.rows());
    addHeading((rows == 1 ? QObject::tr("%1 row") : QObject::tr("%1 rows")).arg(formatCount(rows)));
    menu->addActions(state.onSelection);
    menu->popup(global);
}

} // namespace phrasescope
