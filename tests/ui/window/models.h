#pragma once

#include <QtGlobal>

#include <filesystem>

namespace phrasescope {

/// Lets the window find the model that the set-up downloads. Returns false if that is absent.
inline bool useRealModel() {
    qputenv("PHRASESCOPE_MODELS", DEFAULT_MODELS);
    return std::filesystem::exists(DEFAULT_MODELS "/all-MiniLM-L6-v2/modules.json");
}

} // namespace phrasescope
