#pragma once

#include <algorithm>
#include <atomic>
#include <numeric>
#include <vector>

namespace phrasescope {

/// A union-find forest that any number of threads may use at once. A set's root is its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t members) : m_parents(members) {
        std::iota(m_parents.begin(), m_parents.end(), 0);
    }

    int size() const { return static_cast<int>(m_parents.size()); }

    int root(int member) {
        for (int parent = m_parents[member]; parent != member; parent = m_parents[member]) {
            const int grandparent = m_parents[parent];
            if (grandparent != parent) {
                m_parents[member] = grandparent;
            }
            member = grandparent;
        }
        return member;
    }

    /// Returns the root of the joined set.
    int unite(int a, int b) {
        for (;;) {
            const auto [low, high] = std::minmax({root(a), root(b)});
            int expected = high;
            if (low == high || m_parents[high].compare_exchange_strong(expected, low)) {
                return low;
            }
        }
    }

private:
    std::vector<std::atomic<int>> m_parents;
};

} // namespace phrasescope
