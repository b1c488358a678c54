#include "core/base/format.h"
#include "core/base/random.h"
#include "core/spaces/space.h"
#include "core/store/view_store.h"
#include "tests/support/program.h"
#include "tests/support/toy_transformer.h"

using namespace phrasescope;

/// `explore`, `topics`, `view` and the annotated table.
class ExploreTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Outcome run(const QString& arguments) const { return runProgram(m_scratch, arguments); }

    /// Writes rows on as many subjects as there are phrases, with vectors that tell the subjects apart.
    void writeSubjects(const std::string& file, const std::vector<std::string>& phrases,
                       const std::string& space) const {
        std::string rows = "text,x,embedding\n";
        Random random(1);
        for (std::size_t row = 0; row < 60 * phrases.size(); ++row) {
            const std::size_t subject = row % phrases.size();
            rows += formatted("{}{}{},{},[", space.empty() ? "我们" : "to the", space, phrases[subject], row);
            for (std::size_t i = 0; i < 64; ++i) {
                rows += formatted("{:.3f} ", random.normal() + (i == subject ? 30 : 0));
            }
            rows += "]\n";
        }
        m_scratch.write(file, rows);
    }

    QStringList namesIn(const QString& project) const {
        QStringList names;
        for (const QJsonValue topic : run("topics " + project + " --space embedding/sentence --json").json.toArray()) {
            names << topic["name"].toString();
        }
        names.sort();
        return names;
    }

private Q_SLOTS:
    void initTestCase() { m_scratch.write("rows.json", toyRows(90)); }

    void aFileWithVectorsGivesNamedTopicsAndATable() {
        writeSubjects("own.csv", {"Oslo harbour", "bread oven", "night train"}, " ");
        const QJsonValue explored = run("explore own own.csv --label none --json").json;
        QCOMPARE(explored["space"].toString(), "embedding/sentence");
        QCOMPARE(explored["rows"].toInt(), 180);
        QCOMPARE(explored["topics"].toInt(), 3);
        const QStringList names = namesIn("own");
        QCOMPARE(names.filter("Oslo harbour").size() + names.filter("bread oven").size() +
                     names.filter("night train").size(),
                 3);
        QVERIFY(
            run("topics own --space embedding/sentence --level 1").errors.contains("has no level 1: its last is 0"));

        const Outcome exported = run("export own --what annotated --space embedding/sentence --out a.csv");
        QVERIFY2(exported.errors.contains("'x' is written as 'own_x'"), qPrintable(exported.errors));
        const QStringList lines = QString::fromStdString(readBytes(m_scratch / "a.csv")).trimmed().split('\n');
        QCOMPARE(lines.size(), 181);
        QCOMPARE(lines[0], "row,label,text,own_x,x,y,cluster,topic,topic_name,outlier");
        for (const QString& line : lines.mid(1)) {
            const QStringList cells = line.split(',');
            QCOMPARE(cells[3], cells[0]);
            QVERIFY2(cells[2].contains(cells[8]), qPrintable(line));
            VERIFY_NEAR(cells[9].toDouble(), 1, 0.4);
        }
    }

    void topicsAreEditedAndEachEditIsUndone() {
        writeSubjects("edit.csv", {"Oslo harbour", "bread oven", "night train"}, " ");
        QCOMPARE(run("explore edit edit.csv --label none").status, 0);
        const auto edit = [&](const QString& options) {
            return run("topics edit --space embedding/sentence --json " + options);
        };
        const QStringList found = namesIn("edit");
        QCOMPARE(edit(QString("--rename \"%1\" --as \"a <b>'s\"").arg(found[0])).status, 0);
        const QStringList renamed = namesIn("edit");
        QVERIFY(renamed.contains("a <b>'s") && !renamed.contains(found[0]));
        QVERIFY(edit(QString("--rename \"%1\" --as \"%2\"").arg(found[1], found[2])).errors.contains("already"));
        QVERIFY(edit("--split absent").errors.contains("has no topic 'absent'"));

        const QJsonValue merged = edit(QString(R"(--merge "a <b>'s" --merge "%1")").arg(found[1])).json;
        QCOMPARE(merged[0]["name"].toString(), "a <b>'s");
        QCOMPARE(merged[0]["rows"].toInt(), 120);
        QCOMPARE(edit("--split \"a <b>'s\"").json[0]["rows"].toInt(), 60);
        QCOMPARE(namesIn("edit"), found);
        QVERIFY(!run("results edit --json").json[0]["outdated"].toBool());

        QCOMPARE(edit("--to-labels").status, 0);
        const auto rowsLabelled = [&](const QString& label) {
            return run(QString("export edit --label \"%1\" --out l.csv --json").arg(label)).json["rows"].toInt();
        };
        QCOMPARE(rowsLabelled(found[2]), 60);
        QCOMPARE(run("edit edit --undo --json").json["edit"].toString(), "Undo: Use 3 topics as labels");
        QCOMPARE(rowsLabelled(found[2]), 0);
        QVERIFY(run("edit edit --undo --json").json["edit"].toString().startsWith("Undo: Split"));
        QCOMPARE(run("edit edit --undo").status, 0);
        QCOMPARE(namesIn("edit"), renamed);
        for (const char* title : {"Merge", "Split", "Use"}) {
            QVERIFY(run("edit edit --redo --json").json["edit"].toString().startsWith(title));
        }
        QCOMPARE(rowsLabelled(found[0]), 60);
    }

    void namesOutlastAnExclusionAndReturningRowsFindTheirTopic() {
        writeSubjects("keep.csv", {"Oslo harbour", "bread oven"}, " ");
        QCOMPARE(run("import keep keep.csv --label none").status, 0);
        QCOMPARE(run("edit keep --exclude 0..19").status, 0);
        QCOMPARE(
            run(QString("topics keep --space embedding/sentence --rename \"%1\" --as mine").arg(namesIn("keep")[0]))
                .status,
            0);
        QCOMPARE(run("edit keep --restore 0..19").status, 0);
        QVERIFY(namesIn("keep").contains("mine"));
        QCOMPARE(run("topics keep --space embedding/sentence --json").json[1]["rows"].toInt(), 60);

        QCOMPARE(run("report keep --no-audit --out report.html").status, 0);
        const std::string report = readBytes(m_scratch / "report.html");
        QVERIFY(report.find(">mine</td>") != std::string::npos && report.find("class=\"points\"") != std::string::npos);
    }

    void progressAndNotesCanBeReadByAProgram() {
        const Outcome explored = run("explore lines rows.json --json-progress");
        QCOMPARE(explored.status, 0);
        double reached = 0;
        QStringList steps;
        QStringList notes;
        for (const QString& line : explored.errors.trimmed().split('\n')) {
            const QJsonValue report = QJsonValue::fromJson(line.toUtf8());
            if (report["note"].isString()) {
                notes << report["note"].toString();
                continue;
            }
            QVERIFY2(report["fraction"].toDouble(-1) >= reached, qPrintable(line));
            reached = report["fraction"].toDouble();
            steps << report["step"].toString();
        }
        QVERIFY(reached > 0.5 && reached <= 1);
        QVERIFY(steps.contains("Reading rows.json"));
        QCOMPARE(notes.filter("will be poor").size(), 1);
        QVERIFY(run("info absent --json-progress").errors.startsWith("phrasescope: "));
    }

    void viewGivesWhatTheWindowStored() {
        writeSubjects("seen.csv", {"Oslo harbour", "bread oven"}, " ");
        QCOMPARE(run("import seen seen.csv --label none --rows-only").status, 0);
        QVERIFY(run("view seen --json").json["space"].isNull());
        QCOMPARE(run("run seen --embedder random,random:seed=1 --extraction sentence").status, 0);
        QCOMPARE(run("topics seen --space random:seed=1/sentence").status, 0);
        QJsonValue view = run("view seen --json").json;
        QCOMPARE(view["space"].toString(), "random:seed=1/sentence");
        QCOMPARE(view["map"]["layout"].toString(), "umap");
        QCOMPARE(view["selected"], QJsonValue(QJsonArray()));
        {
            Project project(m_scratch / "seen");
            const DatasetInfo dataset = listDatasets(project).at(0);
            const std::string focus = listSpaces(project, dataset).at(0).id;
            saveViewSettings(project, dataset, {{"selected", "3 7 120 "}, {"layout", "tsne"}, {"focus", focus}});
            saveNamedRows(project, dataset, "odd", {1, 5});
        }
        view = run("view seen --json").json;
        QCOMPARE(view["map"], QJsonValue(QJsonObject{{"layout", "tsne"}}));
        QCOMPARE(view["selected"], QJsonValue(QJsonArray{3, 7}));
        QCOMPARE(view["selections"]["odd"], QJsonValue(QJsonArray{1, 5}));
        QCOMPARE(run("view seen").output, "space: random/sentence\nselected: 3,7\n'odd': 1,5\n");
        QVERIFY(view["shown_first"].toBool());
        QCOMPARE(run("import seen rows.json").status, 0);
        QVERIFY(!run("view seen --dataset seen --json").json["shown_first"].toBool(true));
    }

    void ownVectorsMapEveryRowUnderThePromisedColumns() {
        std::string rows;
        for (int row = 0; row < 40; ++row) {
            const std::string label = row < 30 ? formatted("l{}", row % 2) : "";
            rows += formatted("t{},{},{},\"[{}{}]\"\n", row, label, row, row % 2 * 90 + row,
                              ",1,2,3,4,5,6,7,8,9,10,11,12,13,14,15");
        }
        m_scratch.write("partly.csv", "text,label,Topic,embedding\n" + rows);
        const QJsonValue explored = run("explore partly partly.csv --json").json;
        QCOMPARE(explored["space"].toString(), "embedding:unlabelled/sentence");
        QCOMPARE(explored["rows"].toInt(), 40);
        run("export partly --what annotated --space embedding/sentence --out annotated.csv");
        QVERIFY(readBytes(m_scratch / "annotated.csv").find(",own_Topic,x,y,cluster,topic,") != std::string::npos);
    }

    void theLeadIsJudgedAndSlowScoresAreAddedOnRequest() {
        m_scratch.write("words.txt", toyVectors());
        const Outcome ran =
            run("run lead --import rows.json --vectors words.txt --embedder mean,random --extraction span --json");
        QVERIFY2(ran.errors.contains(QRegularExpression("mean/span is best, .* random/span, .* is beyond chance")),
                 qPrintable(ran.errors));
        QVERIFY(ran.errors.contains("Random vectors score"));
        VERIFY_NEAR(ran.json[1]["cohesion"].toDouble(1), 0, 0.08);
        const Outcome twins = run("run lead --embedder random,random:seed=1 --extraction span");
        QVERIFY2(twins.errors.contains("is within chance"), qPrintable(twins.errors));
        const Outcome sampled = run("run lead --embedder mean:sample=40,random,random:seed=1 --extraction span");
        QVERIFY2(sampled.errors.contains(QRegularExpression("random[^ ]* is best")), qPrintable(sampled.errors));

        QVERIFY(ran.json[0]["silhouette"].isUndefined());
        const QJsonValue added = run("results lead --add silhouette --add neighbour_accuracy --json").json;
        QVERIFY(added[0]["silhouette"].toDouble() > added[1]["silhouette"].toDouble(1));
        QVERIFY(added[0]["neighbour_accuracy"].toDouble() > added[1]["neighbour_accuracy"].toDouble(1));
        QCOMPARE(run("edit lead --relabel 0..9 --as other").status, 0);
        QVERIFY(run("results lead --json").json[0]["neighbour_accuracy"].isUndefined());
    }

    void eachLayoutOptionChangesTheMap() {
        QCOMPARE(run("run layouts --import rows.json --embedder random --extraction span").status, 0);
        std::set<std::string> maps;
        for (const char* layout : {"umap", "umap:neighbours=5", "umap:least-distance=0.8", "umap:seed=3", "tsne",
                                   "tsne:perplexity=5", "tsne:seed=3"}) {
            QCOMPARE(
                run(QString("export layouts --space random/span --what coordinates --out m.csv --layout ") + layout)
                    .status,
                0);
            QVERIFY2(maps.insert(readBytes(m_scratch / "m.csv")).second, layout);
        }
    }

    void unspacedTextIsNamedWithoutSpaces() {
        writeSubjects("zh.csv", {"喜欢音乐", "需要火车"}, "");
        QCOMPARE(run("explore zh zh.csv --label none").status, 0);
        const QStringList names = namesIn("zh");
        QCOMPARE(names.size(), 2);
        QVERIFY2(names[0].endsWith("喜欢音乐") && names[1].endsWith("需要火车"), qPrintable(names.join('|')));
    }

    void relationsGetTheirSpansToo() {
        const ToyTransformer model(m_scratch, "tiny");
        const Outcome explored = run("explore relations rows.json --model tiny --json");
        QVERIFY2(explored.json["space"].toString().endsWith("/sentence"), qPrintable(explored.errors));
        QVERIFY(explored.json["space"].toString().startsWith("sbert"));
        QCOMPARE(run("results relations --json").json.toArray().size(), 3);
        QCOMPARE(run("explore relations --model missing").status, 1);
    }

    void withNoModelItSaysThatTheMapIsPoor() {
        const Outcome explored = run("explore poor rows.json --json");
        QCOMPARE(explored.status, 0);
        QVERIFY(explored.json["space"].toString().startsWith("mean"));
        QVERIFY(explored.errors.contains("will be poor; `phrasescope get sentence-transformers/all-MiniLM-L6-v2`"));
    }

    void twoRowsAreOneTopicAndEqualRowsAreExplained() {
        const ToyTransformer model(m_scratch, "small");
        m_scratch.write("two.txt", "w1 w2\nw3 w4\n");
        QCOMPARE(run("explore two two.txt --format text --model small --json").json["topics"].toInt(), 1);
        m_scratch.write("equal.txt", "w1 w2\nw1 w2\nw1 w2\n");
        const Outcome equal = run("explore equal equal.txt --format text --model small");
        QCOMPARE(equal.status, 1);
        QVERIFY(equal.errors.endsWith("every row has the same vector\n"));
    }
};

QTEST_GUILESS_MAIN(ExploreTest)
#include "explore_test.moc"
