#include "core/spaces/plain_names.h"

#include <map>

namespace phrasescope {
namespace {

/// The last part of a repository's name or of a path, shortened if the model is a well-known one.
std::string shortModelName(std::string_view model) {
    static const std::map<std::string_view, std::string_view> kWellKnown{
        {"all-MiniLM-L6-v2", "MiniLM"},
        {"all-MiniLM-L12-v2", "MiniLM-L12"},
        {"paraphrase-multilingual-MiniLM-L12-v2", "Multilingual MiniLM"},
        {"all-mpnet-base-v2", "MPNet"},
        {"bert-base-nli-mean-tokens", "Sentence-BERT"},
        {"bert-base-uncased", "BERT"}};
    model = model.substr(0, model.find_last_not_of('/') + 1);
    model.remove_prefix(model.rfind('/') + 1);
    const auto known = kWellKnown.find(model);
    return std::string(known == kWellKnown.end() ? model : known->second);
}

} // namespace

std::string modelOf(const Method& method) {
    const auto found = method.options.values.find("model");
    return found == method.options.values.end() ? "" : found->second;
}

std::string plainTitle(const Method& method) {
    const std::string title = method.title();
    const std::string model = shortModelName(modelOf(method));
    if (model.empty() || (title.ends_with(model) && (method.embedder != "sbert" || model == title))) {
        return method.title();
    }
    // A model that was not trained for sentences must not pass for the embedder of its own name.
    return method.embedder == "sbert" && model != "BERT" ? model : title + " with " + model;
}

std::string plainName(const Recipe& recipe) {
    return plainTitle(recipe.method) + ", " + recipe.extraction.name();
}

} // namespace phrasescope
