#pragma once

#include "core/store/database.h"

namespace phrasescope {

/// An open `.phrasescope` file; docs/project-file.md describes it. The functions in this folder read and write it, each
/// in one transaction, from any thread. Opening and closing it changes no byte.
class Project : public Database {
public:
    enum class Open : std::uint8_t { Existing, OrCreate };

    static constexpr int kFormatVersion = 1;

    /// Throws Error, and leaves the file as it is, if it is no project or comes from a newer release.
    explicit Project(const std::filesystem::path& path, Open how = Open::Existing);
};

} // namespace phrasescope
