#pragma once

#include "core/base/options.h"
#include "core/base/progress.h"

#include <span>

namespace phrasescope {

class WordTable;
struct Embedding;

/// What a method is given. Whatever it fits, it fits on these texts alone.
struct EmbedInput {
    std::span<const std::string> texts;
    std::span<const double> weights; ///< how many rows have each text
    const WordTable* words = nullptr;
};

/// A method of turning texts into vectors. To add one, write its file and list it in embedder.cpp.
struct Embedder {
    std::string name;  ///< in recipes and on the command line
    std::string title; ///< in figures
    std::string summary;
    std::vector<OptionSpec> options;
    /// `options` has a value for each of those declared above. Runs on any thread.
    Embedding (*embed)(const EmbedInput& input, const Options& options, const Progress& progress);
};

const std::vector<Embedder>& embedders();

/// The `tokenizer` option, which every method built on word vectors declares.
OptionSpec tokenizerOption();

/// Throws UsageError for an unknown name.
const Embedder& findEmbedder(std::string_view name);

} // namespace phrasescope
