#include "core/formats/cotype.h"
#include "core/formats/csv.h"
#include "core/formats/glove.h"
#include "core/formats/npy.h"
#include "tests/support/fixtures.h"

#include <zlib.h>

#include <sstream>

using namespace phrasescope;

namespace {

std::vector<Row> rowsOf(const std::string& text) {
    LineReader lines("rows.json", text);
    return readCoType(lines);
}

std::vector<Row> rowsOfFile(const std::filesystem::path& path) {
    LineReader lines(path);
    return readCoType(lines);
}

WordTable tableOf(const std::string& text, const Vocabulary& wanted = {}, Index commonest = 100) {
    LineReader lines("words.txt", text);
    return readGloVe(lines, wanted, commonest);
}

/// With double quotes for single ones. Raw strings would do, but moc cannot read them.
std::string json(std::string text) {
    std::ranges::replace(text, '\'', '"');
    return text;
}

} // namespace

class TextFormatsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void readsARowForEachRelation() {
        const auto rows = rowsOf(json("{'sentId': '7', 'sentText': '\\'Ann left Rome .\\'\\r\\n', 'relationMentions': ["
                                      "{'em1Text': 'Ann', 'em2Text': 'Rome', 'label': 'lived'}, {'em1Text': 'Rome', "
                                      "'em2Text': 'Ann', 'label': null}]}"));
        QCOMPARE(rows.size(), 2U);
        QVERIFY((rows[0] == Row{"Ann left Rome .", "Ann", "Rome", "lived", "\"Ann left Rome .\"\r\n"}));
        QVERIFY(meansUnlabelled(rows[1].label));
    }

    static void readsFilesAsPeopleSaveThem() {
        const Scratch scratch;
        const std::string clean = toyRows(6000); // more than one of the reader's blocks
        const std::vector<Row> expected = rowsOf(clean);
        QCOMPARE(expected.size(), 6000U);
        const std::string saved =
            "\xEF\xBB\xBF" + QString::fromStdString(clean).replace("\n", "\r\n \r\n").trimmed().toStdString();
        QVERIFY(rowsOfFile(scratch.write("windows.json", saved)) == expected);

        gzFile packed = gzopen((scratch / "packed").c_str(), "wb");
        gzwrite(packed, clean.data(), clean.size());
        gzclose(packed);
        QVERIFY(rowsOfFile(scratch / "packed") == expected);
        VERIFY_ERROR(rowsOfFile(scratch.write("cut.gz", readBytes(scratch / "packed").substr(0, 5000))),
                     "cut.gz: the gzip data is cut short");
        VERIFY_ERROR(rowsOfFile(scratch / "absent.json"), "absent.json: No such file");
        VERIFY_ERROR(rowsOfFile(scratch / ""), "folder");
    }

    static void namesTheBrokenLine() {
        const std::string good = coTypeLine("A x B", "A", "B", "p") + '\n';
        VERIFY_ERROR(rowsOf(good + json("{'sentText': 'cut")), "rows.json, line 3: not valid JSON: column");
        VERIFY_ERROR(rowsOf(good + json("{'a': 1e999}")), "line 3: not valid JSON: number overflow");
        VERIFY_ERROR(rowsOf(good + "[1]"), "line 3: expected one JSON object");
        VERIFY_ERROR(rowsOf(json("{'text': 'x'}")), json("line 1: the record has no 'sentText'"));
        VERIFY_ERROR(rowsOf(json("{'sentText': 5}")), json("'sentText' must be a string, not number"));
        VERIFY_ERROR(rowsOf(json("{'sentText': 'x', 'relationMentions': [{'em1Text': 'x'}]}")),
                     json("relation mention 1 has no 'em2Text'"));
        VERIFY_ERROR(rowsOf(coTypeLine("caf\xE9", "A", "B", "p")), "UTF-8");
        VERIFY_ERROR(rowsOf(std::string("{\0\"\0", 4)), "not UTF-8");
        VERIFY_ERROR(rowsOf(std::string(100'000, '[')), "nested deeper");
        VERIFY_ERROR(rowsOf(coTypeLine(std::string(kMaxTextBytes + 1, 'a'), "A", "B", "p")), "longer than the limit");
    }

    static void keepsOnlyTheWordsWanted() {
        const WordTable table =
            tableOf("the 1 2\nrare 3 4\n. . . 5e-1 -6 \r\nRome \t7.5  8\nthe 3 2\n", {"Rome", ". . .", "the"}, 1);
        QCOMPARE(table.size(), 3);
        QCOMPARE(table.find("rare"), WordTable::kUnknown);
        QCOMPARE(table.vector(table.find("The"))[0], 1.0F);
        QCOMPARE(table.vector(table.find(". . ."))[0], 0.5F);
        QCOMPARE(table.mean(), (std::vector{3.0F, 2.0F}));
        QCOMPARE(tableOf("2 3\na 1 2 3\nb 4 5 6").dimensions(), 3);
    }

    static void namesTheBrokenVector() {
        VERIFY_ERROR(tableOf(""), "words.txt: the file is empty");
        VERIFY_ERROR(tableOf("a 1 2\nb 1"), "words.txt, line 2: expected a word and 2 numbers");
        VERIFY_ERROR(tableOf("a 1 2\nb 1 2 3"), "line 2: expected a word and 2 numbers");
        VERIFY_ERROR(tableOf("a 0,5 2"), "line 1: '0,5' is not a number");
        VERIFY_ERROR(tableOf("a 1 2\nb nan 2"), "line 2: 'nan'");
        VERIFY_ERROR(tableOf("a 1 2\nb 1e30 2"), "line 2: '1e30'");
        VERIFY_ERROR(tableOf("9 2\na 1 2"), "announces 9 words, but the file has 1");
    }

    static void writesNpyAndCsv() {
        const std::vector values{1.0F, -2.0F};
        std::ostringstream out;
        writeNpy(out, 3, 2, [&](Index) { return values.data(); });
        QCOMPARE(out.str().size(), 128U + 24U);
        QVERIFY(out.str().starts_with(std::string("\x93NUMPY\1\0v\0", 10) +
                                      "{'descr': '<f4', 'fortran_order': False, 'shape': (3, 2), }"));
        QCOMPARE(out.str().substr(127, 5), std::string("\n\0\0\x80\x3F", 5));
        QCOMPARE(csvField("plain"), "plain");
        QCOMPARE(csvField(json("a, 'b'")), json("'a, ''b'''"));
        QCOMPARE(csvField("=1+1"), "'=1+1");
    }
};

QTEST_APPLESS_MAIN(TextFormatsTest)
#include "text_formats_test.moc"
