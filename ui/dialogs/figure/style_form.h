#pragma once

#include "ui/figures/print/figure_edits.h"

#include <QTabWidget>
#include <functional>

class QFormLayout;

namespace phrasescope {

/// The controls of a FigureStyle.
class StyleForm : public QTabWidget {
    Q_OBJECT

public:
    /// `figure` has no edits yet, and `window` is the view's size in millimetres.
    StyleForm(FigureStyle style, const Figure& figure, QSizeF window);

    const FigureStyle& figureStyle() const { return m_style; }
    /// Adds a call-out, or takes away the one that the point has.
    void toggleCallout(const std::string& point, const QString& text);
    void placeLabel(const std::string& label, const std::array<double, 2>& place);
    /// Lists the series of a figure that has been drawn again.
    void showSeriesOf(const Figure& figure);

Q_SIGNALS:
    void changed();
    void selectionWanted();
    void namesWanted();

private:
    QFormLayout* addPage(const QString& id, const QString& title);
    void addSizePage();
    void addPartsPage(const std::vector<Panel>& panels);
    void addAxesPage(const std::vector<Panel>& panels);
    void addSeriesPage();
    void addCalloutsPage();
    template <class Box, class Value>
    Box* addNumber(QFormLayout& form, const QString& id, const QString& name, Value FigureStyle::* member, Value least,
                   Value most, const QString& suffix);
    void addSwitch(QFormLayout& form, const QString& id, const QString& name, bool FigureStyle::* member);
    void edit(const std::function<void(FigureStyle&)>& change);
    void showStyle();

    FigureStyle m_style;
    QSizeF m_window;
    std::vector<FigureItem> m_items;
    std::vector<std::function<void()>> m_followers; ///< each updates one control from the style
    bool m_showing = false;
};

} // namespace phrasescope
