#pragma once

#include "core/spaces/recipe.h"

namespace phrasescope {

/// A stored embedding space: the vectors that one method gives one extraction of a dataset, with their scores.
/// A space may leave out some of the dataset's rows, so rows are numbered in two ways. A *row id* is a row's number in
/// the dataset, from 0, and is the same in every space. A *row index* counts only the space's rows, and indexes its
/// vectors, coordinates and clusters. RowSet::rows maps an index to an id, and RowSet::indexOf an id to an index.
struct Space {
    Recipe recipe;
    SpaceKeys keys;
    SpaceResult result;
    std::string wordsName;    ///< the name of the word vectors that the space reads
    bool currentWords = true; ///< false if the dataset has since switched to other word vectors

    std::string id{};      ///< Recipe::id(), which stays the same when the dataset is edited
    bool outdated = false; ///< whether the space was scored at another revision than the dataset's current one

    /// What differs from the defaults: the method's options, and the word vectors if they are not the current ones.
    std::vector<std::string> variants() const;
    /// The embedder with its non-default options, such as `dct:k=3`.
    std::string methodName() const;
    /// The method and the extraction, such as `dct:k=3/span`.
    std::string name() const { return methodName() + '/' + recipe.extraction.name(); }
    /// Whether the space has a map and scores. If not, `result.problem` says why.
    bool usable() const { return result.problem.empty(); }
};

/// A dataset's stored spaces, grouped by method in stored order, and sorted by extraction within each method.
std::vector<Space> listSpaces(const Project& project, const DatasetInfo& dataset);

/// The space with exactly this name or else, if the name omits options, the only space that matches it. Throws
/// UsageError for a malformed name, and Error, listing the choices, if no space or several match.
const Space& findSpace(const std::vector<Space>& spaces, std::string_view name);

/// Throws Error, stating the space's problem, if the space is not usable. Also throws if it has been scored on other
/// rows since the DatasetInfo that it was listed with was read.
void requireUsable(const Space& space);

/// Loads a space's rows, PCA map and clusters. Throws Error if the space is not usable, has been replaced by a rescored
/// one, or is damaged.
SpaceStages loadSpace(const Project& project, const Space& space);

/// Whether deleting this space would also delete imported vectors, because no other space in `all` uses them.
bool holdsLastCopy(const Space& space, const std::vector<Space>& all);
/// Deletes a space from the project, along with its topics, and its imported vectors if no other space uses them.
void deleteSpace(Project& project, const Space& space);

} // namespace phrasescope
