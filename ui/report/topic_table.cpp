#include "ui/report/topic_table.h"

#include "core/inspect/topic_names.h"
#include "core/spaces/pipeline.h"
#include "core/spaces/space_vectors.h"
#include "ui/figures/captions.h"

#include <algorithm>

namespace phrasescope {

Report::Table topicTable(Pipeline& pipeline, const Space& space, const Progress& progress) {
    const auto topics = topicsOf(pipeline, space, progress);
    const Topics::Level& finest = topics->levels[0];
    const Topics::Level& groups = topics->levels[std::min<std::size_t>(1, topics->levels.size() - 1)];
    const auto vectors = pipeline.vectors(space.recipe, progress);
    const Points& points = vectors->points;
    const Matrix centres = topicCentres(points, finest.topicOfRow, std::ssize(finest.topics));
    const auto fromCentre = [&](std::size_t index) {
        return (points.vectors.row(points.pointOfRow[index]) - centres.row(finest.topicOfRow[index])).squaredNorm();
    };
    std::map<std::pair<int, int>, std::size_t> typicalOfTopic; // a row index, by group and topic
    for (std::size_t index = 0; index < topics->rows.size(); ++index) {
        std::size_t& typical =
            typicalOfTopic.try_emplace({groups.topicOfRow[index], finest.topicOfRow[index]}, index).first->second;
        typical = fromCentre(index) < fromCentre(typical) ? index : typical;
    }
    const auto texts = pipeline.texts(space.recipe, progress);
    Report::Table table{.lines = {{"Topic", "Group", "Typical text", "Rows"}}, .textColumns = {0, 1, 2}};
    for (const auto& [numbers, typical] : typicalOfTopic) {
        constexpr qsizetype kLongestText = 140;
        const QString text = QString::fromStdString(texts->texts[texts->textOfRow[typical]]).simplified();
        table.lines.push_back({QString::fromStdString(finest.topics[numbers.second].name),
                               QString::fromStdString(groups.topics[numbers.first].name),
                               text.size() > kLongestText ? text.left(kLongestText) + "…" : text,
                               formatCount(finest.topics[numbers.second].rows)});
    }
    return table;
}

} // namespace phrasescope
