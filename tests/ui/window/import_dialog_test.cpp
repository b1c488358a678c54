#include "tests/ui/window/driver.h"
#include "ui/widgets/rows_view.h"

#include <QLabel>
#include <QPlainTextEdit>

using namespace phrasescope;

class ImportDialogTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void faultyRecordsAreSkippedAndAMarkIsKept() {
        const Driver driver;
        driver.chooseForImport(driver.scratch.write("a.csv", "text,label\na,EU\nb\nc,NA\n"));
        QVERIFY(driver.find<QLabel>("message").text().contains("the only faulty record; “Skip faulty records”"));
        QVERIFY(!driver.find<QAbstractButton>("import").isEnabled());
        driver.click("skip-faulty-records");
        driver.settle();
        const auto& report = driver.find<QPlainTextEdit>("report");
        QVERIFY(report.toPlainText().startsWith("2 rows, 1 labelled"));
        QVERIFY(report.toPlainText().contains("left out: 1\na.csv, line 3: the record has 1 field"));
        driver.choose("keep-as-a-class", "NA");
        driver.settle();
        QVERIFY(report.toPlainText().startsWith("2 rows, 2 labelled"));
    }

    static void whatWasSkippedCanBeReadAfterTheImport() {
        const Driver driver;
        driver.chooseForImport(driver.scratch.write(
            "a.csv", "said,theme\nthe cat sat,x\n<b>\nc\nd\ne\na dog ran,y\nit rains now,x\nwe all sing,y\n"));
        driver.click("skip-faulty-records");
        driver.settle();
        driver.click("import");
        driver.giveFile(driver.scratch / "p.phrasescope");
        driver.settle();
        driver.clickTab("map");
        const auto& summary = driver.find<QLabel>("dataset-summary");
        QVERIFY2(summary.text().contains("The import skipped 4 faulty records"), qPrintable(summary.text()));
        QVERIFY(summary.toolTip().contains("a.csv, line 3") && summary.toolTip().contains("&lt;b&gt;"));
        driver.click("show-all-notes");
        const QString notes = driver.find<QPlainTextEdit>("notes").toPlainText();
        QVERIFY2(notes.contains("line 3") && notes.contains("line 6"), qPrintable(notes));
        QVERIFY2(notes.contains("“Label”") && !notes.contains("--"), qPrintable(notes));
    }

    static void aChosenFileBringsItsVectors() {
        const Driver driver;
        driver.chooseForImport(driver.scratch.write(
            "both.csv", "text,label,embedding\none,a,[0 0]\ntwo,a,[0 1]\nthree,b,[5 0]\nfour,b,[5 1]\n"));
        driver.click("import");
        driver.giveFile(driver.scratch / "p.phrasescope");
        driver.settle();
        const std::vector<Space>& spaces = driver.state().workspace.contents().spaces;
        QCOMPARE(spaces.size(), 1U);
        QCOMPARE(spaces[0].name(), "embedding/sentence");
    }

    static void aNameThatIsTakenLeavesTheDialogOpen() {
        const Driver driver;
        driver.setUpStudy(toyRows(30));
        driver.click("Cancel");
        driver.chooseForImport(driver.scratch.write("other.csv", "said,kind,desk\nthe cat sat,x,a\na dog ran,y,b\n"));
        driver.choose("label", "desk");
        driver.settle();
        QTest::keyClicks(&driver.find<QLineEdit>("name"), "toy");
        driver.click("import");
        QVERIFY(driver.find<QLabel>("destination").text().contains("already called “toy”"));
        QTest::keyClicks(&driver.find<QLineEdit>("name"), "second");
        driver.click("import");
        driver.settle();
        const Workspace::Contents& contents = driver.state().workspace.contents();
        QCOMPARE(contents.dataset.name, "second");
        QCOMPARE(contents.rows->labels, (std::vector<std::string>{"a", "b"}));
    }

    static void aSheetIsChosen() {
        const Driver driver;
        driver.chooseForImport(TABLES "/openpyxl.xlsx");
        QCOMPARE(driver.find<QComboBox>("sheet").currentText(), "Notes & more");
        driver.choose("sheet", "Figures");
        driver.settle();
        QVERIFY(driver.find<QLabel>("message").text().contains("no column seems to hold the text"));
        driver.choose("sheet", "Lists");
        driver.settle();
        QCOMPARE(driver.find<RowsView>("preview").model()->rowCount(), 1);
    }
};

int main(int argc, char** argv) {
    return runWindowTest<ImportDialogTest>(argc, argv);
}

#include "import_dialog_test.moc"
