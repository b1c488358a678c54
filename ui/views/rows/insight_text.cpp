#include "ui/views/rows/insight_text.h"

#include "core/base/share.h"
#include "core/base/text.h"
#include "core/formats/output/table_writer.h"
#include "ui/figures/captions.h"
#include "ui/views/common/plain_document.h"

#include <algorithm>

namespace phrasescope {

namespace {

void addRow(QTextCursor& cursor, const AppState& state, const Theme& theme, const Space& space, int row,
            const std::vector<int>& labels, const QString& note) {
    const Workspace::Contents& contents = state.workspace.contents();
    addParagraph(cursor, 5, note, coloured(theme.muted));
    for (const int label : labels) {
        const LabelPalette::Entry& entry = (*contents.palette)[label];
        cursor.insertText(label == kUnlabelled ? QString() : entry.shortName + "  ",
                          coloured(theme.legible(entry.style.colour), true));
    }
    const auto [located, excerpt] = extractRow(contents.rows->rows[row], space.recipe.textOptions());
    const QString text = QString::fromStdString(onOneLine(excerpt.text(located.text)));
    QTextCharFormat link = coloured(theme.text);
    link.setAnchor(true);
    link.setAnchorHref(QString("row:%1").arg(row));
    cursor.insertText(text.size() > 110 ? text.left(110) + "…" : text, link);
}

void addLabelMix(QTextCursor& cursor, const AppState& state, const Theme& theme) {
    constexpr std::size_t kMostLabels = 5;
    const Workspace::Contents& contents = state.workspace.contents();
    const std::vector<int>& rows = state.selection.rows();
    std::vector<std::int64_t> counts(contents.palette->order().size());
    for (const int row : rows) {
        ++counts[contents.rows->labelOfRow[row] + 1];
    }
    std::vector<int> labels = contents.palette->order();
    std::erase_if(labels, [&](int label) { return counts[label + 1] == 0; });
    std::ranges::stable_sort(labels, std::greater(), [&](int label) { return counts[label + 1]; });
    for (std::size_t i = 0; i < std::min(labels.size(), kMostLabels); ++i) {
        const LabelPalette::Entry& entry = (*contents.palette)[labels[i]];
        addParagraph(cursor, 0, formatPercent(share(counts[labels[i] + 1], std::ssize(rows))) + "  ",
                     coloured(theme.muted));
        cursor.insertText(entry.shortName, coloured(theme.legible(entry.style.colour), true));
    }
    if (labels.size() > kMostLabels) {
        const auto others = static_cast<std::int64_t>(labels.size() - kMostLabels);
        addParagraph(cursor, 0,
                     (others == 1 ? QObject::tr("and %1 other label") : QObject::tr("and %1 other labels"))
                         .arg(formatCount(others)),
                     coloured(theme.muted));
    }
}

} // namespace

void addInsight(QTextCursor& cursor, const AppState& state, const Theme& theme) {
    const Captions captions(state.workspace.contents().spaces, state.workspace.contents().givenNames);
    const Insight& insight = state.insight;
    if (state.selection.mask() && !state.workspace.contents().rows->labels.empty()) {
        addLabelMix(cursor, state, theme);
    }
    if (const auto& group = insight.group(); group && group->rows > 0) {
        const Space& space = *state.selection.focus();
        addParagraph(cursor, 12, QObject::tr("Telling words in %1").arg(captions.title(space)),
                     coloured(theme.muted, true));
        addParagraph(cursor, 2,
                     group->words.empty() ? QObject::tr("none") : QString::fromStdString(join(group->words, ", ")),
                     coloured(theme.text));
        addParagraph(cursor, 12, QObject::tr("Most typical"), coloured(theme.muted, true));
        for (const int row : group->typical) {
            addRow(cursor, state, theme, space, row, {state.workspace.contents().rows->labelOfRow[row]}, {});
        }
    }
    for (const auto& [space, description, position] : insight.around()) {
        if (!description.neighbours.empty() || !description.remarks.empty()) {
            addParagraph(cursor, 14, QObject::tr("Nearest in %1").arg(captions.title(space)),
                         coloured(theme.muted, true));
        }
        if (!description.remarks.empty()) {
            addParagraph(cursor, 2, captions.inPlainWords(QString::fromStdString(join(description.remarks, " "))),
                         coloured(theme.text));
        }
        for (const Neighbour& neighbour : description.neighbours) {
            addRow(cursor, state, theme, space, neighbour.row, neighbour.labels,
                   formatScore(neighbour.distance) + "  ");
        }
    }
    if (!insight.problem().isEmpty() || (cursor.atStart() && state.selection.focus() != nullptr)) {
        addParagraph(cursor, 8, insight.problem().isEmpty() ? QObject::tr("Measuring…") : insight.problem(),
                     coloured(theme.muted));
    }
}

} // namespace phrasescope
