#include "core/base/format.h"
#include "core/studies/study_file.h"
#include "tests/ui/window/driver.h"
#include "ui/views/maps/map_view.h"
#include "ui/views/rows/row_table.h"

#include <QAbstractItemModelTester>
#include <QDropEvent>
#include <QLabel>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QSpinBox>
#include <QTextLayout>

using namespace phrasescope;

namespace {

void drop(QWidget& window, const std::filesystem::path& file) {
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(file))});
    const QPointF centre = window.rect().center();
    QDragEnterEvent enter(centre, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(centre, Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(window.windowHandle(), &enter);
    QApplication::sendEvent(window.windowHandle(), &release);
}

/// In Windows-1252, with names that say nothing.
std::string awkwardTable() {
    std::string table = "Satz;Art;Wer;Wen;Quelle\n";
    for (int row = 0; row < 40; ++row) {
        table += formatted("caf\xE9 Name{0} w{1} verb{2} Name21;kind{2};Name{0};Name{3};<b>{4}\n", row % 7, row,
                           row % 3, row == 5 ? 22 : 21, row < 10 ? "web" : "print");
    }
    return table;
}

} // namespace

class OwnDataTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void aDroppedFileIsCorrectedPreviewedAndColoured() {
        const Driver driver;
        drop(*driver.window, driver.scratch.write("table.csv", awkwardTable()));
        driver.settle();
        QVERIFY(driver.find<QLabel>("message").text().contains("table.csv, line 2: the text is not valid UTF-8"));
        QVERIFY(!driver.find<QAbstractButton>("import").isEnabled());
        const auto& preview = *driver.find<RowsView>("preview").model();
        const QAbstractItemModelTester tester(driver.find<RowsView>("preview").model());
        for (const auto& [box, item] :
             {std::pair("encoding", "Windows-1252"), {"label", "Art"}, {"head", "Wer"}, {"tail", "Wen"}}) {
            driver.choose(box, item);
            driver.settle();
        }
        QCOMPARE(preview.index(1, 4).data().toString(), "café Name1 w1 verb1 Name21");
        const auto marks = preview.index(1, 4).data(RowsView::kMarksRole).value<QList<QTextLayout::FormatRange>>();
        QCOMPARE((QList{marks.value(0).start, marks.value(0).length, marks.value(1).start}), (QList{5, 5, 20}));
        QVERIFY(driver.find<QPlainTextEdit>("report").toPlainText().contains("3 labels\n14\tkind0"));
        driver.choose("show", "missing");
        QCOMPARE(preview.rowCount(), 1);
        QCOMPARE(preview.index(0, 0).data().toString(), "5");
        driver.click("check-word-vectors");
        driver.giveFile(driver.scratch.write("words.txt", toyVectors()));
        driver.settle();
        QVERIFY(
            driver.find<QLabel>("coverage").text().endsWith("80.0% of 200 words; the commonest unknown are 'café'"));
        driver.click("import");
        driver.giveFile(driver.scratch / "p.phrasescope");
        driver.settle();
        driver.openRows();
        QCOMPARE(driver.find<RowTable>().model()->index(0, RowsView::FirstOther).data().toString(), "<b>web");

        driver.openOwnStudy();
        driver.click("run");
        driver.settle();
        driver.choose("colour", "column:Quelle");
        driver.settle();
        auto& map = driver.find<MapView>();
        QCOMPARE(map.figure().legend.at(1).text + map.figure().legend.at(1).count, "<b>web10 | 9");
        const auto& legend = driver.find<QAbstractItemView>("legend");
        Driver::rightClick(*legend.viewport(), legend.visualRect(legend.model()->index(0, 0)).center(), "toggle-label");
        driver.click("export-data");
        driver.choose("what", "clusters");
        driver.choose("which-rows", "shown");
        driver.click("accept");
        driver.giveFile(driver.scratch / "web.csv");
        driver.settle();
        QCOMPARE(std::ranges::count(readBytes(driver.scratch / "web.csv"), '\n'), 1 + 9);
    }

    static void aStudyFileUsesItsOwnMemoryBudgetOrElseTheWindows() {
        const Driver driver;
        driver.setUpStudy(toyRows(60));
        driver.click("Cancel");
        driver.state().network.setMemory(77);
        const auto budgetOf = [&](const std::string& embedder, const std::string& memoryLine) {
            driver.clickMenu({"project", "run-a-study-file"});
            driver.giveFile(
                driver.scratch.write(embedder + ".study", "vectors = words.txt\nextraction = span\nnetwork = true\n" +
                                                              memoryLine + "embedder = " + embedder + '\n'));
            driver.settle();
            return findSpace(driver.state().workspace.contents().spaces, embedder + "/span").result.networkMemory;
        };
        QCOMPARE(budgetOf("mean", "memory = 33\n"), 33);
        QCOMPARE(budgetOf("dct", ""), 77);
    }

    static void theDialogsMemoryBudgetReachesTheStudyAndItsFile() {
        const Driver driver;
        driver.setUpStudy(toyRows(60));
        driver.click("network-scores");
        QTest::keyClick(&driver.find<QSpinBox>("memory"), Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&driver.find<QSpinBox>("memory"), "55");
        driver.click("save-as-a-file");
        driver.giveFile(driver.scratch / "saved.study");
        driver.click("run");
        driver.settle();
        QCOMPARE(readStudyFile(driver.scratch / "saved.study").at(0).networkMemory, 55);
        QCOMPARE(driver.state().workspace.contents().spaces.at(0).result.networkMemory, 55);
        QCOMPARE(driver.state().network.options().memory, 55);
    }

    static void anOutsideModelJoinsAndTheProjectIsKept() {
        const Driver driver;
        const Workspace& workspace = driver.state().workspace;
        driver.click("import-dataset");
        drop(*QApplication::activeModalWidget(), driver.scratch.write("lines.txt", "w1 w2\nw3\nw4 w5\nw6\n"));
        driver.settle();
        driver.click("import");
        driver.giveFile(driver.scratch / "p.phrasescope");
        driver.settle();
        driver.clickMenu({"file", "import-sentence-vectors"});
        Driver::type(driver.find<QLineEdit>("models-name"), "elmo");
        driver.giveFile(driver.scratch.write("v.tsv", "0\t0\n0\t1\n5\t0\n5\t2\n"));
        driver.settle();
        QCOMPARE(driver.find<MapView>().figure().panels[0].title, "elmo (imported), sentence");

        driver.clickMenu({"file", "save-as"});
        driver.giveFile(driver.scratch / "copy");
        driver.settle();
        QVERIFY(driver.window->windowTitle().startsWith("copy.phrasescope"));
        driver.clickMenu({"project", "delete-a-space", "elmo", "sentence"});
        QVERIFY(qobject_cast<QMessageBox*>(QApplication::activeModalWidget())
                    ->text()
                    .contains("imported vectors go with it"));
        driver.click("confirm");
        driver.settle();
        QVERIFY(workspace.contents().dataset.imported.empty() && !driver.find<MapView>().hasContent());
        driver.clickMenu({"project", "delete-this-dataset"});
        driver.click("confirm");
        driver.settle();
        QVERIFY(workspace.contents().datasets.empty());
        driver.clickMenu({"project", "size-and-compact"});
        driver.settle();
        const std::string loose = readBytes(driver.scratch / "copy.phrasescope");
        driver.click("confirm");
        driver.settle();
        QVERIFY(readBytes(driver.scratch / "copy.phrasescope") != loose);

        std::filesystem::permissions(driver.scratch / "p.phrasescope", std::filesystem::perms::owner_read);
        drop(*driver.window, driver.scratch / "p.phrasescope");
        driver.settle();
        QVERIFY(driver.window->windowTitle().startsWith("p.phrasescope (read-only)"));
        QVERIFY(driver.find<MapView>().hasContent() && !driver.find<QAbstractButton>("run-study").isEnabled());
    }
};

int main(int argc, char** argv) {
    return runWindowTest<OwnDataTest>(argc, argv);
}

#include "own_data_test.moc"
