#pragma once

#include "core/spaces/space.h"

// Changes to a dataset's labels and rows. An edit makes the dataset's spaces outdated until updateSpaces is called.

namespace phrasescope {

class Pipeline;

/// Relabels, excludes or restores rows, as one undoable edit, and returns its title for the user. Throws UsageError for
/// a row id that is out of range, and Error if no row would change.
std::string makeEdit(Pipeline& pipeline, const DatasetInfo& dataset, Edit edit);
/// Relabels every row that has one of the labels `from` as `into`, as one undoable edit, and returns its title for the
/// user. Throws Error if one of `from` has no row, or if no row would change.
std::string mergeLabels(Pipeline& pipeline, const DatasetInfo& dataset, const std::vector<std::string>& from,
                        const std::string& into);
/// Whether mergeLabels made this edit.
bool isMerge(const EditInfo& edit);
/// Gives each group of rows its label, as one undoable edit with this title. Throws as makeEdit does.
std::string relabelGroups(Pipeline& pipeline, const DatasetInfo& dataset,
                          const std::map<std::string, std::vector<int>>& rowsOfLabel, const std::string& title);
/// Records a review's verdict on some rows, as one undoable edit, and returns its title. `labelOfRow` has the rows by
/// id, each with its new label if the verdict is Accepted or Relabelled. An excluded row comes back if the
/// verdict is Withdrawn, or replaces the verdict that excluded it. Throws as makeEdit does.
std::string decideRows(Pipeline& pipeline, const DatasetInfo& dataset, Verdict verdict,
                       const std::map<int, std::string>& labelOfRow);
/// Undoes the dataset's last edit, of its rows or of topics, and returns a description for the user. Throws Error if
/// there is no edit to undo.
std::string undoEdit(Project& project, const DatasetInfo& dataset);
/// Redoes the edit that was last undone, and returns its title. Throws Error if there is no edit to redo.
std::string redoEdit(Project& project, const DatasetInfo& dataset);

/// Rescores a dataset's outdated spaces, starting with those whose Space::id is in `first`, and calls `stored` after
/// each. A space that cannot be rescored stays outdated, with a note.
void updateSpaces(Pipeline& pipeline, const DatasetInfo& dataset, const Progress& progress = {},
                  const std::vector<std::string>& first = {}, const std::function<void()>& stored = {});

} // namespace phrasescope
