#include "core/studies/edits.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/scoring/network.h"
#include "core/scoring/scoring.h"
#include "core/spaces/pipeline.h"
#include "core/store/edit_store.h"
#include "core/store/topic_store.h"
#include "core/studies/space_job.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace phrasescope {
namespace {

using enum Edit::Kind;

/// How the title of a merge starts. Project files have no other mark of one.
constexpr std::string_view kMergeTitle = "Merge ";

std::string tidyLabel(const std::string& label) {
    if (!isUtf8(label) || label.size() > kMaxTextBytes) {
        throw Error(formatted("a label must be UTF-8, and at most {} bytes long", withCommas(kMaxTextBytes)));
    }
    return meansUnlabelled(label) ? "None" : toComposed(trim(label));
}

/// Drops the rows that an edit would not change, unless it records a verdict on them, saves it and returns its title.
/// The parts have different rows and labels. `describe` makes the title from a count such as "3 rows".
std::string save(Pipeline& pipeline, const DatasetInfo& info, std::vector<Edit> parts,
                 const std::function<std::string(const std::string&)>& describe, Verdict verdict = Verdict::None) {
    const auto dataset = pipeline.dataset(info);
    std::int64_t rows = 0;
    bool changesRows = false;
    std::set<std::string> newLabels;
    for (Edit& edit : parts) {
        std::ranges::sort(edit.rows);
        edit.rows.erase(std::ranges::unique(edit.rows).begin(), edit.rows.end());
        if (!edit.rows.empty() && (edit.rows.front() < 0 || edit.rows.back() >= info.rows)) {
            throw UsageError(formatted("the rows run from 0 to {}", info.rows - 1));
        }
        std::erase_if(edit.rows, [&](int row) {
            return edit.kind == Relabel
                       ? verdict == Verdict::None && dataset->labelName(dataset->labelOfRow[row]) == edit.label
                       : dataset->isExcluded(row) == (edit.kind == Exclude);
        });
        const bool unlabels = meansUnlabelled(edit.label);
        const auto gainsOrLosesLabel = [&](int row) {
            return info.labels > 0 && unlabels != (dataset->labelOfRow[row] == kUnlabelled);
        };
        rows += std::ssize(edit.rows);
        changesRows = changesRows || edit.kind != Relabel || std::ranges::any_of(edit.rows, gainsOrLosesLabel);
        if (edit.kind == Relabel && !unlabels && std::ranges::count(dataset->labels, edit.label) == 0) {
            newLabels.insert(edit.label);
        }
    }
    if (rows == 0) {
        throw Error("that would change no row");
    }
    const EditInfo made{.title = describe(counted(rows, "row")),
                        .changesRows = changesRows,
                        .addsLabel = !newLabels.empty(),
                        .furtherLabels = std::max(0, static_cast<int>(newLabels.size()) - 1),
                        .verdict = verdict};
    saveEditInParts(pipeline.project(), info, made, parts);
    return made.title;
}

/// Whether a space had network scores before an edit, and has not got them back.
bool awaitsNetwork(const Space& space) {
    return space.usable() && space.result.networkMemory > 0 && !space.result.score("graph_density");
}

void updateSpace(Pipeline& pipeline, const DatasetInfo& dataset, const Space& space, const Progress& progress) {
    const bool hadNetwork = space.result.networkMemory > 0;
    if (space.outdated) {
        rescoreSpace(pipeline, space, dataset.labelRevision, progress.part(0, hadNetwork ? 0.3 : 1));
    }
    if (!hadNetwork) {
        return;
    }
    Recipe recipe = space.recipe;
    recipe.dataset.labelRevision = dataset.labelRevision;
    if (std::optional<Space> rescored = storedSpaceOf(pipeline.project(), recipe);
        rescored && awaitsNetwork(*rescored)) {
        rescored->currentWords = space.currentWords;
        scoreNetwork(pipeline, *rescored, rescored->result.networkMemory, progress.part(0.3, 1));
    }
}

} // namespace

std::string makeEdit(Pipeline& pipeline, const DatasetInfo& dataset, Edit edit) {
    edit.label = edit.kind == Relabel ? tidyLabel(edit.label) : "";
    return save(pipeline, dataset, {edit}, [&](const std::string& rows) {
        if (edit.kind == Relabel) {
            return formatted("Relabel {} as {}", rows, quotedBriefly(edit.label));
        }
        return (edit.kind == Exclude ? "Exclude " : "Bring back ") + rows;
    });
}

std::string mergeLabels(Pipeline& pipeline, const DatasetInfo& dataset, const std::vector<std::string>& from,
                        const std::string& into) {
    const auto loaded = pipeline.dataset(dataset);
    Edit edit{Relabel, {}, tidyLabel(into)};
    std::vector<std::string> names;
    for (const std::string& label : from) {
        const std::vector<int> rows = loaded->rowsLabelled(label);
        if (rows.empty()) {
            throw Error(formatted("no row of '{}' has the label {}", dataset.name, quotedBriefly(label)));
        }
        edit.rows.insert(edit.rows.end(), rows.begin(), rows.end());
        names.push_back(quotedBriefly(label));
    }
    return save(pipeline, dataset, {edit}, [&](const std::string&) {
        return formatted("{}{} into {}", kMergeTitle, join(names, ", "), quotedBriefly(edit.label));
    });
}

bool isMerge(const EditInfo& edit) {
    return edit.title.starts_with(kMergeTitle);
}

std::string relabelGroups(Pipeline& pipeline, const DatasetInfo& dataset,
                          const std::map<std::string, std::vector<int>>& rowsOfLabel, const std::string& title) {
    std::vector<Edit> parts;
    parts.reserve(rowsOfLabel.size());
    for (const auto& [label, rows] : rowsOfLabel) {
        parts.push_back({Relabel, rows, tidyLabel(label)});
    }
    return save(pipeline, dataset, std::move(parts), [&](const std::string&) { return title; });
}

std::string decideRows(Pipeline& pipeline, const DatasetInfo& dataset, Verdict verdict,
                       const std::map<int, std::string>& labelOfRow) {
    const auto loaded = pipeline.dataset(dataset);
    if (!labelOfRow.empty() && (labelOfRow.begin()->first < 0 || labelOfRow.rbegin()->first >= dataset.rows)) {
        throw UsageError(formatted("the rows run from 0 to {}", dataset.rows - 1));
    }
    const bool excludes = verdict == Verdict::Excluded || verdict == Verdict::Duplicate;
    std::map<std::string, Edit> partOfLabel; // an empty label stands for excluding or restoring, which comes first
    const auto add = [&](Edit::Kind kind, const std::string& label, int row) {
        partOfLabel.try_emplace(label, Edit{kind, {}, label}).first->second.rows.push_back(row);
    };
    const auto isExcluded = [&](const auto& entry) { return loaded->isExcluded(entry.first); };
    std::map<int, Verdict> earlier;
    if (!excludes && std::ranges::any_of(labelOfRow, isExcluded)) {
        earlier = loadVerdicts(pipeline.project(), dataset);
    }
    for (const auto& [row, label] : labelOfRow) {
        if (excludes) {
            add(Exclude, {}, row);
        } else if (verdict == Verdict::Kept || verdict == Verdict::Withdrawn) {
            add(Relabel,
                loaded->labelName(verdict == Verdict::Kept ? loaded->labelOfRow[row] : loaded->importedLabel(row)),
                row);
        } else {
            add(Relabel, std::ranges::count(loaded->labels, label) > 0 ? label : tidyLabel(label), row);
        }
        if (loaded->isExcluded(row) && (verdict == Verdict::Withdrawn || earlier[row] == Verdict::Excluded)) {
            add(Restore, {}, row);
        }
    }
    std::vector<Edit> parts;
    std::ranges::copy(std::views::values(partOfLabel), std::back_inserter(parts));
    const auto describe = [&](const std::string&) {
        const std::string rows = labelOfRow.size() == 1 ? formatted("row {}", labelOfRow.begin()->first)
                                                        : counted(std::ssize(labelOfRow), "row");
        switch (verdict) {
        case Verdict::Kept:
            return formatted("Keep {} unchanged", rows);
        case Verdict::Excluded:
            return "Exclude " + rows;
        case Verdict::Duplicate:
            return "Exclude " + counted(std::ssize(labelOfRow), "near-duplicate");
        case Verdict::Withdrawn:
            return "Take back the decision on " + rows;
        default:
            return formatted("Relabel {} as {}", rows,
                             verdict == Verdict::Accepted && parts.size() > 1 ? "suggested"
                                                                              : quotedBriefly(parts.back().label));
        }
    };
    return save(pipeline, dataset, parts, describe, verdict);
}

std::string undoEdit(Project& project, const DatasetInfo& dataset) {
    const std::vector<TopicStep> steps = listTopicSteps(project, dataset);
    if (const TopicStep* last = topicEditToUndo(steps, dataset)) {
        setTopicEditUndone(project, last->id, true);
        return "Undo: " + last->title;
    }
    const std::vector<EditInfo> history = dataset.history();
    if (history.empty()) {
        throw Error("there is no edit to undo");
    }
    setRevision(project, dataset, history.back().parent);
    return "Undo: " + history.back().title;
}

std::string redoEdit(Project& project, const DatasetInfo& dataset) {
    const std::vector<TopicStep> steps = listTopicSteps(project, dataset);
    if (const TopicStep* first = topicEditToRedo(steps, dataset)) {
        setTopicEditUndone(project, first->id, false);
        return first->title;
    }
    const EditInfo* next = dataset.undone();
    if (next == nullptr) {
        throw Error("there is no edit to redo");
    }
    setRevision(project, dataset, next->revision);
    return next->title;
}

void updateSpaces(Pipeline& pipeline, const DatasetInfo& dataset, const Progress& progress,
                  const std::vector<std::string>& first, const std::function<void()>& stored) {
    std::vector<Space> spaces = listSpaces(pipeline.project(), dataset);
    std::erase_if(spaces, [](const Space& space) { return !space.outdated && !awaitsNetwork(space); });
    std::ranges::stable_sort(spaces, {}, [&](const Space& space) {
        return std::pair(std::ranges::count(first, space.id) == 0, space.recipe.extraction);
    });
    for (std::size_t i = 0; i < spaces.size(); ++i) {
        const Space& space = spaces[i];
        progress.begin(formatted("{} ({} of {})", space.name(), i + 1, spaces.size()));
        try {
            updateSpace(pipeline, dataset, space, progress.nth(i, spaces.size()));
        } catch (const Error& error) {
            progress.check();
            progress.note(formatted("{} stays outdated: {}", space.name(), error.what()));
        }
        if (stored) {
            stored();
        }
    }
}

} // namespace phrasescope
