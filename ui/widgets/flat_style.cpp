#include "ui/widgets/flat_style.h"

#include "ui/figures/paint/style.h"
#include "ui/widgets/icons.h"

#include <QPainter>
#include <QStyleOption>
#include <QToolButton>

namespace phrasescope {
namespace {

constexpr int kArrowRoom = 12;

bool has(const QStyleOption& option, QStyle::StateFlag flag) {
    return option.state.testFlag(flag);
}

void fillRounded(QPainter& painter, const QRectF& box, const QBrush& fill, const QColor& edge = Qt::transparent) {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(edge);
    painter.setBrush(fill);
    painter.drawRoundedRect(box.adjusted(0.5, 0.5, -0.5, -0.5), 5, 5);
    painter.restore();
}

QColor accentOver(const QPalette& palette, double share) {
    return blend(palette.color(QPalette::Base), palette.color(QPalette::Active, QPalette::Highlight), share);
}

void drawButtonPanel(const QStyleOption& option, QPainter& painter, FlatStyle::Look look, bool framed) {
    const QPalette& palette = option.palette;
    const bool enabled = has(option, QStyle::State_Enabled);
    const bool pointed = enabled && has(option, QStyle::State_MouseOver);
    const double press = has(option, QStyle::State_Sunken) ? 0.14 : 0.06 * static_cast<double>(pointed);
    QColor fill = palette.color(QPalette::Button);
    QColor edge = framed ? palette.color(QPalette::Mid) : QColor(Qt::transparent);
    if (look == FlatStyle::Look::Primary && enabled) {
        edge = fill = accentOver(palette, 1);
    } else if (look == FlatStyle::Look::Pill || has(option, QStyle::State_On)) {
        fill = accentOver(palette, 0.2);
        edge = accentOver(palette, 0.55);
    } else if (!framed && press == 0) {
        fill = Qt::transparent;
    }
    if (has(option, QStyle::State_HasFocus) && has(option, QStyle::State_KeyboardFocusChange)) {
        edge = palette.color(look == FlatStyle::Look::Primary ? QPalette::Text : QPalette::Link);
    }
    fillRounded(painter, option.rect, press > 0 ? blend(fill, palette.color(QPalette::Text), press) : fill, edge);
}

void drawTab(const QStyleOptionTab& tab, QPainter& painter, bool pill) {
    const bool current = has(tab, QStyle::State_Selected);
    const QColor accent = tab.palette.color(QPalette::Link);
    if (pill && (current || has(tab, QStyle::State_MouseOver))) {
        fillRounded(painter, tab.rect.adjusted(1, 0, -1, 0), accentOver(tab.palette, current ? 0.2 : 0.08));
    } else if (current || has(tab, QStyle::State_MouseOver)) {
        const int top = tab.shape == QTabBar::RoundedSouth ? tab.rect.top() : tab.rect.bottom() - 1;
        painter.fillRect(tab.rect.left() + 4, top, tab.rect.width() - 8, 2,
                         current ? accent : tab.palette.color(QPalette::Mid));
    }
    painter.save();
    QFont font = painter.font();
    font.setUnderline(has(tab, QStyle::State_HasFocus) && has(tab, QStyle::State_KeyboardFocusChange));
    painter.setFont(font);
    painter.setPen(current ? accent : tab.palette.color(QPalette::Text));
    painter.drawText(tab.rect, Qt::AlignCenter, tab.text);
    painter.restore();
}

} // namespace

FlatStyle::Look FlatStyle::lookOf(const QWidget* widget) {
    return widget == nullptr ? Look::Plain : static_cast<Look>(widget->property(kLookProperty).toInt());
}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
    const QColor line = option->palette.color(QPalette::Mid);
    const QRect& box = option->rect;
    const auto* base = qstyleoption_cast<const QStyleOptionTabBarBase*>(option);
    if (element == PE_PanelButtonCommand) {
        drawButtonPanel(*option, *painter, lookOf(widget), true);
    } else if (element == PE_FrameTabBarBase && base != nullptr) {
        painter->fillRect(box.left(), base->shape == QTabBar::RoundedSouth ? box.top() : box.bottom(), box.width(), 1,
                          line);
    } else if (element == PE_PanelMenu || element == PE_FrameMenu || element == PE_Frame) {
        painter->save();
        painter->setPen(element == PE_Frame ? line : option->palette.color(QPalette::Dark));
        painter->setBrush(element == PE_PanelMenu ? option->palette.base() : QBrush());
        painter->drawRect(box.adjusted(0, 0, -1, -1));
        painter->restore();
    } else if (element == PE_FrameLineEdit) {
        fillRounded(*painter, box, Qt::NoBrush,
                    has(*option, State_HasFocus) ? option->palette.color(QPalette::Link) : line);
    } else if (element != PE_FrameStatusBarItem) {
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
    // Fusion outlines these in a darker shade of the window, which a dark theme hides.
    if (element == PE_IndicatorCheckBox || element == PE_IndicatorRadioButton) {
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(option->palette.color(QPalette::Dark));
        painter->setBrush(Qt::NoBrush);
        const double corner = element == PE_IndicatorCheckBox ? 1 : box.width() / 2.0;
        painter->drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), corner, corner);
        painter->restore();
    }
}

void FlatStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                            const QWidget* widget) const {
    const QColor line = option->palette.color(QPalette::Mid);
    const QRect& box = option->rect;
    if (const auto* tab = qstyleoption_cast<const QStyleOptionTab*>(option);
        tab != nullptr && element == CE_TabBarTab) {
        drawTab(*tab, *painter, lookOf(widget) == Look::Pill);
    } else if (element == CE_Splitter) {
        painter->fillRect(box, line);
    } else if (element == CE_HeaderSection || element == CE_HeaderEmptyArea) {
        painter->fillRect(box, option->palette.window());
        painter->fillRect(box.left(), box.bottom(), box.width(), 1, line);
        painter->fillRect(box.right(), box.top(), element == CE_HeaderSection ? 1 : 0, box.height(), line);
    } else if (const auto* combo = qstyleoption_cast<const QStyleOptionComboBox*>(option);
               combo != nullptr && element == CE_ComboBoxLabel && !combo->editable) {
        QStyleOptionComboBox elided = *combo;
        const int room = subControlRect(CC_ComboBox, combo, SC_ComboBoxEditField, widget).width();
        elided.currentText = combo->fontMetrics.elidedText(combo->currentText, Qt::ElideRight, room);
        QProxyStyle::drawControl(element, &elided, painter, widget);
    } else if (const auto* button = qstyleoption_cast<const QStyleOptionButton*>(option);
               button != nullptr && element == CE_PushButtonLabel && lookOf(widget) == Look::Primary) {
        QStyleOptionButton white = *button;
        if (has(*option, State_Enabled)) {
            white.palette.setColor(QPalette::ButtonText, option->palette.color(QPalette::HighlightedText));
        }
        QProxyStyle::drawControl(element, &white, painter, widget);
    } else {
        QProxyStyle::drawControl(element, option, painter, widget);
    }
}

void FlatStyle::drawToolButton(const QStyleOption& option, QPainter& painter, const QWidget* widget) const {
    QStyleOptionToolButton label = *qstyleoption_cast<const QStyleOptionToolButton*>(&option);
    const Look look = lookOf(widget);
    drawButtonPanel(option, painter, look, !has(option, State_AutoRaise));
    if (has(option, State_Enabled) && (look == Look::Primary || look == Look::Link)) {
        const QColor text = option.palette.color(look == Look::Link ? QPalette::Link : QPalette::HighlightedText);
        label.palette.setColor(QPalette::ButtonText, text);
        label.palette.setColor(QPalette::WindowText, text);
    }
    if (label.features.testFlag(QStyleOptionToolButton::HasMenu)) {
        QStyleOption arrow = option;
        arrow.palette = label.palette;
        arrow.rect = QRect(option.rect.right() - kArrowRoom - 2, option.rect.center().y() - 4, 10, 10);
        drawPrimitive(PE_IndicatorArrowDown, &arrow, &painter, widget);
        label.rect.adjust(0, 0, -kArrowRoom, 0);
    }
    label.rect.adjust(label.toolButtonStyle == Qt::ToolButtonTextBesideIcon ? 4 : 0, 0, 0, 0);
    drawControl(CE_ToolButtonLabel, &label, &painter, widget);
}

void FlatStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                                   const QWidget* widget) const {
    if (control == CC_ToolButton && qobject_cast<const QToolButton*>(widget) != nullptr) {
        drawToolButton(*option, *painter, widget);
    } else if (control == CC_ScrollBar) {
        painter->fillRect(option->rect, option->palette.window());
        const bool held = has(*option, State_MouseOver) || has(*option, State_Sunken);
        fillRounded(*painter, subControlRect(control, option, SC_ScrollBarSlider, widget).adjusted(2, 2, -2, -2),
                    option->palette.color(held ? QPalette::PlaceholderText : QPalette::Dark));
    } else {
        QProxyStyle::drawComplexControl(control, option, painter, widget);
    }
    if (control == CC_SpinBox) {
        drawPrimitive(PE_FrameLineEdit, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const {
    if (const auto* tool = qstyleoption_cast<const QStyleOptionToolButton*>(option);
        tool != nullptr && type == CT_ToolButton) {
        const int arrow = tool->features.testFlag(QStyleOptionToolButton::HasMenu) ? kArrowRoom : 0;
        return size + QSize(arrow + (lookOf(widget) == Look::Link ? 2 : 8), has(*option, State_AutoRaise) ? 6 : 8);
    }
    if (type == CT_TabBarTab) {
        return {size.width() - (lookOf(widget) == Look::Pill ? 0 : 6), option->fontMetrics.height() + 12};
    }
    return QProxyStyle::sizeFromContents(type, option, size, widget);
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* returned) const {
    // A list drops down under its box, and is as wide as its longest item.
    if (hint == SH_ComboBox_Popup || hint == SH_EtchDisabledText || hint == SH_DialogButtonBox_ButtonsHaveIcons) {
        return 0;
    }
    return QProxyStyle::styleHint(hint, option, widget, returned);
}

QIcon FlatStyle::standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const {
    switch (which) { // Qt's own are black, whatever the theme
    case SP_ArrowBack:
        return iconNamed("back");
    case SP_ArrowForward:
        return iconNamed("forward");
    case SP_FileDialogToParent:
        return iconNamed("up");
    default:
        return QProxyStyle::standardIcon(which, option, widget);
    }
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
    switch (metric) {
    case PM_SplitterWidth: // Qt lets so thin a handle be grabbed from beside it
    case PM_MenuPanelWidth:
        return 1;
    case PM_ScrollBarExtent:
        return 11;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

} // namespace phrasescope
