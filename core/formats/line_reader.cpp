#include "core/formats/line_reader.h"

#include "core/base/files.h"
#include "core/base/format.h"

#include <zlib.h>

namespace phrasescope {

struct LineReader::File {
    std::unique_ptr<gzFile_s, decltype(&gzclose)> handle{nullptr, gzclose};
    double size = 0;
    Progress progress;
};

LineReader::LineReader(const std::filesystem::path& path, Progress progress)
    : m_file(std::make_shared<File>()), m_name(path.string()) {
    requireFile(path);
    m_file->handle.reset(gzopen(m_name.c_str(), "rb"));
    if (!m_file->handle) {
        throw systemError(path, "cannot be read");
    }
    gzbuffer(m_file->handle.get(), 1U << 18U);
    std::error_code noSize; // a pipe has none, and then progress stays near 0
    m_file->size = static_cast<double>(std::filesystem::file_size(path, noSize)) + 1;
    m_file->progress = std::move(progress);
}

LineReader::LineReader(std::string name, std::string text) : m_name(std::move(name)), m_buffer(std::move(text)) {}

Error LineReader::error(std::int64_t line, std::string_view cause) const {
    return Error{formatted("{}, line {}: {}", m_name, line, cause)};
}

bool LineReader::fill() {
    if (!m_file) {
        return false;
    }
    constexpr unsigned kBlock = 1U << 20U;
    gzFile file = m_file->handle.get();
    m_buffer.erase(0, m_begin);
    m_begin = 0;
    const std::size_t kept = m_buffer.size();
    if (kept > kMaxLineBytes) {
        throw error(m_line + 1, formatted("the line is longer than the limit of {} MiB", kMaxLineBytes >> 20U));
    }
    m_buffer.resize(kept + kBlock);
    const int count = gzread(file, &m_buffer[kept], kBlock);
    int status = Z_OK;
    gzerror(file, &status);
    if (status == Z_ERRNO) {
        throw systemError(m_name, "cannot be read");
    }
    if (status != Z_OK) {
        throw Error(formatted("{}: the gzip data is {}", m_name, status == Z_BUF_ERROR ? "cut short" : "damaged"));
    }
    m_buffer.resize(kept + count);
    m_file->progress.advance(static_cast<double>(gzoffset(file)) / m_file->size);
    return count > 0;
}

std::optional<std::string_view> LineReader::next() {
    while (true) {
        std::size_t end = m_buffer.find('\n', m_begin);
        if (end == std::string::npos && fill()) {
            continue;
        }
        if (m_begin >= m_buffer.size()) {
            return std::nullopt;
        }
        end = std::min(end, m_buffer.find('\n', m_begin));
        std::string_view line = std::string_view(m_buffer).substr(m_begin, end - m_begin);
        m_begin = std::min(m_buffer.size(), m_begin + line.size() + 1);
        ++m_line;
        if (line.find('\0') != std::string_view::npos) {
            throw error("this is not UTF-8 text; save the file as UTF-8");
        }
        if (line.starts_with("\xEF\xBB\xBF")) {
            line.remove_prefix(3);
        }
        if (line.ends_with('\r')) {
            line.remove_suffix(1);
        }
        if (line.find_first_not_of(" \t\r") != std::string_view::npos) {
            return line;
        }
    }
}

} // namespace phrasescope
