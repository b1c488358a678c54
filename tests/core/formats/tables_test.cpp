#include "core/base/format.h"
#include "core/corpus/dataset_report.h"
#include "core/formats/io/limits.h"
#include "tests/support/json.h"
#include "tests/support/read_dataset.h"

using namespace phrasescope;

namespace {

/// Four lines, in which $T is a text, $L its label, $N the line's number from 0, and $2 half of that, rounded down.
std::string lines(const std::string& pattern) {
    const QStringList texts{"The cat sleeps", "Prices rose again", "A dog barks", "Shares fell"};
    QString all;
    for (int i = 0; i < 4; ++i) {
        all += QString::fromStdString(pattern + '\n')
                   .replace("$T", texts[i])
                   .replace("$L", i % 2 == 0 ? "pets" : "money")
                   .replace("$N", QString::number(i))
                   .replace("$2", QString::number(i / 2));
    }
    return all.toStdString();
}

constexpr const char* kLabelled = "The cat sleeps|pets;Prices rose again|money;A dog barks|pets;Shares fell|money;";
constexpr const char* kUnlabelledRows = "The cat sleeps|;Prices rose again|;A dog barks|;Shares fell|;";

std::string fractions(const std::string& separator) {
    return join(std::vector<std::string>(16, "0.25"), separator);
}

} // namespace

class TablesTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void bookkeepingIsNeitherTextNorLabel() {
        for (const std::string& bytes : {
                 "annotator,annotation_id,workerId,created_at,said,theme\n" +
                     lines("u$2@example.org,$2,$2,2025-01-0$2T10:00:00.000000Z,$T,$L"),
                 "link,key,when,part,said,theme\n" +
                     lines("https://example.org/a/long/path/$N,0123456789abcdef0123456789abcde$N,1/1$2/2020 10:00:00 "
                           "AM,train$2,$T,$L"),
                 ",said,theme\n" + lines("$2,$T,$L"),
                 "Unnamed: 0,said,theme\n" + lines("$2,$T,$L"),
                 "said,lang,coarse_label\n" + lines("$T,l$2,$L"),
                 "text,tag,theme\n" + lines("$T,dev$2,$L"),
                 json("{'dev': [['The cat sleeps', 'pets'], ['Prices rose again', 'money']], 'test_hard': [['A dog "
                      "barks', 'pets'], ['Shares fell', 'money']]}"),
             }) {
            QCOMPARE(Read(bytes).rows, kLabelled);
        }
        const Read splits(
            json("{'train': ['The cat sleeps', 'Prices rose again'], 'val': ['A dog barks', 'Shares fell']}"));
        QCOMPARE(splits.rows, kUnlabelledRows);
        VERIFY_WARNING(splits, "no column is taken for the label ('group' holds the names of splits); --label chooses");
        std::string measured = "text,minutes\n";
        for (int row = 0; row < 90; ++row) {
            measured += "The cat sleeps," + std::to_string(row % 30) + ".5\n";
        }
        VERIFY_WARNING(Read(measured), "no column is taken for the label ('minutes'");
        VERIFY_WARNING(Read("said,theme,lang\n" + lines("$T,$L,l$2")), "--label chooses another, such as 'lang'");
        QCOMPARE(Read("text,annotator\n" + lines("$T,$L"), "a.csv", {.mapping = {.label = "annotator"}}).rows,
                 kLabelled);
        QCOMPARE(Read("text,label\na,train\nb,test").rows, "a|train;b|test;");
        QCOMPARE(Read("text,class_id\n" + lines("$T,$2")).dataset.labels.size(), 2U);
    }

    static void aLastRowOfSumsIsPointedOut() {
        const std::string table = "text,label,count\n" + lines("$T,$L,$2");
        const Read summed(table + "Grand Total:,,2\n");
        QCOMPARE(summed.dataset.rows.size(), 5U);
        VERIFY_WARNING(summed, "the last row starts with 'Grand Total:'");
        QCOMPARE(Read(table + "Total recall,films,2\n").warnings, "");
    }

    static void jsonIsNeitherTextNorLabel() {
        const std::string chat = lines(json("{'content': [{'role': 'user', 'says': '$T'}], 'label': '$L'}"));
        VERIFY_ERROR(Read(chat, "a.jsonl"),
                     "no column seems to hold the text ('content' holds JSON), so name one with");
        QCOMPARE(Read(chat, "a.jsonl", {.mapping = {"content.0.says"}}).rows, kLabelled);
        QCOMPARE(Read("said;theme;meta\n" + lines("$T;$L;{'page': $N, 'notes': 'longer than any of the texts'}")).rows,
                 kLabelled);
        const Read spans("text\tlabel\n" + lines("$T\t[{'start': 0, 'end': 3, 'labels': ['$L']}]"));
        QCOMPARE(spans.rows, kUnlabelledRows);
        VERIFY_WARNING(spans, "'label' holds JSON, so it is not taken for the label; --label chooses");
        QCOMPARE(Read("text,label\n[deleted],[0-5]\n[[ a ]] b,{x}").rows, "[deleted]|[0-5];[[ a ]] b|{x};");
    }

    static void vectorsAreNeitherTextNorLabel() {
        for (const std::string& vector :
             {"[" + fractions(", ") + ']', "[ " + fractions("\n ") + ']', fractions(" "), '{' + fractions(",") + '}',
              "tensor([" + fractions(", ") + ", ...])", "array([" + fractions(", ") + "], dtype=float32)"}) {
            const Read read("said,theme,v\n" + lines("$T,$L,\"" + vector + '"'));
            QCOMPARE(read.rows, kLabelled);
            QVERIFY(read.dataset.columns.empty());
            VERIFY_WARNING(read, "'v' holds vectors");
        }
        const Read few(lines(json("{'said': '$T', 'embedding': [0.123456789, 0.98765432$2]}")));
        QCOMPARE(few.rows, kUnlabelledRows);
        QVERIFY(few.dataset.columns.empty());
        QCOMPARE(Read(lines(json("{'tokens': [101, 7592, 2088, 2003, 1037, 3231, 1012, 10$2], 'said': '$T'}"))).rows,
                 kUnlabelledRows);
        QCOMPARE(Read("said,x1,x2\n" + lines("$T,$2,0.$2")).rows, kUnlabelledRows);
        QCOMPARE(Read("text,0,1,2\n" + lines("$T,0.$2,0.$2,0.$2")).rows, kUnlabelledRows);
        QCOMPARE(Read(lines("$T,1$2,0.$2,0.$2")).dataset.labels, (std::vector<std::string>{"10", "11"}));
    }

    static void headersOfPandasAndR() {
        for (const std::string& bytes :
             {"0,1\n" + lines("$T,$L"), "\t0\t1\n" + lines("$2\t$L\t$T"),
              json("'','text','label'\n" + lines("'$N','$T','$L'")), json("'text' 'label'\n" + lines("'$N' '$T' '$L'")),
              json("'text';'label'\n" + lines("'r$N';'$T';'$L'")), "said\ttheme\n" + lines("$N\t$T\t$L")}) {
            QCOMPARE(Read(bytes).rows, kLabelled);
        }
        QCOMPARE(Read("0,1\n" + lines("$T,$L"), "a.csv", {.mapping = {"1", "2"}}).rows, kLabelled);
        QCOMPARE(Read("0\n" + lines("$T")).rows, kUnlabelledRows);
        QCOMPARE(Read(json("'text'\t'label'\n'1'\t'a \\'b\\''\t'x'\n'2'\t'c'\t'y'\n")).rows, "a \"b\"|x;c|y;");
    }

    static void printedListsAreReadAsLists() {
        QCOMPARE(Read("tokens\tlabel\n['It' \"'s\" 'caf\\xe9']\tx\nc(\"a\", \"b\")\ty").rows, "It 's café|x;a b|y;");
        const Read tacred(";relation;token;subj_start;subj_end;obj_start;obj_end\n0;r;['Al' 'met' 'Bo' 'Al'];3;3;1;1");
        QCOMPARE(tacred.reader.reading().options.format, "tacred");
        QCOMPARE(tacred.span(0), "met Bo Al");
        QCOMPARE(Read("token\th\tt\trelation\n['Al', 'x', 'Al', 'Bo']\t{'name': 'Al', 'pos': (0, 1)}\t{'name': 'Bo', "
                      "'pos': array([3, 4], dtype=int32)}\tr")
                     .span(0),
                 "Al x Al Bo");
    }

    static void aStartAloneLocatesAMention() {
        QCOMPARE(Read("sentence,relation,head,head_offset,tail,tail_offset\né b é c,r,é,0,c,6").span(0), "é b é c");
        QCOMPARE(Read("text;e1;e2;e1_start;e2_start\na b a b;a;b;0.0;6.0").span(0), "a b a b");
        VERIFY_WARNING(Read("text,head,head_offset,tail\na b,a,2,b"), "offsets do not fit");
    }

    static void aClassHasOneName() {
        const Scratch scratch;
        const Read numbers({scratch.write("a.tsv", "text\tlabel\na\t-1.0\nb\t2.00\nc\t1.5\n"),
                            scratch.write("b.jsonl", json("{'text': 'd', 'label': -1}"))});
        QCOMPARE(numbers.rows, "a|-1;b|2;c|1.5;d|-1;");
        VERIFY_WARNING(numbers, "'-1.0' and '-1' are the same number");
        QCOMPARE(Read("text,label\na,1.0\nb,1.1\nc,1.10").rows, "a|1.0;b|1.1;c|1.10;");

        for (const std::string& bytes :
             {json("{'text': 'a', 'labels': ['z y', 'x']}\n{'text': 'b', 'labels': ['x', 'z y']}\n{'text': 'c', "
                   "'labels': ['x']}"),
              std::string("text;labels\na;['z y', 'x']\nb;{'x', 'z y'}\nc;['x']"),
              json("text;label\na;{'choices': ['z y', 'x']}\nb;{'choices':['x','z y']}\nc;x")}) {
            const Read read(bytes);
            QCOMPARE(read.rows, "a|x z y;b|x z y;c|x;");
            VERIFY_WARNING(read, "a row has several labels, which together count as one (2 times");
        }
        QCOMPARE(Read("text;labels\na;[0, 1]\nb;[1, 0]").rows, "a|0 1;b|1 0;"); // one-hot
        QCOMPARE(Read("text;labels\na;[7 3]\nb;[3]\nc;[]").rows, "a|3 7;b|3;c|;");
    }

    static void aMissingValueIsNoClassUnlessItIsKept() {
        const std::string bytes = "text,label\na,NaN\nb,#N/A\nc,NA\nd,NA\ne,nan\nf,Nan\n";
        const Read plain(bytes);
        QCOMPARE(plain.dataset.labels, std::vector<std::string>{"Nan"});
        VERIFY_WARNING(plain, "'NA', in 2 rows, is taken to mean no label; --keep-label makes it a class");
        QCOMPARE(plain.reader.reading().missingLabels, (std::set<std::string>{"NaN", "#N/A", "NA", "nan"}));
        const Read kept(bytes, "a.csv", {.keptLabels = {"NA", "nan", "None"}});
        QCOMPARE(kept.dataset.labels, (std::vector<std::string>{"NA (class)", "nan", "Nan"}));
        VERIFY_WARNING(kept, "--keep-label changes nothing: no row has 'None'");
        QCOMPARE(Read("text,head,tail,label\na b,a,b,NA").warnings, "");
    }

    static void classLabelsHaveTheirNames() {
        const Read read({TABLES "/class-labels.parquet"});
        QCOMPARE(read.rows, "a|café;b|it's, \"odd\";c|;");
        QCOMPARE(read.cells(), "sad glad|0|print;glad sad|0|print;|0|print;");
        QCOMPARE(Read({.mapping = {.label = "moods"}}, {TABLES "/class-labels.parquet"}).rows,
                 "a|glad sad;b|glad sad;c|;");
    }

    static void aLeadingClassIsTheLabel() {
        const Read read("+1 good\n-1 bad\n+1 2 thumbs up\n-1  dull\n", "a.txt");
        QCOMPARE(read.rows, "good|+1;bad|-1;2 thumbs up|+1;dull|-1;");
        VERIFY_WARNING(read, "such as '+1', is taken for the label; --format text keeps it");
        QCOMPARE(Read(lines("LOC:$L $T"), "a.label").dataset.labels,
                 (std::vector<std::string>{"LOC:pets", "LOC:money"}));
        QVERIFY(Read(lines("$2 $T"), "a.txt", {"text"}).dataset.labels.empty());
        QVERIFY(Read(lines("$N $T"), "a.txt").dataset.labels.empty());
        QVERIFY(Read(lines("$2 $T") + "No number\n", "a.txt").dataset.labels.empty());
    }

    static void rareKeysShareAColumn() {
        std::string table;
        std::string relations;
        for (int i = 0; i < 2000; ++i) {
            const std::string rare = formatted("{{'k{}': 'v', 'label': ['y', 'x'], ", i);
            table += json(rare + (i < 1000 ? "'text': 'a'}\n" : "'text': 'a', 'late': 1}\n"));
            relations += json(rare + "'token': ['a'], 'subj_start': 0, 'subj_end': 0, 'obj_start': 0, 'obj_end': 0}\n");
        }
        const Read read(table);
        QCOMPARE(read.dataset.columns, (std::vector<std::string>{"other_keys", "late"}));
        QCOMPARE(read.dataset.rows.back().cells, (std::vector<std::string>{"k1999: v", "1"}));
        QCOMPARE(read.dataset.labels, std::vector<std::string>{"x y"});
        VERIFY_WARNING(read, "of 2,003 keys, the 2,000 that few records have");
        QCOMPARE(Read(table, "a", {.mapping = {.label = "k1500"}}).dataset.rowsLabelled("v"), std::vector{1500});
        const Read tacred(relations);
        QCOMPARE(tacred.dataset.columns.size(), kKeyColumns + 1);
        QCOMPARE(tacred.dataset.rows.back().cells.back(), "k1999: v");
    }

    static void tooManyColumnsAreRefused() {
        for (const char* separator : {",", ";", "\t"}) {
            const std::string line = join(std::vector<std::string>(kMaxColumns + 3, "x"), separator) + '\n';
            VERIFY_ERROR(Read(line + line), "line 1: there are more than the limit of 10,000 columns");
        }
    }

    static void idsAsLabelsAreWarnedOf() {
        std::string bytes = "text,label\n";
        for (int i = 0; i < 30; ++i) {
            bytes += formatted("a,{}\n", i);
        }
        QVERIFY(reportOn(Read(bytes).dataset).warnings.at(0).starts_with("there are 30 labels in 30 labelled rows"));
        QVERIFY(reportOn(Read(bytes + bytes).dataset).warnings.empty());
    }
};

QTEST_APPLESS_MAIN(TablesTest)
#include "tables_test.moc"
