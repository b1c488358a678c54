#include "core/base/format.h"
#include "core/base/text.h"
#include "core/formats/output/page_layout.h"
#include "core/formats/output/result_writers.h"

#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

std::string latexText(std::string_view text) {
    static const std::map<char32_t, std::string_view> kNames{{'\\', "\\textbackslash{}"},
                                                             {'~', "\\textasciitilde{}"},
                                                             {'^', "\\textasciicircum{}"},
                                                             {'<', "\\textless{}"},
                                                             {'>', "\\textgreater{}"},
                                                             {'|', "\\textbar{}"},
                                                             {'[', "{[}"},
                                                             {'*', "{*}"},
                                                             {'`', "\\textasciigrave{}"},
                                                             {0x7F, " "},
                                                             {U'–', "--"},
                                                             {U'“', "``"},
                                                             {U'”', "''"},
                                                             {U'…', "\\ldots{}"},
                                                             {U'−', "$-$"},
                                                             {U'±', "$\\pm$"},
                                                             {U'×', "$\\times$"},
                                                             {U'≥', "$\\geq$"},
                                                             {U'³', "\\textsuperscript{3}"}};
    std::string escaped;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t begin = at;
        const auto found = kNames.find(nextCodePoint(text, at));
        const std::string_view character = text.substr(begin, at - begin);
        if (character.find_first_of("&%$#_{}") == 0) {
            escaped += '\\';
        }
        escaped += found == kNames.end() ? character : found->second;
        if (character == "-" && text.substr(at).starts_with('-')) {
            escaped += "{}"; // LaTeX would join two hyphens into a dash
        }
    }
    return escaped;
}

/// A cell's text, with a minus in place of a negative number's hyphen.
std::string latexValue(std::string_view text, bool isNumber) {
    const bool negative = text.starts_with('-') && (isNumber || std::isfinite(parseNumber<double>(text).value_or(NAN)));
    return negative ? "$-$" + latexText(text.substr(1)) : latexText(text);
}

/// A text that LaTeX can wrap to this width, even within a word that is wider.
std::string latexParagraph(std::string_view text, double width) {
    std::vector<std::string> words;
    for (const std::string_view word : splitWords(text)) {
        std::vector<std::string> pieces = piecesOfWord(word, 0.95 * width);
        std::ranges::transform(pieces, pieces.begin(), latexText);
        words.push_back(join(pieces, "\\allowbreak{}"));
    }
    return join(words, " ");
}

std::string latexInterval(const ResultTable& table, std::size_t line, std::size_t column) {
    const auto margins = table.printedMargins(line, column);
    if (!margins) {
        return {};
    }
    const auto& [below, above] = *margins;
    return below == above ? formatted(R"({{\scriptsize\,$\pm${}}})", latexText(above))
                          : formatted("$\\,^{{+{}}}_{{-{}}}$", latexText(above), latexText(below));
}

/// Room for an interval in a cell that has none, if others in its column do, so that their digits stay in line.
std::string roomForInterval(const ResultTable& table, std::size_t column) {
    for (const auto& [line, marks] : table.marks) {
        if (marks.intervals.contains(column)) {
            return formatted("\\hphantom{{{}}}", latexInterval(table, line, column));
        }
    }
    return {};
}

std::string latexCell(const ResultTable& table, std::size_t line, const PageLayout::Column& column) {
    const std::size_t position = column.position;
    const std::string plain = textForPage(table, line, position);
    std::string text =
        column.wraps ? latexParagraph(plain, column.width) : latexValue(plain, !table.columns[position].isText());
    if (table.isBest(line, position)) {
        text = formatted("\\textbf{{{}}}", text);
    } else if (table.marksOf(line).quoted) {
        text = formatted("\\textit{{{}}}", text);
    }
    const std::string interval = latexInterval(table, line, position);
    return (column.wraps ? "\\raggedright " : "") + text +
           (interval.empty() ? roomForInterval(table, position) : interval);
}

/// The line of the groups' headings, with a rule under each. Empty if no column is in a group.
std::string latexGroups(const ResultTable& table, const std::vector<PageLayout::Column>& columns) {
    std::vector<std::string> cells;
    std::string rules;
    for (std::size_t begin = 0, end = 1; begin < columns.size(); begin = end++) {
        const std::string& group = table.columns[columns[begin].position].group;
        if (group.empty()) {
            cells.emplace_back();
            continue;
        }
        while (end < columns.size() && table.columns[columns[end].position].group == group) {
            ++end;
        }
        const bool last = end == columns.size();
        cells.push_back(formatted("\\multicolumn{{{}}}{{{}}}{{{}}}", end - begin, last ? "c@{}" : "c",
                                  latexText(onOneLine(group))));
        rules += formatted("\\cmidrule({}){{{}-{}}}", last ? "l" : "lr", begin + 1, end);
    }
    return rules.empty() ? "" : formatted("{} \\\\\n{}\n", join(cells, " & "), rules);
}

/// The lines of the columns' headings, which all end on the last.
std::string latexHeadings(const std::vector<PageLayout::Column>& columns) {
    std::vector<std::vector<std::string>> headings;
    std::size_t height = 1;
    for (const PageLayout::Column& column : columns) {
        std::vector<std::string>& lines = headings.emplace_back();
        std::ranges::transform(column.heading, std::back_inserter(lines), latexText);
        if (column.rotated) {
            const std::string stack = join(lines, "\\\\");
            lines = {formatted("\\rotatebox{{90}}{{{}}}", lines.size() > 1 ? "\\shortstack[l]{" + stack + '}' : stack)};
        }
        height = std::max(height, lines.size());
    }
    std::string text;
    for (std::size_t fromEnd = height; fromEnd > 0; --fromEnd) {
        std::vector<std::string> cells;
        std::ranges::transform(headings, std::back_inserter(cells), [&](const std::vector<std::string>& lines) {
            return fromEnd <= lines.size() ? lines[lines.size() - fromEnd] : std::string();
        });
        text += join(cells, " & ") + " \\\\\n";
    }
    return text;
}

std::string latexBlock(const ResultTable& table, const PageLayout::Block& block) {
    std::string alignments;
    for (const PageLayout::Column& column : block.columns) {
        const char* side = table.columns[column.position].isText() ? "l" : "r";
        alignments += column.wraps ? formatted("p{{{:.1f}em}}", column.width) : side;
    }
    std::string text = formatted("\\begin{{tabular}}{{@{{}}{}@{{}}}}\n\\toprule\n{}{}\\midrule\n", alignments,
                                 latexGroups(table, block.columns), latexHeadings(block.columns));
    for (std::size_t line = block.firstLine; line < block.endLine; ++line) {
        if (line > block.firstLine && table.marksOf(line).quoted != table.marksOf(line - 1).quoted) {
            text += "\\midrule\n";
        }
        std::vector<std::string> cells;
        std::ranges::transform(block.columns, std::back_inserter(cells),
                               [&](const PageLayout::Column& column) { return latexCell(table, line, column); });
        // \raggedright gives two backslashes another meaning.
        text += join(cells, " & ") + (block.columns.back().wraps ? " \\tabularnewline\n" : " \\\\\n");
        if (line + 1 < block.endLine &&
            std::ranges::any_of(cells, [](const std::string& cell) { return cell.ends_with("}$"); })) {
            text += "\\addlinespace[0.2em]\n"; // two margins, one above the other, need more than a line
        }
    }
    return text + "\\bottomrule\n\\end{tabular}\n";
}

/// The first float has the label and the note. The others repeat its number.
std::string latexFloat(const ResultTable& table, const PageLayout& layout, std::size_t index, const std::string& label,
                       CaptionPlace captionPlace) {
    constexpr double kLongestWord = 15;
    const bool above = captionPlace == CaptionPlace::Above;
    const std::string note = index == 0 ? latexParagraph(onOneLine(table.note), kLongestWord) : "";
    std::string words = latexParagraph(onOneLine(table.title), kLongestWord) + (index == 0 ? "" : " (continued)");
    if (!above) {
        words += note.empty() ? "." : ". " + note;
    }
    const std::string caption = index == 0 ? formatted("\\caption{{{}}}\n\\label{{tab:{}}}\n", words, label)
                                           : formatted("\\addtocounter{{table}}{{-1}}\n\\caption{{{}}}\n", words);
    std::vector<std::string> blocks;
    std::ranges::transform(layout.floats[index], std::back_inserter(blocks),
                           [&](const PageLayout::Block& block) { return latexBlock(table, block); });
    const std::string below = note.empty() ? "" : formatted("\\par\\smallskip\n\\parbox{{\\linewidth}}{{{}}}\n", note);
    return formatted("\\begin{{{0}}}[tp]\n{1}\\centering\\footnotesize\n\\setlength{{\\tabcolsep}}{{{2}em}}\n{3}{4}"
                     "\\end{{{0}}}\n",
                     layout.wide ? "table*" : "table", above ? caption : "", layout.gap / 2,
                     join(blocks, "\\par\\medskip\n"), above ? below : caption);
}

std::string latexLabel(std::string_view name) {
    std::string label = toAscii(name);
    std::ranges::replace_if(label, [](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0; }, '-');
    return label;
}

/// A comment that says what the document needs.
std::string latexNeeds(std::string_view floats) {
    std::string needs = "% Needs \\usepackage{booktabs";
    needs += floats.find("\\rotatebox{90}") == std::string_view::npos ? "}.\n" : ",graphicx}.\n";
    if (!isAscii(floats)) {
        needs +=
            "% Accents may need \\usepackage[T1]{fontenc}, and scripts other than Latin need XeLaTeX or LuaLaTeX.\n";
    }
    return needs;
}

} // namespace

std::string latexTable(const ResultTable& table, std::string_view label, CaptionPlace captionPlace) {
    constexpr std::size_t kMostWaitingFloats = 12; // LaTeX stops if it has to hold back many more
    const PageLayout layout = layOutForPage(table);
    std::string text;
    for (std::size_t index = 0; index < layout.floats.size(); ++index) {
        text += index > 0 && index % kMostWaitingFloats == 0 ? "\\clearpage\n" : "";
        text += latexFloat(table, layout, index, latexLabel(label), captionPlace);
    }
    return latexNeeds(text) + text;
}

std::string latexFigure(std::string_view name, std::string_view caption, bool bothColumns) {
    if (name.find_first_of("\\{}%#\"\n\r^") != std::string_view::npos) {
        throw Error(
            formatted("LaTeX cannot include a file named {}: use none of \\ {{ }} % # ^ \"", quotedBriefly(name)));
    }
    return formatted("% Needs \\usepackage{{graphicx}}.\n\\begin{{{0}}}[t]\n\\centering\n\\includegraphics{{{1}.pdf}}\n"
                     "\\caption{{{2}}}\n\\label{{fig:{3}}}\n\\end{{{0}}}\n",
                     bothColumns ? "figure*" : "figure", name, latexText(onOneLine(caption)), latexLabel(name));
}

std::string plainLatexTabular(const ResultTable& table) {
    std::string text = "\\begin{tabular}{";
    std::vector<std::string> cells;
    for (const ResultTable::Column& column : table.columns) {
        text += column.isText() ? 'l' : 'r';
        cells.push_back(latexValue(onOneLine(column.heading()), false));
    }
    text += formatted("}}\n\\hline\n{} \\\\\n\\hline\n", join(cells, " & "));
    for (std::size_t line = 0; line < table.lines.size(); ++line) {
        for (std::size_t column = 0; column < cells.size(); ++column) {
            cells[column] = latexValue(table.printed(line, column), false);
        }
        text += join(cells, " & ") + " \\\\\n";
    }
    return text + "\\hline\n\\end{tabular}\n";
}

} // namespace phrasescope
