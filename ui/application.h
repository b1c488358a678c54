#pragma once

class QIcon;

namespace phrasescope {

/// Call before the QApplication is made: VTK's surface format cannot be set later.
void prepareApplication();

QIcon applicationIcon();

} // namespace phrasescope
