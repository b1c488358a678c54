#include "tests/ui/window/driver.h"
#include "tests/ui/window/models.h"
#include "ui/lessons/lesson_bar.h"
#include "ui/lessons/step_values.h"
#include "ui/views/common/figure_view.h"

#include <QImageReader>
#include <QLabel>
#include <QPlainTextEdit>
#include <QSlider>

using namespace phrasescope;

namespace {

QString lessonText(const Driver& driver, const char* part) {
    return driver.window->findChild<QLabel*>(QString("step-") + part)->text();
}

void studyToy(const Driver& driver) {
    driver.setUpStudy(toyRows(90));
    driver.click("run");
    driver.settle();
}

void openLesson(const Driver& driver, const std::string& text) {
    driver.clickMenu({"lessons", "open-a-lesson"});
    driver.giveFile(driver.scratch.write("own.md", text));
    driver.settleLesson();
}

/// What is wrong with the step that is presented.
QStringList faultsOfStep(const Driver& driver, const Lesson::Step& step) {
    const QString text = lessonText(driver, "text");
    const auto& view = driver.find<FigureView>(step.view);
    const double share = 1.0 * view.width() * view.height() / (driver.window->width() * driver.window->height());
    QStringList faults{lessonText(driver, "remark")}; // it names a claim that does not hold
    if (step.claims.empty() || !lessonText(driver, "task").startsWith("Try: ")) {
        faults << "no claim, or no task";
    }
    if (text.contains("(no score)") || text.contains('{') || text.contains(u'…') || !view.hasContent()) {
        faults << text + ' ' + view.accessibleDescription();
    }
    if (view.figure().note.contains("no vector")) {
        faults << view.figure().note;
    }
    if (share < 0.7) {
        faults << QString("the picture has %1 of the screen").arg(share);
    }
    faults.removeAll("");
    return faults.replaceInStrings(QRegularExpression("^"), step.title + ": ");
}

} // namespace

class LessonStepsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// With PHRASESCOPE_PICTURES set to a folder, each step's picture is saved there.
    static void everyStepShowsItsClaimOnTheSample() {
        const Driver driver;
        if (!useRealModel()) {
            QSKIP("the lessons' claims are about the default sentence model, which is absent");
        }
        QStringList faults;
        for (const QString& name : builtInLessons()) {
            driver.clickMenu({"view", "present"}); // the end of the last lesson has brought the menu bar back
            driver.window->setGeometry(0, 0, 1366, 768);
            driver.window->findChild<QAction*>(name)->trigger(); // a presentation has no menu bar
            for (int number = 1; const Lesson::Step& step : builtInLesson(name).steps) {
                driver.settleLesson();
                QVERIFY(driver.window->findChild<LessonBar*>()->isStepShown());
                QCOMPARE(driver.window->size(), QSize(1366, 768));
                faults << faultsOfStep(driver, step);
                if (const QString folder = qEnvironmentVariable("PHRASESCOPE_PICTURES"); !folder.isEmpty()) {
                    driver.window->grab().save(QString("%1/%2-%3.png").arg(folder, name.left(2)).arg(number++));
                }
                driver.click("next");
            }
            QVERIFY(!driver.window->findChild<LessonBar*>()->running());
        }
        for (const QString& fault : faults) {
            qWarning("%s", qPrintable(fault));
        }
        QCOMPARE(faults.size(), 0);
    }

    static void withoutAModelAStepSaysWhatItLacks() {
        const Driver driver;
        driver.clickMenu({"lessons", "12-layers.md"});
        driver.settleLesson();
        QVERIFY2(lessonText(driver, "remark").contains("its model is not on this machine"),
                 qPrintable(lessonText(driver, "remark")));
    }

    static void aLessonLeavesTheProjectAndItsViewsAsTheyWere() {
        const Driver driver;
        studyToy(driver);
        driver.clickTab("sandbox");
        Driver::type(driver.find<QWidget>("sentences"), "w1 w2");
        driver.click("show-the-words");
        driver.clickTab("map");
        driver.choose("colour", "length");
        driver.state().selection.select({3, 4, 5});
        driver.settle();
        const ViewSettings before = driver.state().workspace.settings();

        openLesson(driver, "\xEF\xBB\xBF# <b>Own</b>\r\n## A\r\n> spaces = sif/span\r\n> colour = cluster\r\n"
                           "It has {homogeneity sif/span}.\r\n## B\r\n> view = sandbox\r\n> set sentences = w3 | w4\r\n"
                           "> claim = {cosine-1-2} > 1\r\nNo {fact}.\r\n## C\r\n> view = Moth\r\n");
        QVERIFY(lessonText(driver, "title").startsWith("<b>Own</b>"));
        driver.click("add-the-spaces");
        driver.settleLesson();
        const Space span = findSpace(driver.state().workspace.contents().spaces, "sif/span");
        QCOMPARE(driver.state().selection.focus()->id, span.id);
        QCOMPARE(lessonText(driver, "text"),
                 QString("It has %1.").arg(span.result.scores.at("homogeneity"), 0, 'f', 3));
        driver.click("next");
        driver.settleLesson();
        QVERIFY(lessonText(driver, "remark").startsWith("These data do not bear this step out"));
        QCOMPARE(lessonText(driver, "text"), "No {fact}.");
        QVERIFY(!driver.find<QAbstractButton>("show-the-words").isChecked());
        driver.click("next");
        driver.settleLesson();
        QVERIFY(lessonText(driver, "remark").endsWith("own.md, line 11: there is no view called 'Moth'"));
        driver.click("next");
        driver.settle();

        QCOMPARE(driver.state().workspace.pipeline()->project().path().filename(), "toy.phrasescope");
        QCOMPARE(driver.state().workspace.contents().spaces.size(), 6U);
        QVERIFY(driver.state().workspace.settings() == before);
        QCOMPARE(driver.state().selection.rows(), (std::vector{3, 4, 5}));
        QVERIFY(driver.find<FigureView>("map").hasContent());
        driver.clickTab("sandbox");
        QCOMPARE(driver.find<QPlainTextEdit>("sentences").toPlainText(), "w1 w2\n");
        QVERIFY(driver.find<QAbstractButton>("show-the-words").isChecked());
    }

    static void aCopyOfALessonIsSaved() {
        const Driver driver;
        driver.clickMenu({"lessons", "save-a-copy-to-edit", "09-spans.md"});
        driver.giveFile(driver.scratch / "own.md");
        driver.settle();
        const Lesson copy = readLesson(Input("own", readBytes(driver.scratch / "own.md")));
        QVERIFY(copy.onSample && copy.steps.size() == builtInLesson("09-spans.md").steps.size());
    }

    static void aFaultyLessonNamesItsLine() {
        for (const auto& [bytes, part] : {std::pair("text", "l, line 1: a lesson starts"),
                                          {"# T\n## S\n> spaces = mean", "line 3: 'mean' is no space"},
                                          {"# T\n## S\n\n> hue = 1", "line 4: a step has no 'hue'"},
                                          {"## S\n{purty mean/span}", "line 2: unknown score"},
                                          {"## S\n> quantile = 7", "line 2"},
                                          {"## S\n> claim = {kept}", "line 2: a claim compares"},
                                          {"# T", "no step"}}) {
            VERIFY_ERROR(readLesson(Input("l", std::string(bytes))), part);
        }
    }

    static void aClaimComparesNumbersOrWords() {
        const ProjectContents contents;
        const StepValues values(contents, Facts{{"a", 3.0}, {"b", -0.001}, {"word", "queen"}});
        const auto holds = [&](const std::string& claim) {
            return values.holds(readLesson(Input("l", "## S\n> claim = " + claim)).steps[0].claims.at(0));
        };
        for (const char* claim : {"{a} > 2.9", "{a} < 2 * 1.6", "0.5 * {a} = 1.5", "{word} = queen", "{b} < 0"}) {
            QVERIFY2(holds(claim), claim);
        }
        for (const char* claim :
             {"{a} > 3", "{a} = 3.01", "{word} = king", "{word} > 0", "{c} = {c}", "{purity mean/span} < 2"}) {
            QVERIFY2(!holds(claim), claim);
        }
        QCOMPARE(values.filled("{a}, {b}, {word}"), "3, 0, queen");
    }

    static void aHandoutHasEveryStep() {
        const Driver driver;
        studyToy(driver);
        openLesson(driver, "# Own\n## <i>First</i>\n> view = examples\n> set example = shadow\n> formula = a ≈ b\n"
                           "It keeps {kept}%.\nTry: turn it.\n## Second\n> view = map\nA map.\n");
        const QString sentence = lessonText(driver, "text");
        for (const char* name : {"h.html", "h.pdf"}) {
            driver.click("handout");
            driver.giveFile(driver.scratch / name);
            Driver::waitFor([&] { return std::filesystem::exists(driver.scratch / name); }, name);
            driver.settleLesson();
            QVERIFY(lessonText(driver, "title").endsWith("<i>First</i>"));
        }
        const QString html = QString::fromStdString(readBytes(driver.scratch / "h.html"));
        for (const QString& part : {sentence, QString("&lt;i&gt;First"), QString("a ≈ b"), QString("2. Second")}) {
            QVERIFY2(html.contains(part), qPrintable(part));
        }
        QCOMPARE(html.count("<img"), 2);
        QVERIFY(readBytes(driver.scratch / "h.pdf").starts_with("%PDF"));

        driver.click("handout");
        driver.window->findChild<LessonBar*>()->stop(); // as when a project has finished opening
        driver.giveFile(driver.scratch / "late.pdf");
        driver.settle();
        QVERIFY(!std::filesystem::exists(driver.scratch / "late.pdf"));
    }

    static void aSliderPlaysAndExportsAsAnAnimation() {
        const Driver driver;
        studyToy(driver);
        driver.clickTab("examples");
        driver.choose("example", "measures");
        driver.settle();
        const auto& slider = driver.find<QSlider>("step");
        driver.click("export-animation");
        driver.giveFile(driver.scratch / "a.gif");
        Driver::waitFor([&] { return std::filesystem::exists(driver.scratch / "a.gif"); }, "the animation");
        QCOMPARE(slider.value(), 2);
        QImageReader gif(QString::fromStdString(driver.scratch / "a.gif"));
        QCOMPARE(gif.imageCount(), 5);
        QCOMPARE(gif.loopCount(), -1);
        const QImage first = gif.read();
        QCOMPARE(first.size(), QSize(1280, 720));
        QCOMPARE(first.pixelColor(0, 0), QColor(Qt::white));
        QVERIFY(gif.read() != first);

        driver.click("play");
        Driver::waitFor([&] { return slider.value() == 3; }, "the next step");
        driver.click("play");
        QVERIFY(!driver.find<QAbstractButton>("play").isChecked());
    }
};

int main(int argc, char** argv) {
    return runWindowTest<LessonStepsTest>(argc, argv);
}

#include "lesson_steps_test.moc"
