#pragma once

#include "ui/figures/print/figure_edits.h"

#include <QTableWidget>

namespace phrasescope {

/// Edits the name, the colour, the marker size and the order of each thing that a figure names.
class SeriesTable : public QTableWidget {
    Q_OBJECT

public:
    SeriesTable();

    /// Lists the items with the style's edits, in its order.
    void showItems(std::vector<FigureItem> items, const FigureStyle& style);
    /// Moves the current item by one line, down if `step` is 1 and up if it is -1.
    void moveCurrent(int step);

Q_SIGNALS:
    void itemEdited(const std::string& key, const phrasescope::SeriesEdit& edit);
    void reordered(const std::vector<std::string>& keys);

private:
    void fill();
    void takeCell(const QTableWidgetItem* cell);
    void askForColour(int row);

    std::vector<FigureItem> m_items;
    std::map<std::string, SeriesEdit> m_edits;
};

} // namespace phrasescope
