#include "core/analysis/clustering/separation.h"
#include "core/base/random.h"
#include "core/embed/embedder.h"
#include "core/spaces/space_vectors.h"
#include "core/store/upkeep.h"
#include "core/studies/edits.h"
#include "tests/support/pdf_reading.h"
#include "tests/support/toy_project.h"
#include "ui/figures/captions.h"
#include "ui/figures/kinds/maps/map_figure.h"
#include "ui/figures/paint/figure_layout.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/saved_figures.h"
#include "ui/report/methods_text.h"
#include "ui/report/report.h"

#include <QPainter>

using namespace phrasescope;

namespace {

const QStringList& awkwardLabels() {
    static const QStringList labels{"</script><b>&amp;", "50%_of_it", "Жук", "中文标签", "=1+1"};
    return labels;
}

std::string awkwardRows() {
    std::string rows = toyRows(150);
    for (int i = 0; const QString& label : awkwardLabels()) {
        rows += coTypeLine("Name1 w" + std::to_string(++i) + " Name2 <!-- </script>", "Name1", "Name2",
                           label.toStdString());
    }
    return rows;
}

FigureStyle styleFor(const char* preset) {
    FigureStyle style;
    findPreset(preset).applyTo(style);
    style.font = "DejaVu Sans";
    return style;
}

/// The first word that leaves the page, or lies on another. Poppler breaks a slanted word into pieces whose boxes
/// overlap, so those may lie on each other.
QString misplacedWord(const ReadPdf& pdf, const Print& print) {
    const Typesetting typesetting(QString::fromStdString(print.style.font));
    QString slanted;
    for (const PanelLayout& panel : layOutFigure(print.figure, print.size).panels) {
        for (const Tick& tick : panel.xTicks) {
            slanted += panel.slant == 45 && tick.isName() ? tick.text : "";
        }
    }
    const auto ink = [](const QRectF& box) { return box.adjusted(0.8, 0.8, -0.8, -0.8); };
    for (const auto& [word, box] : pdf.words) {
        if (!QRectF(QPointF(), pdf.pages[0]).contains(ink(box))) {
            return word + " is off the page";
        }
        for (const auto& [other, otherBox] : pdf.words) {
            if (&box != &otherBox && ink(box).intersects(ink(otherBox)) &&
                !(slanted.contains(word) && slanted.contains(other))) {
                return word + " is on " + other;
            }
        }
    }
    return {};
}

} // namespace

class PrintTest : public QObject {
    Q_OBJECT

    ToyProject m_toy{awkwardRows()};

    Figure figureOf(const FigureDescription& description) {
        return makeFigure(m_toy.pipeline, m_toy.dataset(), description);
    }

    ReadPdf pdfOf(const Print& print, QStringList& problems) const {
        problems = exportFigure(print, m_toy.scratch / "f.pdf");
        return ReadPdf(m_toy.scratch / "f.pdf");
    }

private Q_SLOTS:
    void initTestCase() {
        m_toy.run("mean,gem", "sentence,span,spanBA1..6,surroundings1..6");
        m_toy.run("s3e:k=4", "span");
    }

    void everyKindFitsEveryColumn() {
        for (const FigureKind& record : figureKinds()) {
            const std::string& kind = record.name;
            if (kind == "pairs" || kind == "benchmarks") {
                continue; // the toy has no benchmarks
            }
            const Figure figure = figureOf(
                FigureDescription{kind}.set("text", kind == "sandbox" ? "w1 w2\nw3 verb1\nw2" : "").set("step", 3));
            for (const char* preset : {"acl-1", "ieee-2", "slide"}) {
                QStringList problems;
                const Print print(figure, styleFor(preset));
                const ReadPdf pdf = pdfOf(print, problems);
                const QString where = QString::fromStdString(kind) + ' ' + preset + ": ";
                QVERIFY2(problems.isEmpty(), qPrintable(where + problems.join(' ')));
                QVERIFY2(misplacedWord(pdf, print).isEmpty(), qPrintable(where + misplacedWord(pdf, print)));
                VERIFY_NEAR(pdf.pages.at(0).width() * 25.4 / 72, findPreset(preset).width, 0.36);
                VERIFY_NEAR(pdf.pages.at(0).height() * 25.4 / 72, print.millimetres().height(), 0.18);
                QVERIFY(pdf.embedsItsFonts());
                for (const LegendEntry& entry : figure.legend) {
                    QVERIFY2(QString(pdf.text).remove(' ').contains(QString(entry.text).remove(' ')),
                             qPrintable(where + entry.text));
                }
            }
        }
    }

    void awkwardLabelsStayText() {
        const Print print(figureOf({"map"}), styleFor("ieee-1"));
        QStringList problems;
        const ReadPdf pdf = pdfOf(print, problems);
        QCOMPARE(problems, QStringList());
        QVERIFY2(pdf.fonts.join(' ').contains("CJK") && pdf.embedsItsFonts(), qPrintable(pdf.fonts.join('\n')));
        QXmlStreamReader svg(figureFile(print, ".svg").bytes);
        QVERIFY(svg.readNextStartElement() && svg.attributes().value("width") == u"88.6mm");
        QString texts;
        while (!svg.atEnd()) {
            texts +=
                svg.readNext() == QXmlStreamReader::StartElement && svg.name() == u"text" ? svg.readElementText() : "";
        }
        QVERIFY(!svg.hasError());
        for (const QString& label : awkwardLabels()) {
            QVERIFY2(pdf.text.contains(label) && texts.contains(label), qPrintable(label));
        }
        QVERIFY(figureFile(print, ".csv").bytes.contains("1,'=1+1,154,"));
        QCOMPARE(QImage::fromData(figureFile(print, ".png").bytes).width(), 1046); // 21 picas at 300 dpi

        // Real glyphs differ, and the boxes that stand for missing ones do not.
        const auto drawn = [&](const char* title) {
            FigureStyle style = styleFor("ieee-1");
            style.titleTexts = {title};
            return figureImage(Print(figureOf({"bars"}), style), 2);
        };
        QVERIFY(drawn("中") != drawn("文") && drawn("Ж") != drawn("Щ"));
    }

    void typeHasItsPointSize() {
        for (const double points : {7.0, 12.0}) {
            FigureStyle style = styleFor("ieee-2");
            style.points = points;
            QStringList problems;
            const ReadPdf pdf = pdfOf(Print(figureOf({"bars"}), style), problems);
            const auto word = std::ranges::find(pdf.words, "GEM", &std::pair<QString, QRectF>::first);
            QVERIFY(word != pdf.words.end());
            VERIFY_NEAR(word->second.width() / points, (1587 + 1294 + 1767) / 2048.0, 0.03); // DejaVu Sans's advances
        }
    }

    void partsPanelsAndCallouts() {
        FigureStyle style = styleFor("ieee-2");
        style.sharedAxes = true;
        style.titleTexts = {"", "Spans & more"};
        style.callouts = {{"row 6", "six"}, {"row 9999", "none"}};
        style.legend = LegendPosition::Right;
        const Print print(figureOf({.kind = "map", .view = {.hidden = {"/toy/relation1"}}}), style);
        QStringList problems;
        const ReadPdf pdf = pdfOf(print, problems);
        QCOMPARE(problems, QStringList{"The figure has no point “row 9999” to call out."});
        QVERIFY(pdf.text.contains("(a) Mean, sentence") && pdf.text.contains("(b) Spans & more") &&
                pdf.text.count("six") == 2);
        QVERIFY(!pdf.text.contains("relation1") && !pdf.text.contains("homogeneity") &&
                misplacedWord(pdf, print).isEmpty());
        const FigureLayout layout = layOutFigure(print.figure, print.size);
        QCOMPARE(dataRect(layout.panels[0]), dataRect(layout.panels[1]));
        QCOMPARE_GT(layout.legend[0].left(), layout.panels[1].plot.right());
        QVERIFY2(print.caption.contains("155 rows, homogeneity 0.") &&
                     print.caption.contains("Not shown: relation1.") &&
                     print.caption.contains("Each point is a row, and its colour and shape give its label.") &&
                     print.caption.endsWith("Source: toy; word vectors words. Seed 0.") &&
                     print.record.contains("Data: toy (toy.json), 155 rows, labels as imported. Recipe: mean on "
                                           "sentence, span; word vectors words. Seed 0."),
                 qPrintable(print.caption));

        style = {.width = 30, .height = 30, .font = "No such font"};
        problems = figureFile(Print(figureOf({"map"}), style), ".svg").problems;
        QVERIFY(problems[0].contains("is not installed") && problems.join(' ').contains("The legend has no room"));
        style.width = 5;
        VERIFY_ERROR(Print(figureOf({"map"}), style), "width in millimetres must be from 30 to 1000");
        VERIFY_ERROR(
            figureFile(Print(figureOf({"map"}), FigureStyle{.width = 1000, .height = 1000, .dpi = 1200}), ".png"),
            "lower the resolution");
    }

    void numbersAreTheStoredScores() {
        const QList<QByteArray> lines = figureFile(Print(figureOf({"bars"}), FigureStyle()), ".csv").bytes.split('\n');
        QCOMPARE(lines[0].trimmed(), "panel,series,item,x,y,value,low,high");
        const QList<QByteArray> cells = lines[2].split(',');
        QCOMPARE(cells[1] + ' ' + cells[2], "sentence gem/sentence");
        QCOMPARE(cells[4].toDouble(), findSpace(m_toy.spaces(), "gem/sentence").result.scores.at("homogeneity"));
    }

    void aMatrixNamesItsRows() {
        const Space space = findSpace(m_toy.spaces(), "gem/span");
        const QList<QByteArray> cells =
            figureFile(Print(figureOf({"matrix", {space.id}}), FigureStyle()), ".csv").bytes.split('\n')[2].split(',');
        const QList<QByteArray> rows = cells[2].split(' ');
        QCOMPARE(rows.size(), 3);
        const auto vectors = m_toy.pipeline.vectors(space.recipe, {});
        const std::vector<int> pair{rows[0].toInt(), rows[2].toInt()}; // no row is left out of this space
        QCOMPARE_GT(cells[5].toDouble(), 0);
        QCOMPARE(cells[5].toDouble(), distancesAmong(vectors->points, pair, {})(0, 1));
    }

    void densePointsAreSmall() {
        Random random(0);
        RowSet rows;
        Projection positions;
        while (rows.rows.size() < 111'610) {
            rows.rows.push_back(static_cast<int>(rows.rows.size()));
            rows.labels.push_back(random.below(24));
            positions.x.push_back(static_cast<float>(random.uniform()));
            positions.y.push_back(static_cast<float>(random.uniform()));
        }
        const Map map{m_toy.spaces()[0], std::make_shared<const PointCloud>(makeCloud(rows, positions))};
        const Figure figure = mapFigure(
            {map, map}, {std::make_shared<const LabelPalette>(std::vector<std::string>(24, "label"), rows.labels, "")});
        QStringList problems;
        const ReadPdf pdf = pdfOf(Print(figure, styleFor("ieee-2")), problems);
        QVERIFY(pdf.text.contains("PC 1") && pdf.images.at(0).simplified().section(' ', 12, 12).toInt() / 10 == 30);
        QCOMPARE_LT(std::filesystem::file_size(m_toy.scratch / "f.pdf"), 1'000'000U);
        QCOMPARE_LT(figureFile(Print(figure, styleFor("ieee-2")), ".svg").bytes.size(), 1'000'000);

        rows.rows.resize(6000);
        rows.labels.resize(6000);
        const Figure fewer = mapFigure({{map.space, std::make_shared<const PointCloud>(makeCloud(rows, positions))}},
                                       {std::get<ScatterPlot>(figure.panels[0].plot).palette});
        QVERIFY(!pdfOf(Print(fewer, FigureStyle()), problems).images.isEmpty());
        QVERIFY(pdfOf(Print(fewer, FigureStyle{.allVector = true}), problems).images.isEmpty());
    }

    // Compared in coarse blocks, so that the smoothing of text does not count.
    static void figuresLookAsTheirBaselines() {
        const auto coarse = [](const QImage& image) {
            return image.scaled(image.size() / 8, Qt::IgnoreAspectRatio, Qt::SmoothTransformation)
                .convertToFormat(QImage::Format_RGB32);
        };
        ToyProject plain;
        plain.run("mean,dct", "sentence,span,spanBA1..4,surroundings1..4");
        plain.run("s3e:k=4", "span");
        for (const char* kind :
             {"map", "sweep", "bars", "hubs", "distances", "components", "workings", "cloud", "matrix", "measures"}) {
            FigureStyle style = styleFor("acl-2");
            style.height = 75;
            const QImage drawn =
                figureImage(Print(makeFigure(plain.pipeline, plain.dataset(),
                                             FigureDescription{kind}.set("score", "spatial_histogram")),
                                  style),
                            1.2);
            const QString path = QString(BASELINES "/%1.png").arg(kind);
            if (qEnvironmentVariableIsSet("PHRASESCOPE_NEW_BASELINES")) {
                QVERIFY(drawn.save(path, "PNG", 0));
            }
            const QImage ours = coarse(drawn);
            const QImage baseline = coarse(QImage(path).convertToFormat(QImage::Format_RGB32));
            QCOMPARE(ours.size(), baseline.size());
            int changed = 0;
            for (qsizetype i = 0; i < ours.sizeInBytes(); ++i) {
                changed += std::abs(ours.constBits()[i] - baseline.constBits()[i]) > 32 ? 1 : 0;
            }
            QVERIFY2(changed < 12, qPrintable(QString("%1: %2 values differ").arg(kind).arg(changed)));
        }
    }

    static void aSavedFigureFollowsItsDataAndAPinnedOneDoesNot() {
        ToyProject toy;
        toy.run("mean", "sentence,span");
        Project& project = toy.pipeline.project();
        const FigureDescription description{
            .kind = "map", .view = {.hidden = {"/toy/relation2"}, .selected = {1, 2}, .ranges = {{0, 0, 2, 1}}}};
        FigureStyle style = styleFor("ieee-1");
        style.callouts["row 3"] = "three";
        const Print before(makeFigure(toy.pipeline, toy.dataset(), description), style);
        QCOMPARE(before.figure.panels[0].range(), QRectF(0, 0, 2, 1));
        keepFigure(toy.pipeline, toy.dataset(), "live'; --", description, style);
        keepFigure(toy.pipeline, toy.dataset(), "pinned", description, style, &before);
        VERIFY_ERROR(keepFigure(toy.pipeline, toy.dataset(), "pinned", description, style), "is pinned");
        const auto redrawn = [&] {
            const FigureRecord saved = findFigure(project, "live'; --");
            return Print(makeFigure(toy.pipeline, datasetOfFigure(project, saved), descriptionOfJson(saved.request)),
                         styleOfJson(saved.style));
        };
        QCOMPARE(figureFile(redrawn(), ".png").bytes, figureFile(before, ".png").bytes);

        makeEdit(toy.pipeline, toy.dataset(), {Edit::Kind::Relabel, {0, 1, 2}, "fresh"});
        updateSpaces(toy.pipeline, toy.dataset());
        QVERIFY(figureFile(redrawn(), ".svg").bytes.contains(">fresh<") && redrawn().record.contains("after 1 edit"));
        deleteDataset(project, toy.dataset());
        QCOMPARE(listFigures(project).size(), 1U);
        QCOMPARE(QByteArray::fromStdString(loadFigureFile(project, "pinned", ".png")),
                 figureFile(before, ".png").bytes);
        QVERIFY(findFigure(project, "pinned").pin.find("labels as imported") != std::string::npos);
        VERIFY_ERROR(findFigure(project, "other"), "it has pinned");
        VERIFY_ERROR(descriptionOfJson("{\"spaces\": 3}"), "a saved figure");
    }

    void theReportHasTheStudy() {
        const Report report = makeReport(m_toy.pipeline, m_toy.dataset(), {.about = "gem/span"});
        writeReport(report, m_toy.scratch / "r.pdf");
        const ReadPdf pdf(m_toy.scratch / "r.pdf");
        const QString html = reportAsHtml(report);
        const QString score =
            formatScore(findSpace(m_toy.spaces(), "gem/spanBA2").result.scores.at("spatial_histogram"));
        for (const QString& part :
             QStringList{"Figure 1.", "Figure 2.", "Figure 3.", "Figure 4.", "Audit of GEM, span", "GEM, spanBA2",
                         score, "GEM [2]", "[2] Yang, Zhu and Chen", "Components"}) {
            QVERIFY2(pdf.text.contains(part) && html.contains(part), qPrintable(part));
        }
        QVERIFY(pdf.embedsItsFonts() && pdf.pages.size() > 1 && pdf.text.contains("中文标签"));
        QCOMPARE(html.count("http://"), html.count("http://www.w3.org/2000/svg")); // a name, which is not fetched
        QVERIFY(!html.contains("https://") && !html.contains("<!--"));
        QCOMPARE(html.count("</script>"), 3);
        for (const Embedder& embedder : embedders()) {
            QCOMPARE(referenceOf(embedder.name).isEmpty(),
                     embedder.name == "mean" || embedder.name == "random" || embedder.name == "remote");
        }
    }
};

QTEST_MAIN(PrintTest)
#include "print_test.moc"
