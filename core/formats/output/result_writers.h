#pragma once

#include "core/formats/output/result_table.h"

// The writers of a ResultTable. Each escapes text, so a cell's content is never interpreted as markup.

namespace phrasescope {

/// IEEE puts a table's caption above it, and ACL below.
enum class CaptionPlace : std::uint8_t { Above, Below };

/// The table in GitHub Flavored Markdown, after its caption.
std::string markdownTable(const ResultTable& table);

/// The table as booktabs floats that fit a two-column page, without the columns that are aside. `label` follows
/// "tab:" in the first one's label.
std::string latexTable(const ResultTable& table, std::string_view label, CaptionPlace captionPlace);

/// A float that includes NAME.pdf at its own size. Throws Error for a name that LaTeX cannot read.
std::string latexFigure(std::string_view name, std::string_view caption, bool bothColumns);

/// The table as one `tabular` of any size, which needs no packages.
std::string plainLatexTabular(const ResultTable& table);

/// Whether a file with this name is for people to read: Markdown or LaTeX.
bool isPrintedFormat(const std::filesystem::path& path);

/// Writes the table atomically: for people as .md or .tex, or for programs in another format of writeTable, with its
/// intervals as columns. Throws as writeTable does.
void writeResultTable(const std::filesystem::path& path, const ResultTable& table,
                      CaptionPlace captionPlace = CaptionPlace::Above, const Progress& progress = {});

} // namespace phrasescope
