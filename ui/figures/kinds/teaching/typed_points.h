#pragma once

#include "core/inspect/word_arithmetic.h"
#include "ui/figures/figure_kind.h"

namespace phrasescope {

constexpr std::size_t kMostTypedLines = 60;

/// The lines that are typed into the Sandbox as vectors of one space, with the points and arrows that explain them.
struct TypedPoints {
    struct Arrow {
        int from = 0;
        int to = 0;
        int line = 0;
    };

    /// With `withWords`, the words of each sentence are points too. Throws Error if there are too many lines.
    TypedPoints(const FigureInput& input, const Space& space, std::string_view text, bool withWords);

    /// Whether a point has a place: the line of a direction has a vector, but is drawn only as an arrow.
    bool isPlaced(int point) const { return point >= std::ssize(sums) || !sums[point].isDirection; }
    /// The vectors of the points that have a place.
    Matrix placedVectors() const;
    /// The number of the point with this text, which is added if it is new.
    int pointOf(const std::string& text, const Eigen::RowVectorXf& vector);

    std::vector<TextSum> sums;      ///< the lines whose terms all have a vector; they are the first points
    std::vector<std::string> texts; ///< of each point
    Matrix vectors;
    std::vector<Arrow> arrows;
    std::vector<std::pair<int, int>> ties; ///< from a sentence to each of its words
    std::map<int, NearWord> answers;       ///< by line, the word that is nearest to a sum
    std::vector<std::string> unknown;      ///< the texts that have no vector
    QStringList notes;

private:
    void explainSum(int line, const std::map<std::string, Eigen::RowVectorXf>& vectorOf);
};

} // namespace phrasescope
