#pragma once

#include "core/base/options.h"
#include "ui/figures/paint/figure.h"

namespace phrasescope {

/// The part of a network that the user has explored. Vertices are given by their rows in the dataset.
struct ExploredGraph {
    std::vector<int> rows{};
    std::vector<int> hubs{};
    std::vector<std::pair<int, int>> edges{};
    std::vector<int> path{};
    int dimensions = 2;
    /// The force-directed position of each of `rows`. If there are none, the graph is laid out again.
    std::vector<std::array<double, 3>> layout{};
    /// Where the user has each of `rows` after dragging and zooming, as fractions of the panel. May be empty.
    std::vector<std::array<double, 2>> viewPositions{};
    std::string remark{}; ///< what the last step of the exploration found, such as the length of a path
};

/// Lines on a map from a row, or from a typed sentence, to its nearest rows.
struct NeighbourLinks {
    int row = -1;                             ///< where the lines start, unless there is a sentence
    std::string sentence{};                   ///< the text that is written where the lines start
    std::array<double, 2> sentencePosition{}; ///< in the map's coordinates
    std::vector<int> neighbours{};            ///< rows of the dataset
};

/// What the user has done to a view of a figure. Whatever the figure no longer has is ignored.
struct ViewChanges {
    /// A panel's visible area as x, y, width and height. Zeros mean the whole panel.
    using Range = std::array<double, 4>;

    std::vector<std::string> hidden{};            ///< legend entries, by their full names
    std::map<std::string, std::string> colours{}; ///< a colour such as "#ff0000" by legend entry
    std::vector<int> selected{};                  ///< rows of the dataset; the others are dimmed
    std::vector<Range> ranges{};                  ///< by panel
    std::vector<NeighbourLinks> links{};          ///< by panel
    std::vector<ExploredGraph> graphs{};          ///< by panel
    std::string filter{};                         ///< the filters in words; empty if there are none
    std::vector<int> kept{};                      ///< the rows that pass them; the others are dimmed

    void setRange(std::size_t panel, const QRectF& range);
    /// Applies the changes to a figure. It is quick, and reads nothing but the figure.
    void applyTo(Figure& figure) const;
};

/// Dims all in a figure that has none of these labels. With no labels it does nothing.
void liftLabels(Figure& figure, const std::set<int>& labels);

/// Everything that says which figure to draw from a project. A view shows a description, a saved figure stores one, and
/// the command line and reports build one.
struct FigureDescription {
    std::string kind;                  ///< the name of one of figureKinds()
    std::vector<std::string> spaces{}; ///< names or ids; if there are none, the kind's default spaces
    Options options{};                 ///< an option that is absent or empty has the kind's default
    ViewChanges view{};

    FigureDescription& set(const std::string& option, std::string_view value);
    FigureDescription& set(const std::string& option, std::int64_t value);
    FigureDescription& setFlag(const std::string& option, bool value);
};

} // namespace phrasescope
