#include "core/corpus/word_table.h"

#include <stdexcept>

namespace phrasescope {

void WordTable::add(std::string_view word, std::span<const float> vector) {
    if (std::ssize(vector) != m_dimensions) {
        throw std::invalid_argument("a word vector has the wrong size for its table");
    }
    if (m_ids.emplace(word, static_cast<int>(m_words.size())).second) {
        m_words.emplace_back(word);
        m_values.insert(m_values.end(), vector.begin(), vector.end());
    }
}

int WordTable::find(std::string_view token) const {
    auto found = m_ids.find(token);
    if (found == m_ids.end()) {
        found = m_ids.find(toLower(token));
    }
    return found == m_ids.end() ? kUnknown : found->second;
}

} // namespace phrasescope
