#include "tests/support/program.h"
#include "tests/support/toy_tasks.h"

#include <QRegularExpression>

using namespace phrasescope;

class CommandLineTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    Outcome run(const QString& arguments) const { return runProgram(m_scratch, arguments); }

private Q_SLOTS:
    void initTestCase() {
        m_scratch.write("rows.json", toyRows(120) + coTypeLine("w1 Name1 w2", "Name1", "w2", "None"));
        m_scratch.write("words.txt", toyVectors());
        const Outcome imported = run("import p.phrasescope rows.json --json");
        QCOMPARE(imported.status, 0);
        QCOMPARE(imported.json["rows"].toInt(), 121);
        QCOMPARE(run("run p.phrasescope --embedder mean,dct:k=3 --extraction sentence,span --vectors words.txt").status,
                 0);
    }

    void infoAndExtract() {
        const QJsonValue info = run("info p.phrasescope --json").json;
        QCOMPARE(info["labelled_rows"].toInt(), 120);
        QCOMPARE(info["labels"].toInt(), 3);
        const QJsonArray spans = run("extract p.phrasescope --extraction span --mask-mentions --json").json.toArray();
        QCOMPARE(spans.size(), 120);
        QCOMPARE(spans[4].toObject(),
                 (QJsonObject{{"row", 4}, {"label", "/toy/relation1"}, {"text", "entity verb1 verb1 verb1 entity"}}));
    }

    void runReportsWhatWasAskedAndResultsAll() {
        const QJsonArray asked =
            run("run p.phrasescope --embedder mean --extraction span --k 5 --unit-length --threads 1 --json")
                .json.toArray();
        QCOMPARE(asked.size(), 1);
        QCOMPARE(asked[0]["space"].toString(), "mean:unit-length:clusters=5/span");
        for (const char* key :
             {"rows", "dimensions", "spatial_histogram", "inertia", "purity", "f_measure", "adjusted_rand",
              "adjusted_mutual_info", "homogeneity", "completeness", "v_measure", "fowlkes_mallows"}) {
            QVERIFY2(asked[0][key].toDouble() > 0, key);
        }
        QCOMPARE(run("results p.phrasescope --json").json.toArray().size(), 5);
    }

    void aFigureIsSavedPinnedAndExportedByName() {
        QCOMPARE(run("save-as p.phrasescope f").status, 0);
        QCOMPARE(
            run("figure f map --no-letters --font-size 7 --preset acl-2 --title a=b --callout 3=x=y --save one").status,
            0);
        QCOMPARE(run("figure f --saved one --out one.svg").status, 0);
        const QString svg = QString::fromStdString(readBytes(m_scratch / "one.svg"));
        QVERIFY(svg.contains("width=\"160mm\"") && svg.contains(">a=b<") && svg.contains(">x=y<"));
        QCOMPARE(run("figure f --saved one --pin").status, 0);
        QVERIFY(run("figures f --json").json[0]["pin"].toString().contains("Seed 0. Phrasescope"));
        QCOMPARE(run("edit f --relabel 0..9 --as fresh").status, 0);
        QCOMPARE(run("figure f --saved one --out again.svg").status, 0);
        QCOMPARE(readBytes(m_scratch / "again.svg"), svg.toStdString());
        QVERIFY(run("figure f --saved one --width 50 --out again.svg").errors.contains("is pinned"));
        QCOMPARE(run("figure f --saved one --space mean/span --out again.svg").status, 2);
        QCOMPARE(run("figure f --saved one --unpin --out again.svg").status, 0);
        QVERIFY(readBytes(m_scratch / "again.svg").find(">fresh<") != std::string::npos);
        QCOMPARE(run("delete f --figure one").status, 0);
        QCOMPARE(run("figure f --saved one --out again.svg").status, 1);
    }

    void thePapersStudyIsOneCommand() {
        const Outcome paper =
            run("run paper --import rows.json --study paper --vectors words.txt --report paper.html --json");
        QCOMPARE(paper.status, 0);
        QCOMPARE(paper.json.toArray().size(), 3 * 26);
        QCOMPARE(paper.errors.count("is left out"), 6);
        QVERIFY(readBytes(m_scratch / "paper.html").find("code was followed where it differs") != std::string::npos);
        QCOMPARE(run("run p.phrasescope --embedder dct:k=3 --extraction span --save-study s.study").status, 0);
        QCOMPARE(run("run p.phrasescope --study s.study --json").json[0]["space"].toString(), "dct:k=3/span");

        // The file keeps the graphs' budget, and only a flag that is given overrides it.
        m_scratch.write("many.json", toyRows(4000));
        QCOMPARE(run("import many many.json").status, 0);
        QCOMPARE(run("run many --embedder mean --extraction sentence --network --memory 1 --save-study m.study").status,
                 0);
        const QJsonValue tight = run("run many --study m.study --json").json[0];
        QVERIFY(tight["graph_density"].isDouble() && tight["graph_mean_path"].isUndefined());
        QVERIFY(run("run many --study m.study --memory 500 --json").json[0]["graph_mean_path"].isDouble());
        QCOMPARE(run("report p.phrasescope --no-audit --out r.pdf").status, 0);
        QCOMPARE(run("report p.phrasescope --out r.doc").status, 2);
    }

    void graphExportAndFigure() {
        const QJsonValue graph = run("graph p.phrasescope --space mean/sentence --quantile 0.1 --json").json;
        QCOMPARE(graph["edges"].toInt(), 714);
        for (const char* key :
             {"threshold", "vertices", "density", "components", "largest_component_vertices", "max_degree"}) {
            QVERIFY2(graph[key].toDouble() > 0, key);
        }
        QCOMPARE(graph["hubs"][0]["degree"], graph["max_degree"]);
        QCOMPARE(graph["path_hops"][0].toInt(-1), 0);
        QCOMPARE(run("graph p.phrasescope --space mean/sentence --quantile 0.1 --edges e.csv --neighbourhood n.graphml")
                     .status,
                 0);
        QCOMPARE(std::ranges::count(readBytes(m_scratch / "e.csv"), '\n'), 715);
        QVERIFY(readBytes(m_scratch / "n.graphml").ends_with("</graphml>\n"));
        QCOMPARE(run("export p.phrasescope --space dct/span --out v.npy").status, 0);
        QCOMPARE(readBytes(m_scratch / "v.npy").size(), 128U + 120U * 72U * 4U);
        QCOMPARE(run("export p.phrasescope --space mean/span --out v.csv").status, 0);
        QCOMPARE(std::ranges::count(readBytes(m_scratch / "v.csv"), ','), 121 * 26);
        QCOMPARE(run("figure p.phrasescope --space mean/span map --out m.svg").status, 0);
        QVERIFY(readBytes(m_scratch / "m.svg").find("Mean, span") != std::string::npos);
    }

    void aCutWordIsNotedAndUnspacedWordsAreCounted() {
        m_scratch.write("zh.csv", "text,label\n我们喜欢音乐,a\n我们喜欢,b\n");
        m_scratch.write("cut.vec", "我们 1 0\n猫\xE7\x8C 1 1\n音乐 0 1\n");
        const Outcome imported = run("import zh zh.csv");
        QVERIFY2(imported.output.contains("2 to 3 words in a text"), qPrintable(imported.output));
        const Outcome studied = run("run zh --embedder mean --extraction sentence --vectors cut.vec");
        QCOMPARE(studied.status, 0);
        QCOMPARE(studied.errors.count("1 word is cut in the middle of a character"), 1);
    }

    void ownDataGoesInAndOut() {
        m_scratch.write("own.csv", "x;caf\xE9 A met B;A;B;web\ny;A met C;A;B;web\ny;B left A;A;B;print\n");
        const QJsonValue imported = run("import own own.csv --encoding cp1252 --no-header --text 2 --label 1 --head 3 "
                                        "--tail 4 --vectors words.txt --json")
                                        .json;
        QCOMPARE(imported["labels"].toInt(), 2);
        QCOMPARE(imported["words"].toInt(), 10);
        QCOMPARE(run("info own --list missing").output, "1\ty\tA\tB\tA met C\n");
        QCOMPARE(run("extract own --extraction span --out texts.txt").status, 0);
        QCOMPARE(readBytes(m_scratch / "texts.txt"), "A met B\nB left A\n");
        m_scratch.write("outside.tsv", "0\t0\n3\t4\n");
        QCOMPARE(run("import own --sentence-vectors outside.tsv --name use --extraction span").status, 0);
        QCOMPARE(run("run own --embedder use --extraction span --k 1 --json").json[0]["inertia"].toDouble(), 12.5);
        QCOMPARE(run("figure own map --space use/span --colour \"column 5\" --out own.svg").status, 0);
        QVERIFY(readBytes(m_scratch / "own.svg").find(">print<") != std::string::npos);
        QCOMPARE(run("export own --label y --rows 0..1 --out some.jsonl --json").json["rows"].toInt(), 1);

        QCOMPARE(run("save-as own kept").status, 0);
        QCOMPARE(run("delete own --space use/span").status, 0);
        QCOMPARE(run("results own --json").json.toArray().size(), 1);
        QCOMPARE(run("delete own --dataset own").status, 0);
        QCOMPARE(run("compact own --json").json["bytes"]["free"].toInt(-1), 0);
        QCOMPARE(run("results kept --json").json.toArray().size(), 2);
    }

    void evaluateAndEmbed() {
        std::filesystem::remove_all(writeToySentEval(m_scratch) / "MR");
        const Outcome alone =
            run("evaluate --embedder s3e:k=3 --data downstream --task sts12,mr,SICK-R --vectors words.txt --json");
        QCOMPARE(alone.status, 0);
        QVERIFY(alone.errors.contains("mr is left out: there is no folder downstream/MR"));
        QCOMPARE(alone.json.toArray().size(), 2);
        QCOMPARE(alone.json[1]["task"].toString(), "sickr");
        QCOMPARE_GT(alone.json[0]["score"].toDouble(), 20);

        run("import e rows.json");
        run("run e --embedder mean,s3e:k=3 --extraction sentence --vectors words.txt");
        QCOMPARE(run("evaluate e --embedder mean,s3e:k=3 --data downstream --task sts12 --json").json[1]["score"],
                 alone.json[0]["score"]);
        QCOMPARE(run("evaluate e --out t.tex --json").json.toArray().size(), 2);
        QVERIFY(readBytes(m_scratch / "t.tex").find("S3E (k=3) & words & 30 & ") != std::string::npos);
        for (const auto& [arguments, text] : {std::pair("pairs --embedder s3e", "S3E (k=3) on STS12"),
                                              {"benchmarks", ">Mean<"},
                                              {"groups", ">3: "},
                                              {"workings --text \"w1 <b>\"", ">&lt;<"}}) {
            QCOMPARE(run(QString("figure e %1 --out f.svg").arg(arguments)).status, 0);
            QVERIFY2(readBytes(m_scratch / "f.svg").find(text) != std::string::npos, arguments);
        }
        run("figure e groups --out f.csv");
        QVERIFY(QString::fromStdString(readBytes(m_scratch / "f.csv"))
                    .contains(QRegularExpression("\n1,group [1-3],verb2,")));
        const QJsonValue embedded = run("embed e --space s3e/sentence --text w1 --text \"[verb2, w1]\" --json").json[1];
        QVERIFY(embedded["vector"].toArray().size() == 30 && embedded["words"][1]["token"] == "verb2");
        QCOMPARE(run("delete e --benchmarks s3e").status, 0);
        QCOMPARE(run("evaluate e --json").json.toArray().size(), 1);
    }

    void failures_data() {
        QTest::addColumn<int>("status");
        QTest::addColumn<QString>("cause");
        m_scratch.write("broken.json", toyRows(1) + "{");
        m_scratch.write("empty.json", "");
        m_scratch.write("foreign.txt", "x 1 2\ny 3 4\n");
        QTest::newRow("import new.phrasescope rows.json broken.json") << 1 << "broken.json, line 2";
        QTest::newRow("import new.phrasescope empty.json") << 1 << "empty.json: there are no rows";
        QTest::newRow("info rows.json") << 1 << "rows.json: this is not a Phrasescope project";
        QTest::newRow("info new.phrasescope") << 1 << "No such file";
        QTest::newRow("graph p.phrasescope --space gem/span") << 1 << "there is no space";
        QTest::newRow("run p.phrasescope --embedder gem --extraction span --vectors foreign.txt")
            << 1 << "know none of the words";
        QTest::newRow("p.phrasescope") << 1 << "demo";
        QTest::newRow("import new.phrasescope") << 2 << "no file to import";
        QTest::newRow("import new.phrasescope rows.json --k 3") << 2 << "--sentence-vectors";
        QTest::newRow("delete p.phrasescope") << 2 << "name what to delete";
        QTest::newRow("export p.phrasescope --what clusters --out c.csv") << 2 << "--space";
        QTest::newRow("evaluate --embedder mean --data nowhere") << 1 << "there is no folder nowhere/STS/STS12-en-test";
        QTest::newRow("evaluate new.phrasescope --embedder mean --data nowhere") << 1 << "there is no folder";
        QTest::newRow("evaluate --embedder mean --data . --task sts99") << 2 << "unknown task";
        QTest::newRow("evaluate --embedder mean") << 2 << "give tasks";
        QTest::newRow("inform") << 2 << "neither a command nor a project";
        QTest::newRow("run p.phrasescope --embedder magic --extraction span") << 2 << "unknown embedder";
        QTest::newRow("run p.phrasescope --embedder mean --extraction span --starts 0") << 2 << "starts";
        QTest::newRow("graph p.phrasescope --space mean/span --quantile 1.67") << 2 << "fraction";
        QTest::newRow("graph p.phrasescope --space mean/span --quantile 0.1 --threshold 1") << 2 << "excludes";
        QTest::newRow("figure p.phrasescope map --out m.bmp") << 2 << ".pdf or .svg or .png";
        QTest::newRow("graph p.phrasescope --space mean/span --edges p.phrasescope") << 2 << ".csv";
    }

    void failures() {
        QFETCH(const QString, cause);
        const Outcome outcome = run(QTest::currentDataTag());
        QTEST(outcome.status, "status");
        QVERIFY2(outcome.errors.contains(cause), qPrintable(outcome.errors));
        QVERIFY(!std::filesystem::exists(m_scratch / "new.phrasescope"));
    }

    void aKilledStudyGoesOn() {
        m_scratch.write("many.json", toyRows(3000));
        const QString study = "run %1 --embedder mean,gem --extraction spanBA1..8 --vectors words.txt --json";
        run("import killed many.json");
        run("import whole many.json");
        QProcess process;
        startProgram(process, m_scratch, study.arg("killed"));
        process.setReadChannel(QProcess::StandardError);
        QByteArray errors;
        while (!errors.contains("(4 of 16)") && process.waitForReadyRead(600'000)) {
            errors += process.readAll();
        }
        process.kill();
        process.waitForFinished();
        QCOMPARE_GE(run("results killed --json").json.toArray().size(), 3);
        const Outcome resumed = run(study.arg("killed"));
        QVERIFY(!resumed.errors.contains("of 16)"));
        QCOMPARE(resumed.json.toArray().size(), 16);
        QCOMPARE(resumed.output, run(study.arg("whole")).output);
    }

    void importSkipsKeepsAndChoosesASheet() {
        m_scratch.write("faulty.csv", "text,label\na,NA\nb,c,EU\nd,EU\n");
        QCOMPARE(run("import faulty faulty.csv").status, 1);
        const QJsonValue imported = run("import faulty faulty.csv --skip-faulty --keep-label NA --json").json;
        QCOMPARE(imported["labelled_rows"].toInt(), 2);
        QCOMPARE(imported["skipped"].toArray().size(), 1);
        QVERIFY(imported["skipped"][0].toString().startsWith("faulty.csv, line 3: the record has 3 fields"));

        m_scratch.write("book.xlsx", readBytes(TABLES "/openpyxl.xlsx"));
        QCOMPARE(run("import book book.xlsx --json").json["sheet"].toString(), "Notes & more");
        QVERIFY(run("import book book.xlsx --sheet Empty").errors.contains("the sheet is empty"));
    }

    void aZipsMembersKeepTheirNames() {
        const std::string make =
            "import zipfile; z = zipfile.ZipFile('" + (m_scratch / "a.zip").string() +
            "', 'w'); z.writestr('données.csv', 'text,label\\nun mot,a\\n'); z.writestr('b.txt', 'x'); z.close()";
        QCOMPARE(QProcess::execute("python3", {"-c", QString::fromStdString(make)}), 0);
        QCOMPARE(run("import zipped a.zip/données.csv --json").json["labelled_rows"].toInt(), 1);
    }

    void scoresSayThatTheyAreOfAllRows() {
        QVERIFY(
            run("export p.phrasescope --what scores --rows 1 --out s.csv").errors.contains("all of a space's rows"));
    }

    void demoWritesTheSample() {
        const Outcome demo = run("demo \"a folder\" --json");
        QCOMPARE(demo.json["spaces"].toArray().size(), 126);
        QVERIFY(demo.errors.contains("learned from the text"));
        for (const std::string file : {"sample.phrasescope", "map.pdf", "sweep.svg", "bars.png", "hubs.pdf"}) {
            QCOMPARE_GT(std::filesystem::file_size(m_scratch / ("a folder/" + file)), 5000U);
        }
    }
};

QTEST_GUILESS_MAIN(CommandLineTest)
#include "command_line_test.moc"
