#include "core/store/name_store.h"
#include "tests/support/pdf_reading.h"
#include "tests/support/toy_project.h"
#include "ui/figures/captions.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/saved_figures.h"
#include "ui/report/figure_page.h"
#include "ui/report/finding.h"

#include <QJsonArray>
#include <QJsonDocument>

using namespace phrasescope;

namespace {

/// The title, the headings and the figures' names, in order.
QString outlineOf(const Report& report) {
    QStringList parts{report.title};
    for (const Report::Block& block : report.blocks) {
        if (const auto* heading = std::get_if<Report::Heading>(&block)) {
            parts << heading->text;
        } else if (const auto* figure = std::get_if<Report::NumberedFigure>(&block)) {
            parts << figure->name;
        } else if (const auto* pinned = std::get_if<Report::PinnedFigure>(&block)) {
            parts << pinned->name + " (pinned)";
        }
    }
    return parts.join('|');
}

QString findingOf(const Report& report) {
    const auto& first = std::get<Report::Paragraph>(report.blocks.at(0));
    return first.lead + ' ' + first.text;
}

QJsonObject unpacked(const QString& html, const QString& kind) {
    const QByteArray base64 = html.section("class=\"" + kind + "\">", 1).section('<', 0, 0).toLatin1();
    return QJsonDocument::fromJson(qUncompress(QByteArray(4, '\0') + QByteArray::fromBase64(base64))).object();
}

} // namespace

class ReportTest : public QObject {
    Q_OBJECT

    ToyProject m_toy;

    Report make(const ReportOptions& options) { return makeReport(m_toy.pipeline, m_toy.dataset(), options); }

private Q_SLOTS:
    void initTestCase() { m_toy.run("random,mean", "sentence,span"); }

    void itLeadsWithTheBestSpaceAndAuditsIt() {
        const std::vector<Space> spaces = m_toy.spaces();
        const auto scoreOf = [](const Space& space) { return space.result.scores.at("adjusted_mutual_info"); };
        const Space best = std::ranges::max(spaces, {}, scoreOf);
        QCOMPARE(best.recipe.method.embedder, "mean"); // which is not the first
        const QString name = Captions(spaces).title(best);
        const Report report = make({.sections = {"finding", "map", "audit"}});
        const QString finding = findingOf(report);
        QVERIFY2(finding.startsWith("Of 4 spaces, “" + name + "” has the clusters that agree best") &&
                     finding.contains(formatScore(scoreOf(best)) + ", where chance scores 0") &&
                     finding.contains(formatPercent(best.result.scores.at("purity")) + " of the labelled rows") &&
                     finding.contains("audit"),
                 qPrintable(finding));
        QVERIFY(outlineOf(report).endsWith("|Maps|Figure 1|Audit of " + name));
        QCOMPARE(std::get<Report::NumberedFigure>(report.blocks.at(3)).figure.panels.at(1).title, name);
    }

    void aSpaceThatIsNamedGetsItsRank() {
        const Report report = make({.spaces = {"mean/span", "random/span"}, .sections = {"finding", "audit"}});
        QVERIFY2(findingOf(report).contains(QRegularExpression("^Of 4 spaces, “Random[^”]*span” is number [34] .*The "
                                                               "best is “Mean")),
                 qPrintable(findingOf(report)));
        QVERIFY(outlineOf(report).contains("|Audit of Random"));
    }

    void theTablesHaveTheGivenNames() {
        Project& project = m_toy.pipeline.project();
        saveGivenNames(project, {{"method mean", "Average"}, {"extraction span", "core"}});
        const Report report = make({.sections = {"scores"}});
        saveGivenNames(project, {{"method mean", ""}, {"extraction span", ""}});
        const auto& table = std::get<Report::Table>(report.blocks.at(2));
        QCOMPARE(table.lines.size(), m_toy.spaces().size() + 1);
        QVERIFY(std::ranges::any_of(table.lines, [](const QStringList& line) { return line[0] == "Average, core"; }));
        QVERIFY(reportAsHtml(report).contains("<td><b>0."));
    }

    void theFindingClaimsNoMoreThanTheScoresShow() {
        std::vector<Space> spaces = m_toy.spaces();
        spaces.resize(2);
        const auto findingFor = [&](double first, double second) {
            spaces[0].result.scores = {{"adjusted_mutual_info", first}, {"adjusted_mutual_info_error", 0.01}};
            spaces[1].result.scores = {{"adjusted_mutual_info", second}, {"adjusted_mutual_info_error", 0.01}};
            const Report::Paragraph finding = describeFinding(m_toy.pipeline, spaces, spaces[0], {});
            return finding.lead + ' ' + finding.text;
        };
        // Twice the standard error of the difference is 0.028.
        QVERIFY(findingFor(0.5, 0.47).contains("at 0.470, is beyond chance."));
        QVERIFY(findingFor(0.5, 0.48).contains("but its lead is within chance."));
        QVERIFY(findingFor(0.5, 0.5).contains("but its lead is within chance."));
        QVERIFY(findingFor(0.015, 0).contains("no better than chance"));
        QVERIFY(!findingFor(0.025, 0).contains("no better than chance"));
        spaces[1].outdated = true;
        QVERIFY(findingFor(0.4, 0.9).startsWith("The clusters of “"));
        QCOMPARE(bestSpaceToReport(spaces).id, spaces[0].id);
    }

    void sectionsAndSavedFiguresComeInTheOrderGiven() {
        const DatasetInfo dataset = m_toy.dataset();
        const FigureStyle style{.width = 88, .titleTexts = {"My own title"}};
        const Print bars(makeFigure(m_toy.pipeline, dataset, {"bars"}), style);
        keepFigure(m_toy.pipeline, dataset, "a <b>", {"bars"}, style, &bars);
        keepFigure(m_toy.pipeline, dataset, "z", {"map"}, style);
        const Report report =
            make({.title = "Mine", .sections = {"scores", "figures", "finding"}, .figures = {"z", "a <b>"}});
        QCOMPARE(outlineOf(report), "Mine|Scores|z|Figure 1|a <b>|Figure 2 (pinned)|Finding");
        const QString html = reportAsHtml(report);
        QVERIFY(html.contains("<h2>a &lt;b&gt;</h2>") && html.contains(figureFile(bars, ".svg").bytes.toBase64()));
        QCOMPARE(unpacked(html, "points")["panels"].toArray().at(0)["title"].toString(), "My own title");
        writeReport(report, m_toy.scratch / "r.pdf");
        QVERIFY(ReadPdf(m_toy.scratch / "r.pdf").text.contains("Figure 2. My own title"));
        QVERIFY(pinnedFigureFile(m_toy.pipeline.project(), "a <b>", ".html").contains("My own title"));

        QCOMPARE(outlineOf(make({.title = "T", .sections = {"figure:z", "scores"}})), "T|z|Figure 1|Scores");
        QCOMPARE(outlineOf(make({.title = "T", .sections = {"scores"}, .figures = {"z"}})), "T|Scores|z|Figure 1");
        VERIFY_ERROR(make({.sections = {"maps"}}), "unknown section 'maps'");
        VERIFY_ERROR(make({.sections = {"map", "map"}}), "named twice");
        VERIFY_ERROR(make({.figures = {"absent"}}), "absent");
    }

    void aPageHasOnlyTheRowsThatItDraws() {
        const auto rows = m_toy.pipeline.dataset(m_toy.dataset());
        const FigureDescription map{"map", {"mean/span"}, {}, {.hidden = {rows->rows[0].label}}};
        const QString html =
            figureAsHtml(m_toy.pipeline, m_toy.dataset(), map, makeFigure(m_toy.pipeline, m_toy.dataset(), map), {});
        const QJsonArray texts = unpacked(html, "rows")["texts"].toArray();
        QCOMPARE(texts.size(), std::ssize(rows->rows));
        qsizetype drawn = 0;
        for (qsizetype id = 0; const Row& row : rows->rows) {
            const bool hidden = row.label == rows->rows[0].label;
            QCOMPARE(texts.at(id++).toString().toStdString(), hidden ? "" : row.text);
            drawn += hidden ? 0 : 1;
        }
        QCOMPARE(unpacked(html, "points")["panels"].toArray().at(0)["rows"].toArray().size(), drawn);
        const QString chart = reportAsHtml(make({.sections = {"finding", "clustering"}}));
        QVERIFY(!chart.contains("<script"));
    }
};

QTEST_MAIN(ReportTest)
#include "report_test.moc"
