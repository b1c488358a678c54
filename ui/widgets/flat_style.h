#pragma once

#include <QProxyStyle>

namespace phrasescope {

/// Fusion with flat, rounded controls and thin lines. All its colours come from the palette, whose Mid is the lines'.
class FlatStyle : public QProxyStyle {
public:
    /// The looks that a widget can ask for.
    enum class Look : std::uint8_t {
        Plain,
        Primary, ///< a button in the accent colour
        Link,    ///< a button that is only text in the accent colour
        Pill,    ///< a tab bar whose current tab is filled, or a button that always is
    };

    FlatStyle() : QProxyStyle("Fusion") {}

    template <class Widget>
    static Widget* withLook(Widget* widget, Look look) {
        widget->setProperty(kLookProperty, static_cast<int>(look));
        return widget;
    }

    void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                       const QWidget* widget) const override;
    void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
    void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                            const QWidget* widget) const override;
    QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                           const QWidget* widget) const override;
    int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                  QStyleHintReturn* returned) const override;
    QIcon standardIcon(StandardPixmap which, const QStyleOption* option, const QWidget* widget) const override;
    int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;

private:
    static constexpr const char* kLookProperty = "look";
    static Look lookOf(const QWidget* widget);
    void drawToolButton(const QStyleOption& option, QPainter& painter, const QWidget* widget) const;
};

} // namespace phrasescope
