#include "core/store/vector_cache.h"

#include "core/base/checksum.h"

#include <algorithm>

namespace phrasescope {
namespace {

constexpr std::string_view kDamagedCache = "cached vectors do not fit their space; `compact --drop-cache` removes them";

} // namespace

std::int64_t textDigest(std::string_view text) {
    return static_cast<std::int64_t>(std::stoull(checksum(text).substr(0, 16), nullptr, 16));
}

void cacheVectors(Project& project, const DatasetInfo& dataset, const std::string& key, const CachedVectors& chunk,
                  std::int64_t budget) {
    const Transaction transaction(project, Transaction::Mode::Write);
    requireDataset(project, dataset);
    project.run("INSERT INTO cached_vectors VALUES (?, ?, ?, ?, ?, ?)", dataset.id, key, chunk.texts,
                std::span<const float>(chunk.vectors.data(), chunk.vectors.size()), chunk.method, chunk.digests);
    // The sizes are taken first, or the grouping would sort the vectors themselves.
    project.run(R"sql(
WITH sizes AS MATERIALIZED (SELECT rowid AS place, key, length(data) AS size FROM cached_vectors)
DELETE FROM cached_vectors WHERE key <> ? AND key IN (SELECT key FROM (
    SELECT key, sum(sum(size)) OVER (ORDER BY max(place) DESC) AS total FROM sizes GROUP BY key)
  WHERE total > ?))sql",
                key, budget);
    transaction.commit();
}

void loadCachedVectors(const Project& project, const std::string& key, Index count,
                       const std::function<void(const CachedVectors&)>& take) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Index dimensions = 0;
    for (Statement found = project.query("SELECT texts, data FROM cached_vectors WHERE key = ?", key); found.next();) {
        const std::vector<int> texts = found.array<int>(0);
        const std::vector<float> values = found.array<float>(1);
        if (dimensions == 0 && !texts.empty()) {
            dimensions = std::ssize(values) / std::ssize(texts);
        }
        if (values.empty() || std::ssize(values) != dimensions * std::ssize(texts) ||
            std::ranges::any_of(texts, [&](int text) { return text < 0 || text >= count; })) {
            throw project.damaged(kDamagedCache);
        }
        take({texts, Eigen::Map<const Matrix>(values.data(), std::ssize(texts), dimensions)});
    }
}

void findCachedVectors(const Project& project, const std::string& method, std::unordered_map<std::int64_t, int> wanted,
                       const std::function<void(const CachedVectors&)>& take) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement data(project, "SELECT data FROM cached_vectors WHERE rowid = ?");
    for (Statement found = project.query("SELECT rowid, digests FROM cached_vectors WHERE method = ?", method);
         !wanted.empty() && found.next();) {
        const std::vector<std::int64_t> digests = found.array<std::int64_t>(1);
        CachedVectors chunk;
        std::vector<Index> lines;
        for (Index line = 0; line < std::ssize(digests); ++line) {
            if (const auto text = wanted.extract(digests[line])) {
                chunk.texts.push_back(text.mapped());
                lines.push_back(line);
            }
        }
        if (lines.empty() || !data.with(found.integer(0)).next()) {
            continue;
        }
        const std::vector<float> values = data.array<float>(0);
        if (values.empty() || values.size() % digests.size() != 0) {
            throw project.damaged(kDamagedCache);
        }
        const Eigen::Map<const Matrix> all(values.data(), std::ssize(digests),
                                           std::ssize(values) / std::ssize(digests));
        chunk.vectors = all(lines, Eigen::placeholders::all);
        take(chunk);
    }
}

std::set<std::string> keysWithoutDigests(const Project& project) {
    const Transaction transaction(project, Transaction::Mode::Read);
    std::set<std::string> keys;
    for (Statement found = project.query("SELECT DISTINCT key FROM cached_vectors WHERE method = ''"); found.next();) {
        keys.insert(found.text(0));
    }
    return keys;
}

std::vector<bool> cachedTexts(const Project& project, const std::string& key, Index count) {
    const Transaction transaction(project, Transaction::Mode::Read);
    std::vector<bool> cached(count);
    for (Statement found = project.query("SELECT texts FROM cached_vectors WHERE key = ?", key); found.next();) {
        for (const int text : found.array<int>(0)) {
            if (text >= 0 && text < count) {
                cached[text] = true;
            }
        }
    }
    return cached;
}

void dropCachedVectors(Project& project) {
    const Transaction transaction(project, Transaction::Mode::Write);
    project.execute("DELETE FROM cached_vectors");
    transaction.commit();
}

} // namespace phrasescope
