#include "ui/figures/paint/typesetting.h"
#include "ui/figures/print/figure_export.h"
#include "ui/figures/resources.h"
#include "ui/report/report.h"

#include <QCryptographicHash>
#include <QJsonDocument>

namespace phrasescope {
namespace {

QString element(const char* tag, const QString& text) {
    return QString("<%1>%2</%1>").arg(tag, text.toHtmlEscaped());
}

/// An element with JSON that is deflated and in Base64, so no text in it can end the element.
QString packedElement(const char* kind, const QJsonObject& json) {
    constexpr qsizetype kLengthBytes = 4; // Qt puts the length before the zlib stream
    const QByteArray packed = qCompress(QJsonDocument(json).toJson(QJsonDocument::Compact)).mid(kLengthBytes);
    return QString(R"(<script type="application/octet-stream" class="%1">)").arg(kind) + packed.toBase64() +
           "</script>";
}

QString imageElement(const QByteArray& svg, const QString& caption) {
    return QString(R"(<img src="data:image/svg+xml;base64,%1" alt="%2">)").arg(svg.toBase64(), caption.toHtmlEscaped());
}

QString figureElement(const QString& picture, const QString& name, const QString& caption) {
    return "<figure>" + picture + "<figcaption>" + (name.isEmpty() ? QString() : element("b", name + '.') + ' ') +
           caption.toHtmlEscaped() + "</figcaption></figure>";
}

QString htmlOf(const Report::Heading& heading) {
    return element("h2", heading.text);
}

QString htmlOf(const Report::Paragraph& paragraph) {
    constexpr std::array kStarts{"<p>", R"(<p class="finding">)", R"(<p class="note">)"};
    return kStarts.at(static_cast<std::size_t>(paragraph.tone)) +
           (paragraph.lead.isEmpty() ? QString() : element("b", paragraph.lead) + ' ') +
           paragraph.text.toHtmlEscaped() + "</p>";
}

QString htmlOf(const Report::Table& table) {
    const auto attributes = [&](std::size_t line, qsizetype column) {
        const auto shade = table.shades.find({line, column});
        return QString(table.textColumns.contains(column) ? R"( class="text")" : "") +
               (shade == table.shades.end() ? QString()
                                            : QString(R"( style="background:%1")").arg(shade->second.name()));
    };
    QString html = R"(<div class="table"><table><tr>)";
    for (qsizetype column = 0; column < table.lines[0].size(); ++column) {
        html += QString(R"(<th scope="col" title="%1"%2>%3</th>)")
                    .arg(table.help.value(column).toHtmlEscaped(), attributes(0, column),
                         table.lines[0][column].toHtmlEscaped());
    }
    for (std::size_t line = 1; line < table.lines.size(); ++line) {
        html += "</tr>\n<tr>";
        for (qsizetype column = 0; column < table.lines[line].size(); ++column) {
            const QString& cell = table.lines[line][column];
            html += "<td" + attributes(line, column) + '>' +
                    (table.best.contains({line, column}) ? element("b", cell) : cell.toHtmlEscaped()) + "</td>";
        }
    }
    return html + "</tr></table></div>";
}

/// A map's picture stays only where scripts do not run.
QString htmlOf(const Report::NumberedFigure& numbered) {
    const FigureStyle toFit{.width = std::max(254.0, numbered.leastWidth * 25.4 / 96),
                            .points = 9.75,
                            .details = false,
                            .note = false,
                            .letters = true,
                            .dpi = 192,
                            .explained = true};
    const Print print(numbered.figure, numbered.style.value_or(toFit));
    QString picture = imageElement(figureFile(print, ".svg").bytes, print.caption);
    if (numbered.rows) {
        picture =
            "<div>" + picture + packedElement("points", mapAsJson(print, numbered.figure, *numbered.rows)) + "</div>";
    }
    return figureElement(picture, numbered.name, print.caption);
}

QString htmlOf(const Report::PinnedFigure& pinned) {
    return figureElement(imageElement(pinned.svg, pinned.caption), pinned.name, pinned.caption);
}

/// The blocks, with links to the headings before the first of them.
QString htmlOfBlocks(const Report& report) {
    constexpr qsizetype kFewestLinks = 3;
    QString opening;
    QString sections;
    QStringList links;
    for (const Report::Block& block : report.blocks) {
        if (const auto* heading = std::get_if<Report::Heading>(&block)) {
            const QString id = QString("section-%1").arg(links.size() + 1);
            links << QString(R"(<a href="#%1">%2</a>)").arg(id, heading->text.toHtmlEscaped());
            sections += QString(R"(<div id="%1"></div>)").arg(id);
        }
        (links.isEmpty() ? opening : sections) += std::visit([](const auto& own) { return htmlOf(own); }, block) + '\n';
    }
    return opening + (links.size() < kFewestLinks ? QString() : "<nav>" + links.join(' ') + "</nav>\n") + sections;
}

/// The texts of the rows on the maps, which all maps share. Empty if no map can be explored.
QString htmlOfRows(const Report& report) {
    std::optional<std::set<int>> rows;
    for (const Report::Block& block : report.blocks) {
        if (const auto* numbered = std::get_if<Report::NumberedFigure>(&block); numbered != nullptr && numbered->rows) {
            const std::vector<int> drawn = drawnRows(numbered->figure);
            (rows ? *rows : rows.emplace()).insert(drawn.begin(), drawn.end());
        }
    }
    return rows ? packedElement("rows", rowsAsJson(*report.rows, *rows)) : QString();
}

QByteArray mapScript() {
    QByteArray script = "\"use strict\";\n";
    for (const char* name : {"map_points", "map_names", "map_panel", "map_filters", "map"}) {
        script += resourceBytes(QString("report/%1.js").arg(name));
    }
    return script;
}

} // namespace

QByteArray reportAsHtml(const Report& report, PageLook look) {
    const QByteArray script = mapScript();
    const QString rows = htmlOfRows(report);
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                   "style-src 'unsafe-inline'; script-src 'sha256-" +
                   QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + "'\">\n";
    html += element("title", report.title) + "<style>" + resourceBytes("report/report.css") +
            resourceBytes("report/map.css") + "</style></head>\n";
    html += look == PageLook::Report ? "<body>" + element("h1", report.title) + '\n' : R"(<body class="alone">)";
    return printable(html + htmlOfBlocks(report)).toUtf8() +
           (rows.isEmpty() ? QByteArray() : rows.toUtf8() + "\n<script>" + script + "</script>") + "</body></html>\n";
}

} // namespace phrasescope
