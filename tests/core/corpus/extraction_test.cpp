#include "core/corpus/text_set.h"
#include "tests/support/fixtures.h"

using namespace phrasescope;

namespace {

QString excerptOf(const Row& row, const TextOptions& options) {
    const auto [located, excerpt] = extractRow(row, options);
    return excerpt.outcome == Excerpt::Outcome::Kept ? QString::fromStdString(excerpt.text(located.text)) : "(dropped)";
}

} // namespace

class ExtractionTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void workedExamples_data() {
        for (const char* column : {"text", "head", "tail", "extraction", "byDefault", "byPaper"}) {
            QTest::addColumn<QString>(column);
        }
        const auto add = [](const char* name, const QStringList& cells) {
            QTestData& row = QTest::newRow(name);
            for (const QString& cell : cells) {
                row << cell;
            }
        };
        const QString chess =
            "Few agreed with what Bobby Fischer , the visitor , said at a conference in Reykjavik , Iceland .";
        const QString paris = "Paris is big , but Ann Lee left Rome for Paris last May .";
        add("span", {chess, "Iceland", "Reykjavik", "span", "Reykjavik , Iceland", "Reykjavik, Iceland"});
        add("between",
            {chess, "Iceland", "Bobby Fischer", "between", ", the visitor , said at a conference in Reykjavik ,",
             ", the visitor, said at a conference in Reykjavik,"});
        add("mentions",
            {chess, "Iceland", "Bobby Fischer", "mentions", "Bobby Fischer Iceland", "Bobby Fischer Iceland"});
        add("before", {chess, "Iceland", "Bobby Fischer", "before", "Few agreed with what", "Few agreed with what"});
        add("after", {paris, "Ann Lee", "Rome", "after", "for Paris last May .", "for Paris last May."});
        add("nothing between", {paris, "Ann", "Lee", "between", "", ""});
        add("no part without mentions",
            {"Ann moved to Yorkshire .", "Ann", "Rome", "before", "(dropped)", "(dropped)"});
        add("clipped", {chess, "Iceland", "Reykjavik", "spanBA2", "conference in Reykjavik , Iceland .",
                        "conference in Reykjavik, Iceland ."});
        add("windows meet", {chess, "Iceland", "Reykjavik", "surroundings1", "in Reykjavik , Iceland .", "(dropped)"});
        add("one word", {chess, "Bobby Fischer", "Iceland", "surroundings1", "what Bobby Fischer , , Iceland .",
                         "what Bobby Fischer, Reykjavik, Iceland ."});
        add("two words",
            {chess, "Bobby Fischer", "Iceland", "surroundings2", "with what Bobby Fischer , the Reykjavik , Iceland .",
             "with what Bobby Fischer, the in Reykjavik, Iceland ."});
        add("closest starts", {paris, "Paris", "Ann Lee", "spanBA1", "Paris is big , but Ann Lee left",
                               "Paris is big, but Ann Lee left"});
        add("cut mention",
            {paris, "Paris", "Ann Lee", "surroundings1", "Paris is but Ann Lee left", "Paris is Ann Lee left"});
        add("nested", {"New York City lies in New York .", "New York", "New York City", "surroundings1",
                       "New York City lies in New York .", "New York New York ."});
        add("inside a word", {"Ann moved to Yorkshire .", "Ann", "York", "span", "(dropped)", ""});
        add("only overlapping",
            {"We saw New York City today", "New York City", "York", "span", "New York City", "New York"});
        add("accent in text",
            {"Él left Cancún for Perú .", "Cancun", "Peru", "span", "Cancún for Perú", "Cancun for Peru"});
        add("accent in mention", {"He left Cancun for Lima .", "Cancún", "Lima", "span", "Cancun for Lima", ""});
        add("final period", {"Ann of Acme Inc. spoke", "Ann", "Acme Inc.", "span", "Ann of Acme Inc.", ""});
        add("period as wildcard", {"Ann of Stx Louis", "Ann", "St. Louis", "span", "(dropped)", "Ann of Stx Louis"});
        add("blank mention", {"Ann spoke", "Ann", "", "span", "(dropped)", ""});
        add("quotes", {"'' Go , '' said Ann 's son", "Ann", "son", "sentence", "'' Go , '' said Ann 's son",
                       "\"Go, \"said Ann's son"});
    }

    static void workedExamples() {
        QFETCH(const QString, text);
        QFETCH(const QString, head);
        QFETCH(const QString, tail);
        QFETCH(const QString, extraction);
        const Row row{text.toStdString(), head.toStdString(), tail.toStdString(), "label"};
        const Extraction which = Extraction::parse(extraction.toStdString());
        QTEST(excerptOf(row, {which, Profile::Default}), "byDefault");
        QTEST(excerptOf(row, {which, Profile::Paper}), "byPaper");
    }

    static void listsOfExtractions() {
        QCOMPARE(parseExtractions("all", Profile::Default).size(), 42U);
        QCOMPARE(parseExtractions("all", Profile::Paper).size(), 26U);
        const auto some = parseExtractions("span, spanBA2..4,span", Profile::Default);
        QCOMPARE(some.size(), 4U);
        QCOMPARE(some.back().name(), "spanBA4");
        for (const char* bad : {"", "spanBA0", "spanBA", "span..3", "spanBA5..2", "surroundings99999999999"}) {
            QVERIFY_THROWS_EXCEPTION(UsageError, parseExtractions(bad, Profile::Default));
        }
    }

    static void masksBothMentions() {
        QCOMPARE(excerptOf({"So Ann Lee left Rome today", "Rome", "Ann Lee", "x"},
                           {.extraction = kSentence, .maskMentions = true}),
                 "So entity left entity today");
        QCOMPARE(excerptOf({"In New York City now", "York", "New York City", "x"},
                           {.extraction = kSentence, .maskMentions = true}),
                 "In entity now");
        QCOMPARE(excerptOf({"Ann left", "Ann", "Rome", "x"}, {.extraction = kSentence, .maskMentions = true}),
                 "(dropped)");
    }

    static void countsAndExplainsDroppedRows() {
        const Dataset dataset({{"A x B", "A", "B", "p"},
                               {"A y B", "A", "B", "None"},
                               {"so A x B", "A", "B", "q"},
                               {"A x B too", "A", "B", "q"},
                               {"A z", "A", "B", "p"},
                               {"A z B", "A", "B", "p"}});
        const TextSet all = extractTexts(dataset, {.extraction = kSpan});
        QCOMPARE(all.rowSet.rows, (std::vector{0, 2, 3, 5}));
        QCOMPARE(all.weights, (std::vector{3.0, 1.0}));
        QCOMPARE(all.rowSet.dropped.explanations().at(0), "1 row dropped: a mention is not in the text");
        QCOMPARE(extractTexts(dataset, {.extraction = kSpan, .unlabelled = true}).rowSet.rows.size(), 5U);

        const RowSet distinct = extractTexts(dataset, {.extraction = kSpan, .distinct = true}).rowSet;
        QCOMPARE(distinct.rows, (std::vector{0, 5}));
        QCOMPARE(distinct.labels, (std::vector{1, 0}));
        QCOMPARE(distinct.dropped.repeated, 2);
    }

    static void samplesEachLabelInProportion() {
        std::vector<Row> rows(100, {"A x B", "A", "B", "common"});
        rows.resize(125, {"A y B", "A", "B", "rare"});
        const Dataset dataset(rows);
        const RowSet sample = extractTexts(dataset, {.extraction = kSpan, .sample = 21}).rowSet;
        QCOMPARE(sample.rows.size(), 21U);
        QCOMPARE(std::ranges::count(sample.labels, 1), 4);
        QCOMPARE(extractTexts(dataset, {.extraction = kSentence, .sample = 21}).rowSet.rows, sample.rows);
        QVERIFY(extractTexts(dataset, {.extraction = kSpan, .sample = 21, .seed = 1}).rowSet.rows != sample.rows);
    }

    static void shortLabelsStayDistinct() {
        QCOMPARE(shortLabels({"/a/b/capital", "/a/c/capital", "/a/b/contains", "and/or"}),
                 (std::vector<std::string>{"b/capital", "c/capital", "contains", "and/or"}));
    }
};

QTEST_APPLESS_MAIN(ExtractionTest)
#include "extraction_test.moc"
