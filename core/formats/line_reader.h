#pragma once

#include "core/base/error.h"
#include "core/base/progress.h"

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

namespace phrasescope {

/// The non-blank lines of a text, without their LF or CR LF and without a byte-order mark.
class LineReader {
public:
    static constexpr std::size_t kMaxLineBytes = std::size_t{64} << 20U;

    /// Reads a plain or gzipped file. Throws Error if it cannot be opened.
    explicit LineReader(const std::filesystem::path& path, Progress progress = {});
    /// Reads `text`, and calls it `name` in messages.
    LineReader(std::string name, std::string text);

    /// Valid until the next call; nothing at the end. Throws Error for a damaged file or an overlong line.
    std::optional<std::string_view> next();

    const std::string& name() const { return m_name; }
    /// Of the line last returned, counted from 1.
    std::int64_t lineNumber() const { return m_line; }
    /// "NAME, line N: CAUSE", for the line last returned or for another.
    Error error(std::string_view cause) const { return error(m_line, cause); }
    Error error(std::int64_t line, std::string_view cause) const;

private:
    bool fill();

    struct File;
    std::shared_ptr<File> m_file;
    std::string m_name;
    std::string m_buffer;
    std::size_t m_begin = 0;
    std::int64_t m_line = 0;
};

} // namespace phrasescope
