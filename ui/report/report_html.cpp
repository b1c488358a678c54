#include "ui/figures/captions.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/figures/print/figure_export.h"
#include "ui/figures/resources.h"
#include "ui/report/report.h"

#include <QBuffer>
#include <QCryptographicHash>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

namespace phrasescope {
namespace {

QString element(const char* tag, const QString& text) {
    return QString("<%1>%2</%1>").arg(tag, text.toHtmlEscaped());
}

QString markerAddress(const Style& style) {
    QBuffer png;
    png.open(QIODevice::WriteOnly);
    markerImage(10, style.marker, style.colour).save(&png, "PNG");
    return "data:image/png;base64," + png.data().toBase64();
}

/// Whether a panel has only what report.js draws: all the points of a map, and nothing over them.
bool isBareMap(const Panel& panel) {
    const auto* map = std::get_if<ScatterPlot>(&panel.plot);
    return map != nullptr && map->names.empty() && map->hidden.empty() && map->grid.empty() && map->contours.empty() &&
           map->links.empty() && !map->selected && panel.range() == map->cloud->bounds;
}

/// The JSON that report.js draws. A point is x and y in 4,000ths of the longer side, its legend entry and its text.
QString mapsAsJson(const Figure& figure, const Dataset& dataset) {
    QJsonArray legend;
    std::map<int, int> entryOfLabel;
    std::vector<std::span<const int>> labels;
    std::ranges::transform(figure.panels, std::back_inserter(labels), [](const Panel& panel) {
        return std::span(std::get<ScatterPlot>(panel.plot).cloud->labels);
    });
    for (const LegendEntry& entry : labelLegend(*std::get<ScatterPlot>(figure.panels[0].plot).palette, labels)) {
        entryOfLabel[entry.label.value_or(kUnlabelled)] = static_cast<int>(legend.size());
        legend << QJsonObject{
            {"text", entry.text}, {"name", entry.tip}, {"count", entry.count}, {"marker", markerAddress(entry.style)}};
    }
    QJsonArray texts;
    std::map<std::string_view, int> indexOfText;
    QJsonArray maps;
    for (const Panel& panel : figure.panels) {
        const PointCloud& cloud = *std::get<ScatterPlot>(panel.plot).cloud;
        const double scale = 4000 / std::max(cloud.bounds.width(), cloud.bounds.height());
        QJsonArray points;
        for (std::size_t i = 0; i < cloud.rows.size(); ++i) {
            const std::string& text = dataset.rows[cloud.rows[i]].text;
            const auto [indexed, fresh] = indexOfText.try_emplace(text, static_cast<int>(texts.size()));
            if (fresh) {
                texts << QString::fromStdString(text);
            }
            points << qRound(2000 + scale * (cloud.x[i] - cloud.bounds.center().x()))
                   << qRound(2000 - scale * (cloud.y[i] - cloud.bounds.center().y())) << entryOfLabel[cloud.labels[i]]
                   << indexed->second;
        }
        maps << QJsonObject{
            {"title", panel.title},
            {"axes", panel.x.hidden ? QString() : "Across: " + panel.x.brief + ". Up: " + panel.y.brief + '.'},
            {"points", points}};
    }
    const QJsonDocument all(QJsonObject{{"legend", legend}, {"texts", texts}, {"maps", maps}});
    return QString::fromUtf8(
        all.toJson(QJsonDocument::Compact).replace('<', "\\u003c")); // or a text could end the element
}

QString htmlOf(const Report::Heading& heading, const Report&) {
    return element("h2", heading.text);
}

QString htmlOf(const Report::Paragraph& paragraph, const Report&) {
    return "<p>" + (paragraph.lead.isEmpty() ? "" : element("b", paragraph.lead) + ' ') +
           paragraph.text.toHtmlEscaped() + "</p>";
}

QString htmlOf(const Report::Table& table, const Report&) {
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
            html += "<td" + attributes(line, column) + '>' + table.lines[line][column].toHtmlEscaped() + "</td>";
        }
    }
    return html + "</tr></table></div>";
}

QString htmlOf(const Report::NumberedFigure& numbered, const Report& report) {
    const Print print(numbered.figure, {.width = std::max(254.0, numbered.leastWidth * 25.4 / 96),
                                        .points = 9.75,
                                        .details = false,
                                        .note = false,
                                        .letters = true,
                                        .dpi = 192});
    QString picture = QString(R"(<img src="data:image/svg+xml;base64,%1" alt="%2">)")
                          .arg(figureFile(print, ".svg").bytes.toBase64(), print.caption.toHtmlEscaped());
    if (std::holds_alternative<ScatterPlot>(numbered.figure.panels[0].plot)) {
        const QString maps = R"(<script type="application/json" class="maps">)" +
                             mapsAsJson(numbered.figure, *report.rows) + "</script>";
        picture = std::ranges::all_of(numbered.figure.panels, isBareMap)
                      ? "<noscript>" + picture + "</noscript>" + maps
                      : picture + "<details><summary>Read each point's text</summary>" + maps + "</details>";
    }
    return "<figure>" + picture + "<figcaption>" + element("b", numbered.name + '.') + ' ' +
           print.caption.toHtmlEscaped() + "</figcaption></figure>";
}

} // namespace

QByteArray reportAsHtml(const Report& report) {
    const QByteArray script = resourceBytes("report/report.js");
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n"
                   "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
                   "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
                   "style-src 'unsafe-inline'; script-src 'sha256-" +
                   QCryptographicHash::hash(script, QCryptographicHash::Sha256).toBase64() + "'\">\n";
    html += element("title", report.title) + "<style>" + resourceBytes("report/report.css") +
            "</style></head>\n<body>" + element("h1", report.title);
    for (const Report::Block& block : report.blocks) {
        html += '\n' + std::visit([&](const auto& own) { return htmlOf(own, report); }, block);
    }
    return printable(html).toUtf8() + "\n<script>" + script + "</script></body></html>\n";
}

} // namespace phrasescope
