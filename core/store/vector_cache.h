#pragma once

#include "core/base/matrix.h"
#include "core/store/dataset_store.h"

#include <set>
#include <unordered_map>

// A cache of neural vectors. They are stored in chunks as they are computed, so an interrupted space can be resumed.
// A chunk also has a digest of each text, by which any other space of the same method finds its vector.

namespace phrasescope {

/// One chunk of the vector cache: the vectors of some of a space's texts.
struct CachedVectors {
    std::vector<int> texts;              ///< indices into the space's distinct texts
    Matrix vectors;                      ///< one vector for each entry of `texts`
    std::string method{};                ///< Recipe::methodKey; if empty, the chunk is found only under its own key
    std::vector<std::int64_t> digests{}; ///< the `textDigest` of each entry of `texts`, if there is a `method`
};

/// The first 64 bits of a text's SHA-256.
std::int64_t textDigest(std::string_view text);

/// The default size limit of a project's vector cache, in bytes.
constexpr std::int64_t kVectorCacheBytes = std::int64_t{2} << 30U;

/// Stores a chunk of vectors under `key`. If the cache then exceeds `budget` bytes, the keys that were written least
/// recently are evicted, but never `key` itself.
void cacheVectors(Project& project, const DatasetInfo& dataset, const std::string& key, const CachedVectors& chunk,
                  std::int64_t budget = kVectorCacheBytes);

/// Calls `take` with each chunk cached under `key`. `count` is the space's number of distinct texts. Throws Error if a
/// chunk is damaged or does not fit that count.
void loadCachedVectors(const Project& project, const std::string& key, Index count,
                       const std::function<void(const CachedVectors&)>& take);

/// Calls `take` with the vectors that this method has made of the `wanted` texts, under any key, each once. `wanted`
/// maps a text's digest to the index that the chunks give it. Throws Error if a chunk is damaged.
void findCachedVectors(const Project& project, const std::string& method, std::unordered_map<std::int64_t, int> wanted,
                       const std::function<void(const CachedVectors&)>& take);

/// The keys of the chunks that have no digests, since they were written before format 7.
std::set<std::string> keysWithoutDigests(const Project& project);

/// For each of a space's `count` distinct texts, whether its vector is cached under `key`.
std::vector<bool> cachedTexts(const Project& project, const std::string& key, Index count);

/// Empties the project's vector cache.
void dropCachedVectors(Project& project);

} // namespace phrasescope
