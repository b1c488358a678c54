#include "ui/figures/paint/text_painter.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/figures/print/figure_export.h"
#include "ui/report/report.h"

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>
#include <algorithm>
#include <cmath>

namespace phrasescope {
namespace {

/// Sets blocks one under another on A4 pages, in pixels of 96 to the inch.
class Pages {
public:
    explicit Pages(QPdfWriter& pdf) : m_pdf(&pdf), m_painter(&pdf) { number(); }

    void addLines(const QString& text, const QFont& font, bool muted = false, double indent = 0) {
        const double pitch = 1.4 * font.pixelSize();
        for (const QString& line : wrapLines(text, font, kText.width() - indent)) {
            drawText(m_painter, take(pitch).adjusted(indent, 0, 0, 0), Qt::AlignLeft, line, font,
                     muted ? m_theme.muted : m_theme.text);
        }
    }

    void add(const Report::Heading& heading) { m_heading = heading.text; }

    void add(const Report::Paragraph& paragraph) {
        start(paragraph.lead.isEmpty() && m_heading.isEmpty() ? 50 : 150); // a title stays with its table
        if (paragraph.tone == Report::Paragraph::Tone::Finding) {
            addFinding(paragraph);
            return;
        }
        const bool note = paragraph.tone == Report::Paragraph::Tone::Note;
        addLines(paragraph.lead, figureFont(12, true));
        addLines(paragraph.text, figureFont(note ? 10 : 12), note);
    }

    void add(const Report::NumberedFigure& numbered) {
        const FigureStyle toFit{.width = std::max(kText.width(), numbered.leastWidth) * 25.4 / 96,
                                .details = false,
                                .note = false,
                                .letters = true,
                                .explained = true};
        const Print print(numbered.figure, numbered.style.value_or(toFit));
        const QRectF box = takeForFigure(print.millimetres());
        m_painter.save();
        m_painter.translate(box.topLeft());
        m_painter.scale(box.width() / print.size.width(), box.width() / print.size.width());
        print.paint(m_painter);
        m_painter.restore();
        addLines(numbered.name + ". " + print.caption, figureFont(10));
    }

    void add(const Report::PinnedFigure& pinned) {
        const QImage image = QImage::fromData(pinned.png);
        m_painter.setRenderHint(QPainter::LosslessImageRendering);
        m_painter.drawImage(takeForFigure(QSizeF(image.size()) * 1000 / std::max(1, image.dotsPerMeterX())), image);
        addLines(pinned.name + ". " + pinned.caption, figureFont(10));
    }

    /// A table of names and numbers that is too wide is set in parts, each with the names and some of the columns.
    void add(const Report::Table& table) {
        const QFont font = figureFont(9);
        const QFont bold = figureFont(8, true);
        const qsizetype numbers = table.lines[0].size() - 1;
        const qsizetype parts = std::min(numbers, partsOf(table, font, bold));
        if (parts <= 1) {
            addWhole(table, font, bold);
            return;
        }
        for (qsizetype part = 0; part < parts; ++part) {
            addWhole(withColumns(table, 1 + part * numbers / parts, 1 + (part + 1) * numbers / parts), font, bold);
        }
    }

private:
    static constexpr QRectF kText{56, 60, 682, 990};
    static constexpr double kTextIndent = 8;

    /// It has a bar beside it.
    void addFinding(const Report::Paragraph& finding) {
        constexpr double kIndent = 14;
        const double top = take(4).bottom();
        addLines(finding.lead, figureFont(13, true), false, kIndent);
        addLines(finding.text, figureFont(13), false, kIndent);
        m_painter.fillRect(QRectF(kText.left(), top, 3, std::max(0.0, m_top - top)), kStrongStyle.colour);
        m_top += 4;
    }

    /// Makes room for a figure at its own size, or smaller if the page needs that.
    QRectF takeForFigure(QSizeF millimetres) {
        QSizeF size = millimetres * 96 / 25.4;
        size.scale(size.boundedTo(kText.size() - QSizeF(0, 200)), Qt::KeepAspectRatio);
        start(size.height() + 70);
        return {take(size.height() + 6).topLeft(), size};
    }

    /// The width at which no cell of a column wraps, and no word of its heading.
    static double fullWidthOf(const Report::Table& table, qsizetype column, const QFont& font, const QFont& bold) {
        double width = widestOf(QString(table.lines[0][column]).replace(u'–', "– ").split(' '), bold) + 6;
        for (const QStringList& line : std::span(table.lines).subspan(1)) {
            width = std::max(width, textWidth(line[column], font) + 6);
        }
        return width + (table.textColumns.contains(column) ? kTextIndent : 0);
    }

    static qsizetype partsOf(const Report::Table& table, const QFont& font, const QFont& bold) {
        if (table.textColumns.size() != 1 || !table.textColumns.contains(0)) {
            return 1;
        }
        double numbers = 0;
        for (qsizetype column = 1; column < table.lines[0].size(); ++column) {
            numbers += fullWidthOf(table, column, font, bold);
        }
        constexpr double kWidestUnwrappedName = 130;
        const double room = kText.width() - std::min(fullWidthOf(table, 0, font, bold), kWidestUnwrappedName);
        return static_cast<qsizetype>(std::ceil(numbers / room));
    }

    /// The first column, and those from `begin` up to `end`.
    static Report::Table withColumns(const Report::Table& table, qsizetype begin, qsizetype end) {
        Report::Table part{};
        for (const QStringList& line : table.lines) {
            part.lines.push_back(line.first(1) + line.sliced(begin, end - begin));
        }
        for (const auto& [cell, shade] : table.shades) {
            if (const auto [line, column] = cell; column == 0 || (column >= begin && column < end)) {
                part.shades[{line, column == 0 ? 0 : column - begin + 1}] = shade;
            }
        }
        for (const auto& [line, column] : table.best) {
            if (column >= begin && column < end) {
                part.best.emplace(line, column - begin + 1);
            }
        }
        return part;
    }

    void addWhole(const Report::Table& table, const QFont& font, const QFont& bold) {
        const std::vector<double> widths = widthsOf(table, font, bold);
        start(100);
        addRow(table, 0, widths, bold, m_theme.text);
        for (std::size_t line = 1; line < table.lines.size(); ++line) {
            if (m_top + 50 > kText.bottom()) {
                startPage();
                addRow(table, 0, widths, bold, m_theme.text);
            }
            addRow(table, line, widths, font, m_theme.grid);
        }
    }

    /// Columns of numbers get the width that they need. Those of text share the rest, and the narrower get theirs
    /// first.
    static std::vector<double> widthsOf(const Report::Table& table, const QFont& font, const QFont& bold) {
        std::vector<double> widths(table.lines[0].size());
        double room = kText.width();
        for (qsizetype column = 0; column < std::ssize(widths); ++column) {
            widths[column] = fullWidthOf(table, column, font, bold);
            room -= table.textColumns.contains(column) ? 0 : widths[column];
        }
        // The numbers stand further apart if one column of names leaves room for that.
        if (table.textColumns == std::set<qsizetype>{0} && widths.size() > 1) {
            const double gap = std::clamp((room - widths[0]) / static_cast<double>(widths.size() - 1), 0.0, 24.0);
            for (double& width : std::span(widths).subspan(1)) {
                width += gap;
                room -= gap;
            }
        }
        std::vector texts(table.textColumns.begin(), table.textColumns.end());
        std::ranges::stable_sort(texts, {}, [&](qsizetype column) { return widths[column]; });
        for (std::size_t left = texts.size(); const qsizetype column : texts) {
            // The widest counts twice, since it has whole sentences.
            widths[column] =
                std::max(60.0, left == 1 ? room : std::min(widths[column], room / static_cast<double>(left + 1)));
            room -= widths[column];
            --left;
        }
        return widths;
    }

    void addRow(const Report::Table& table, std::size_t line, const std::vector<double>& widths, const QFont& font,
                const QColor& rule) {
        const auto indentOf = [&](qsizetype column) {
            return column > 0 && table.textColumns.contains(column) ? kTextIndent : 0;
        };
        std::vector<QStringList> lines;
        for (const QString& cell : table.lines[line]) {
            lines.push_back(wrapLines(cell, font, widths[lines.size()] - 4 - indentOf(std::ssize(lines)), 4));
        }
        const QRectF row =
            take(12.0 * static_cast<double>(
                            std::ranges::max(lines, {}, [](const QStringList& own) { return own.size(); }).size()) +
                 3);
        double left = row.left();
        for (qsizetype column = 0; column < std::ssize(lines); left += widths[column++]) {
            if (const auto shade = table.shades.find({line, column}); shade != table.shades.end()) {
                m_painter.fillRect(QRectF(left + 2, row.top(), widths[column], row.height()), shade->second);
            }
            QFont own = font;
            own.setBold(font.bold() || table.best.contains({line, column}));
            drawLines(m_painter, {left + indentOf(column), row.top() + 1, widths[column] - indentOf(column), 12},
                      table.textColumns.contains(column) ? Qt::AlignLeft : Qt::AlignRight, lines[column], own,
                      m_theme.text);
        }
        m_painter.setPen(QPen(rule, 0.6));
        m_painter.drawLine(row.bottomLeft(), row.bottomRight());
    }

    /// Makes room for a block whose first part is this high. A heading stays with what follows it.
    void start(double height) {
        m_top += m_heading.isEmpty() ? 7 : 18;
        if (m_top + height + (m_heading.isEmpty() ? 0 : 30) > kText.bottom()) {
            startPage();
        }
        if (!m_heading.isEmpty()) {
            addLines(std::exchange(m_heading, {}), figureFont(15, true));
            m_top += 5;
        }
    }

    QRectF take(double height) {
        if (m_top + height > kText.bottom()) {
            startPage();
        }
        m_top += height;
        return {kText.left(), m_top - height, kText.width(), height};
    }

    void startPage() {
        m_pdf->newPage();
        m_top = kText.top();
        number();
    }

    void number() {
        drawText(m_painter, {kText.left(), kText.bottom() + 20, kText.width(), 14}, Qt::AlignHCenter,
                 QString::number(++m_page), figureFont(10), m_theme.muted);
    }

    QPdfWriter* m_pdf;
    QPainter m_painter;
    Theme m_theme = Theme::light();
    QString m_heading;
    double m_top = kText.top();
    int m_page = 0;
};

} // namespace

QByteArray reportAsPdf(const Report& report) {
    QBuffer buffer;
    buffer.open(QIODevice::WriteOnly);
    {
        QPdfWriter pdf(&buffer);
        setUpPdf(pdf, report.title, {210, 297});
        Pages pages(pdf);
        pages.addLines(report.title, figureFont(21, true));
        for (const Report::Block& block : report.blocks) {
            std::visit([&](const auto& own) { pages.add(own); }, block);
        }
    }
    return buffer.data();
}

} // namespace phrasescope
