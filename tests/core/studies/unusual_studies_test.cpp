#include "core/base/format.h"
#include "core/base/random.h"
#include "core/embed/dimension_limits.h"
#include "core/store/upkeep.h"
#include "core/studies/cluster_warning.h"
#include "core/studies/edits.h"
#include "tests/support/toy_project.h"

#include <numeric>

using namespace phrasescope;

namespace {

/// Rows about music and about travel, in Chinese.
std::string chineseRows() {
    std::string lines;
    for (const char* who : {"老师", "学生", "医生", "朋友"}) {
        lines += coTypeLine(formatted("昨天{}喜欢音乐和钢琴。", who), who, "音乐", "music");
        lines += coTypeLine(formatted("昨天{}乘坐飞机和火车。", who), who, "飞机", "travel");
    }
    return lines;
}

constexpr const char* kChineseVectors = "喜欢 1 0\n音乐 1 0\n钢琴 1 0\n乘坐 0 1\n飞机 0 1\n火车 0 1\n老师 0.1 0.1\n";

std::string rowsWithIds(int count) {
    std::string lines;
    for (int row = 0; row < count; ++row) {
        lines += coTypeLine(formatted("Name1 w{} Name21", row), "Name1", "Name21", formatted("id{}", row));
    }
    return lines;
}

std::int64_t countOf(const Project& project, const std::string& table) {
    const Transaction transaction(project, Transaction::Mode::Read);
    Statement found = project.query(("SELECT count(*) FROM " + table).c_str());
    return found.next() ? found.integer(0) : -1;
}

} // namespace

class UnusualStudiesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void textWithoutSpacesIsScored() {
        for (const bool learned : {true, false}) {
            ToyProject toy(chineseRows());
            toy.vectors = learned ? std::filesystem::path() : toy.scratch.write("zh.txt", kChineseVectors);
            const std::vector<Space> spaces = toy.run("mean,mean:tokenizer=alpha", "sentence,span,surroundings1");
            QCOMPARE(spaces.size(), 6U);
            for (const Space& space : spaces) {
                QVERIFY2(space.usable(), space.name().c_str());
                if (learned) {
                    QCOMPARE(space.result.scores.at("known_words"), 1.0);
                } else {
                    QCOMPARE(space.result.scores.at("homogeneity"), 1.0);
                }
            }
        }
    }

    static void anUpgradeMarksWhatCameFromUncutText() {
        for (const bool chinese : {true, false}) {
            ToyProject toy(chinese ? chineseRows()
                                   : toyRows(30) + coTypeLine("Name1 喜欢 Name21", "Name1", "Name21", "x"));
            runStudy(toy.pipeline, toy.dataset(),
                     {parseMethods("mean,random"), parseExtractions("span,spanBA1", Profile::Default)});
            if (chinese) {
                toy.vectors = toy.scratch.write("zh.txt", kChineseVectors);
            }
            toy.run("mean", "span");
            Database(toy.pipeline.project().path(), false)
                .execute(
                    "DELETE FROM words WHERE word IN ('喜欢', '音乐', '钢琴', '乘坐', '飞机', '火车'); PRAGMA "
                    "user_version = 5;"
                    "DROP INDEX spaces_by_revision; DROP INDEX spaces_by_row_set; DROP INDEX spaces_by_projection;"
                    "DROP INDEX spaces_by_clustering; ALTER TABLE spaces DROP COLUMN network_memory;"
                    "DROP TABLE edit_parts; DROP TABLE topics; DROP TABLE topic_steps;"
                    "DROP TABLE batches; ALTER TABLE edits DROP COLUMN verdict; DROP INDEX cached_vectors_by_method;"
                    "ALTER TABLE cached_vectors DROP COLUMN method; ALTER TABLE cached_vectors DROP COLUMN digests");

            Pipeline upgraded(toy.pipeline.project().path());
            const std::vector<Space> kept = listSpaces(upgraded.project(), toy.dataset());
            QCOMPARE(kept.size(), 5U);
            int marked = 0;
            for (const Space& old : kept) {
                if (!old.result.notes.empty() && old.result.notes.back().starts_with("an earlier release")) {
                    deleteSpaceRecord(upgraded.project(), toy.dataset(), old.keys.space);
                    ++marked;
                }
            }
            QCOMPARE(marked, chinese ? 4 : 0);
            QCOMPARE(countOf(upgraded.project(), "word_tables"), chinese ? 1 : 2);
            const Space space = runStudy(upgraded, toy.dataset(), {parseMethods("mean"), {kSpan}}).at(0);
            QCOMPARE(space.wordsName, chinese ? "zh" : "words");
            QVERIFY(!chinese || space.result.score("homogeneity") == 1.0);
        }
    }

    static void idsTakenForLabelsBringAWarningBeforeAnyWork() {
        ToyProject toy(rowsWithIds(1200));
        std::stop_source stop;
        std::string note;
        const auto stopAtNote = [&](const std::string& message) {
            note = message;
            stop.request_stop();
        };
        QVERIFY_THROWS_EXCEPTION(Cancelled, runStudy(toy.pipeline, toy.dataset(), toy.study("mean", "span"),
                                                     Progress({{}, {}, stopAtNote}, stop.get_token())));
        QVERIFY2(note.starts_with("1,200 rows have 1,200 different labels, so k-means"), note.c_str());
        QVERIFY(listWordTables(toy.pipeline.project()).empty());

        const auto warning = [&](const char* methods) {
            return clusterCountWarning(toy.pipeline, toy.study(methods, "span").recipes(toy.dataset()));
        };
        QCOMPARE(warning("mean:clusters=5,dct:sample=100"), "");
        QCOMPARE(warning("mean:clusters=5,dct"), note);
        Edit merge{Edit::Kind::Relabel, std::vector<int>(300), "one"};
        std::iota(merge.rows.begin(), merge.rows.end(), 0);
        makeEdit(toy.pipeline, toy.dataset(), merge);
        QCOMPARE(warning("mean"), "");
    }

    static void manyTextsCannotHaveVeryLongVectors() {
        ToyProject toy(rowsWithIds(8193));
        VERIFY_ERROR(toy.run("s3e:k=170:clusters=2", "span"),
                     "14,559 dimensions, and the limit is 8,192 for more than 8,192 texts");
        VERIFY_ERROR(toy.run("vlawe:k=342:clusters=2", "span"), "8,208 dimensions, and the limit is 8,192");
        QCOMPARE(errorOf([] { requireDimensionsWithinLimit(1'000'000, 8192); }), "(no error)");
        QCOMPARE(ToyProject(toyRows(60)).run("s3e:k=170", "span").at(0).result.dimensions, 14'559);
    }

    static void longWordVectorsServeEveryFittedMethod() {
        ToyProject toy(chineseRows());
        Random random(0);
        std::string table;
        for (const char* word :
             {"喜欢", "音乐", "钢琴", "乘坐", "飞机", "火车", "老师", "学生", "医生", "朋友", "昨天", "和"}) {
            table += word;
            for (int i = 0; i < 8192; ++i) {
                table += formatted(" {:.3f}", random.normal());
            }
            table += '\n';
        }
        toy.vectors = toy.scratch.write("long.txt", table);
        for (const Space& space : toy.run("gem:k=1:h=1,s3e:k=2,sif", "sentence")) {
            QVERIFY2(space.usable() && space.result.dimensions >= 8192, space.name().c_str());
        }
    }

    static void rescoringKeepsNetworksAndLeavesNothingBehind() {
        ToyProject toy(toyRows(60));
        Study study = toy.study("mean,mean:seed=1,sif", "sentence,span");
        study.networks = true;
        runStudy(toy.pipeline, toy.dataset(), study);
        for (const Edit& edit : {Edit{Edit::Kind::Relabel, {0}, "/toy/relation1"}, Edit{Edit::Kind::Exclude, {1}}}) {
            makeEdit(toy.pipeline, toy.dataset(), edit);
            updateSpaces(toy.pipeline, toy.dataset());
            QCOMPARE(toy.spaces().size(), 6U);
            for (const Space& space : toy.spaces()) {
                QVERIFY(!space.outdated && space.result.score("graph_density"));
                QCOMPARE(std::ssize(loadSpace(toy.pipeline.project(), space).projection.x), space.result.rows);
            }
            for (const auto& [table, count] : {std::pair("row_sets", 2),
                                               {"projections", 4},
                                               {"clusterings", 6},
                                               {"fits", 2},
                                               {"graphs WHERE projection NOT IN (SELECT key FROM projections)", 0}}) {
                QCOMPARE(countOf(toy.pipeline.project(), table), count);
            }
        }
    }
};

QTEST_APPLESS_MAIN(UnusualStudiesTest)
#include "unusual_studies_test.moc"
