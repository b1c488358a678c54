#pragma once

class QMenu;
class QWidget;

namespace phrasescope {

/// System, light or dark. Applies the theme that was last chosen.
QMenu* makeThemeMenu(QWidget* parent);

} // namespace phrasescope
