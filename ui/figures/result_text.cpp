#include "ui/figures/result_text.h"

namespace phrasescope {

ResultText::ResultText(const std::vector<Space>& spaces, const LabelPalette& palette) {
    const Captions captions(spaces);
    for (const Space& space : spaces) {
        m_titleOfSpace[space.name()] =
            captions.method(space).replace(" (", "\n(") + '\n' + QString::fromStdString(space.recipe.extraction.name());
    }
    for (const int label : palette.order()) {
        m_shortLabels[palette[label].name] = palette[label].shortName;
    }
}

QString ResultText::heading(const ResultTable::Column& column) const {
    return m_titleOfSpace.contains(column.title) ? m_titleOfSpace.at(column.title)
                                                 : QString::fromStdString(column.heading());
}

QString ResultText::cell(const ResultTable& table, std::size_t line, std::size_t column) const {
    QString text = QString::fromStdString(table.printed(line, column));
    if (!table.columns[column].isText()) {
        return text.replace('-', u'−');
    }
    return table.columns[column].aside ? text : m_shortLabels.value(text, text);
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

bool ResultText::isBest(const ResultTable& table, std::size_t line, std::size_t column) const {
    const auto* value = std::get_if<double>(&table.lines[line][column]);
    if (value == nullptr || !m_titleOfSpace.contains(table.columns[column].title)) {
        return false;
    }
    int rivals = 0;
    for (std::size_t other = 0; other < table.columns.size(); ++other) {
        const auto* rival = std::get_if<double>(&table.lines[line][other]);
        if (other != column && rival != nullptr && m_titleOfSpace.contains(table.columns[other].title)) {
            if (*rival > *value || table.columns[other].kind != table.columns[column].kind) {
                return false;
            }
            ++rivals;
        }
    }
    return rivals > 0 && *value > 0;
}

} // namespace phrasescope
