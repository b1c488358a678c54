#include "ui/figures/kinds/networks/whole_graph_layout.h"

#include "core/analysis/projection/manifold.h"
#include "core/analysis/projection/pca.h"
#include "ui/figures/paint/figure.h"

#include <numbers>
#include <numeric>

namespace phrasescope {
namespace {

constexpr double kOpenRoom = 0.76; ///< the share of the width and height that the rows of an open node get

/// Centres the positions, and scales each axis so that they span these extents.
void fitInto(std::vector<Position>& positions, const Position& extents) {
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::ranges::minmax(positions, {}, [&](const Position& own) { return own[axis]; });
        const double span = high[axis] - low[axis];
        for (Position& position : positions) {
            position[axis] = span > 1e-9 ? extents[axis] * ((position[axis] - low[axis]) / span - 0.5) : 0;
        }
    }
}

/// Moves positions most of the way to an even spread over a box, by halving both again and again. Neighbours stay near.
void spreadOver(std::span<Position*> positions, const QRectF& box) { // NOLINT(misc-no-recursion): each call has half
    if (positions.size() == 1) {
        // The corners of the whole box are drawn in, since the other nodes lie on an ellipse.
        const QPointF at = box.center();
        const double across = at.x() / (kOpenRoom * kNodeAspect / 2);
        const double up = at.y() / (kOpenRoom / 2);
        Position& own = *positions[0];
        own[0] = std::lerp(own[0], at.x() * std::sqrt(1 - up * up / 2), 0.7);
        own[1] = std::lerp(own[1], at.y() * std::sqrt(1 - across * across / 2), 0.7);
        return;
    }
    const std::size_t axis = box.width() >= box.height() ? 0 : 1;
    const std::size_t half = positions.size() / 2;
    std::ranges::stable_sort(positions, {}, [&](const Position* own) { return (*own)[axis]; });
    const double part = static_cast<double>(half) / static_cast<double>(positions.size());
    const QSizeF first =
        axis == 0 ? QSizeF(part * box.width(), box.height()) : QSizeF(box.width(), part * box.height());
    spreadOver(positions.first(half), {box.topLeft(), first});
    spreadOver(positions.subspan(half),
               box.adjusted(axis == 0 ? first.width() : 0, axis == 0 ? 0 : first.height(), 0, 0));
}

void pushApart(NodeLayout& layout, double gap) {
    constexpr int kRounds = 80;
    const auto vectorOf = [&](std::size_t node) { return Eigen::Map<Eigen::Vector3d>(layout.positions[node].data()); };
    for (int round = 0; round < kRounds; ++round) {
        for (std::size_t a = 0; a < layout.radii.size(); ++a) {
            for (std::size_t b = 0; b < a; ++b) {
                const Eigen::Vector3d apart = vectorOf(a) - vectorOf(b) + Eigen::Vector3d(1e-6, 1e-6, 0);
                const Eigen::Vector3d push =
                    apart.normalized() * std::max(0.0, layout.radii[a] + layout.radii[b] + gap - apart.norm()) / 2;
                vectorOf(a) += push;
                vectorOf(b) -= push;
            }
            const Eigen::Vector3d most = Eigen::Vector3d(kNodeAspect, 1, 1).array() / 2 - layout.radii[a];
            vectorOf(a) = vectorOf(a).cwiseMin(most).cwiseMax(-most);
        }
    }
}

} // namespace

std::set<std::pair<int, int>> strongestLinks(const GraphSummary::Counts& among, int count) {
    std::set<std::pair<int, int>> links;
    std::vector<int> others(among.rows() - 1);
    for (int group = 0; group < std::ssize(others); ++group) {
        std::iota(others.begin(), others.end(), 0);
        const auto edgesTo = [&](int other) { return other == group ? 0 : among(group, other); };
        std::ranges::stable_sort(others, std::greater(), edgesTo);
        for (const int other : std::span(others).first(std::min<std::size_t>(count, others.size()))) {
            if (edgesTo(other) > 0) {
                links.insert(std::minmax(group, other));
            }
        }
    }
    return links;
}

NodeLayout layOutNodes(const GraphSummary::Counts& among, const std::vector<std::int64_t>& rows, int dimensions) {
    constexpr double kCovered = 0.11; // the share of the box that the discs take
    Neighbourhood backbone;
    backbone.vertices.resize(rows.size());
    backbone.edges = strongestLinks(among, 2);
    NodeLayout layout{layOut(backbone, dimensions), {}};
    for (Position& position : layout.positions) { // the longest extent goes across
        std::swap(position[0], position[1]);
    }
    // A graph that is turned shows each of its sides, so it is no wider than high.
    fitInto(layout.positions, dimensions == 3 ? Position{1, 0.8, 0.8} : Position{0.88 * kNodeAspect, 0.86, 0});
    const auto all = static_cast<double>(std::reduce(rows.begin(), rows.end()));
    for (const std::int64_t own : rows) {
        const double area = kCovered * kNodeAspect * static_cast<double>(own) / all;
        layout.radii.push_back(std::clamp(std::sqrt(area / std::numbers::pi), 0.007, 0.16));
    }
    pushApart(layout, std::min(0.06, 0.4 / std::sqrt(static_cast<double>(rows.size()))));
    return layout;
}

void clearRoomAround(NodeLayout& layout, int opened) {
    const Position centre = layout.positions[opened];
    std::vector<std::pair<double, int>> turns;
    for (int node = 0; node < std::ssize(layout.positions); ++node) {
        const Position& own = layout.positions[node];
        layout.radii[node] = std::max(0.006, layout.radii[node] / 2.5);
        if (node != opened) {
            turns.emplace_back(std::atan2(own[1] - centre[1], own[0] - centre[0]), node);
        }
    }
    std::ranges::sort(turns);
    for (std::size_t rank = 0; rank < turns.size(); ++rank) {
        const double angle = std::numbers::pi * (2 * static_cast<double>(rank) / static_cast<double>(turns.size()) - 1);
        layout.positions[turns[rank].second] = {0.46 * kNodeAspect * std::cos(angle), 0.47 * std::sin(angle), 0};
    }
}

OpenedRows layOutRows(const Points& points, const RowGroups& groups, int group, const Progress& progress) {
    constexpr Index kDrawnNeighbours = 3;
    std::vector<int> all;
    std::vector<char> seen(points.size());
    for (int index = 0; index < points.rows(); ++index) {
        if (groups.ofRow[index] == group && std::exchange(seen[points.pointOfRow[index]], 1) == 0) {
            all.push_back(index);
        }
    }
    OpenedRows opened{{}, {}, {}, all.size()};
    Matrix vectors(std::min(all.size(), OpenedRows::kMostPoints), points.dimensions());
    for (Index i = 0; i < vectors.rows(); ++i) {
        opened.indices.push_back(all[i * std::ssize(all) / vectors.rows()]);
        vectors.row(i) = points.vectors.row(points.pointOfRow[opened.indices.back()]);
    }
    opened.positions.resize(opened.indices.size());
    if (opened.indices.size() < 2) {
        return opened;
    }
    const Points own = makePoints(std::move(vectors));
    const Nearest nearest = allNearest(own, kUmapNeighbours, progress.silent());
    const Matrix scores = principalComponents(own, 3, progress.silent()).scores;
    Matrix start = Matrix::Zero(own.size(), 3);
    start.leftCols(scores.cols()) = scores;
    const Matrix map = umapWithLeastDistance(nearest, start.leftCols(2), 0.6, 0, progress);
    std::vector<int> vertexOfPoint(own.size());
    for (int i = 0; const int point : own.pointOfRow) {
        opened.positions[i] = {map(point, 0), map(point, 1), start(point, 2)};
        vertexOfPoint[point] = i++;
    }
    const bool alone = groups.count == 1;
    const double room = alone ? 0.96 : kOpenRoom;
    fitInto(opened.positions, {room * kNodeAspect, room, 0.4});
    std::vector<Position*> positions;
    std::ranges::transform(opened.positions, std::back_inserter(positions),
                           [](Position& position) { return &position; });
    if (!alone) {
        spreadOver(positions, {-kOpenRoom * kNodeAspect / 2, -kOpenRoom / 2, kOpenRoom * kNodeAspect, kOpenRoom});
    }
    for (Index point = 0; point < own.size(); ++point) {
        for (const int other : nearest.points.row(point).head(std::min(kDrawnNeighbours, nearest.points.cols()))) {
            opened.nearest.emplace_back(std::minmax(vertexOfPoint[point], vertexOfPoint[other]));
        }
    }
    std::ranges::sort(opened.nearest);
    opened.nearest.erase(std::ranges::unique(opened.nearest).begin(), opened.nearest.end());
    return opened;
}

} // namespace phrasescope
