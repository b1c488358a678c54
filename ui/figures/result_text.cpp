#include "ui/figures/result_text.h"

#include "core/spaces/pipeline.h"
#include "ui/figures/label_colours.h"

namespace phrasescope {

ResultText::ResultText(const std::vector<Space>& spaces, const LabelPalette& palette, GivenNames given)
    : m_given(std::move(given)), m_captions(spaces, m_given), m_spaces(spaces) {
    for (const int label : palette.order()) {
        m_shortLabels[palette[label].name] = palette[label].shownName;
    }
}

QString ResultText::name(ResultTable::Column::Kind kind, const std::string& exact) const {
    using enum ResultTable::Column::Kind;
    const QString text = QString::fromStdString(exact);
    if (kind == MethodName || kind == SpaceName) {
        const auto space = std::ranges::find(m_spaces, exact, kind == MethodName ? &Space::methodName : &Space::name);
        if (space != m_spaces.end()) {
            return kind == MethodName ? m_captions.method(*space) : m_captions.title(*space);
        }
    }
    if (const auto given = kind == Term ? m_given.find("extraction " + exact) : m_given.end(); given != m_given.end()) {
        return QString::fromStdString(given->second);
    }
    return kind == Name ? m_shortLabels.value(text, text) : text;
}

ResultTable::Column ResultText::named(ResultTable::Column column) const {
    using enum ResultTable::Column::Kind;
    if (const auto space =
            column.titleKind == SpaceName ? std::ranges::find(m_spaces, column.title, &Space::name) : m_spaces.end();
        space != m_spaces.end()) {
        column.group = name(MethodName, space->methodName()).toStdString();
        column.title = m_captions.extraction(space->recipe.extraction).toStdString();
    } else {
        column.title = name(column.titleKind, column.heading()).toStdString();
    }
    return column;
}

ResultTable ResultText::named(ResultTable table) const {
    for (std::size_t position = 0; ResultTable::Column& column : table.columns) {
        column = named(column);
        for (std::vector<ResultTable::Cell>& cells : table.lines) {
            if (auto* text = std::get_if<std::string>(&cells[position]); text != nullptr && !column.aside) {
                *text = name(column.kind, *text).toStdString();
            }
        }
        ++position;
    }
    return table;
}

QString ResultText::heading(const ResultTable::Column& column) const {
    const ResultTable::Column shown = named(column);
    const QString title = QString::fromStdString(shown.title);
    return shown.group.empty() ? title : QString::fromStdString(shown.group).replace(" (", "\n(") + '\n' + title;
}

QString ResultText::cell(const ResultTable& table, std::size_t line, std::size_t column) const {
    const ResultTable::Column& own = table.columns[column];
    const std::string text = table.printed(line, column);
    if (!own.isText()) {
        return QString::fromStdString(text + table.printedInterval(line, column)).replace('-', u'−');
    }
    return own.aside ? QString::fromStdString(text) : name(own.kind, text);
}

std::vector<Space> ResultText::spacesIn(const ResultTable& table) const {
    std::set<std::string> names;
    for (const ResultTable::Column& column : table.columns) {
        names.insert(column.title);
    }
    for (const std::vector<ResultTable::Cell>& cells : table.lines) {
        for (const ResultTable::Cell& cell : cells) {
            if (const auto* text = std::get_if<std::string>(&cell)) {
                names.insert(*text);
            }
        }
    }
    std::vector<Space> spaces;
    std::ranges::copy_if(m_spaces, std::back_inserter(spaces), [&](const Space& space) {
        return names.contains(space.name()) || names.contains(space.recipe.extraction.name());
    });
    return spaces;
}

QString ResultText::note(const Result& result, const ResultTable& table) const {
    using enum ResultTable::Column::Kind;
    QString text = QString::fromStdString(table.note.empty() ? result.summary : table.note).simplified();
    const bool namesSpaces = std::ranges::any_of(table.columns, [](const ResultTable::Column& column) {
        return column.kind == MethodName || column.kind == SpaceName || column.titleKind == MethodName ||
               column.titleKind == SpaceName;
    });
    if (!result.space && !namesSpaces) {
        return text;
    }
    text = m_captions.inPlainWords(text);
    if (result.space) {
        text += QString(" Space: %1.").arg(name(SpaceName, result.space->name()));
    }
    if (!result.space) {
        text += explainExtractions(spacesIn(table), m_captions);
    }
    QString source = result.space ? Captions({*result.space}).note() : m_captions.note();
    return QString("%1 Data: %2.").arg(text, source.replace(" · ", "; "));
}

std::vector<std::filesystem::path> ResultText::write(Result result, const std::filesystem::path& path,
                                                     CaptionPlace captionPlace, const Progress& progress) const {
    if (isPrintedFormat(path)) {
        for (ResultTable& table : result.tables) {
            table.note = note(result, table).toStdString();
            table = named(std::move(table));
        }
    }
    return writeResult(result, path, captionPlace, progress);
}

QColor ResultText::shade(const ResultTable& table, std::size_t line, std::size_t column, const Theme& theme) {
    using enum ResultTable::Column::Kind;
    const auto* value = std::get_if<double>(&table.lines[line][column]);
    const ResultTable::Column::Kind kind = table.columns[column].kind;
    if (value == nullptr || (kind != Score && kind != Gain && kind != Difference)) {
        return {};
    }
    if (kind == Score) {
        return theme.heat(*value);
    }
    const double large = kind == Gain ? 0.4 : 0.1;
    return blend(theme.background, theme.ink(*value < 0 ? QColor(0xD9661F) : QColor(0x1F9D55)),
                 0.55 * std::min(1.0, std::abs(*value) / large));
}

ResultText resultTextOf(Pipeline& pipeline, const DatasetInfo& dataset) {
    const Project& project = pipeline.project();
    const GivenNames given = loadGivenNames(project);
    return {listSpaces(project, dataset),
            labelPaletteOf(*pipeline.dataset(dataset), loadViewSettings(project, dataset), given), given};
}

} // namespace phrasescope
