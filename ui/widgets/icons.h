#pragma once

#include <QIcon>

namespace phrasescope {

/// The line drawing resources/icons/NAME.svg, in the colour that text has whenever it is drawn, or else in `colour`.
QIcon iconNamed(const QString& name, const QColor& colour = {});

} // namespace phrasescope
