#include "tests/ui/window/driver.h"
#include "ui/views/common/figure_view.h"

#include <QOpenGLWidget>

using namespace phrasescope;

class NoOpenGlTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    static void onlyTheVtkViewsAreMissingAndTheySayWhy() {
        const Driver driver;
        driver.setUpStudy(toyRows(150));
        driver.click("run");
        driver.settle();
        QVERIFY(driver.find<FigureView>().hasContent());

        for (const char* tab : {"graph", "hubs"}) {
            driver.clickTab(tab);
            QVERIFY(std::get<Message>(driver.find<FigureView>().figure().panels.at(0).plot)
                        .text.contains("needs OpenGL 3.2"));
        }
        for (const char* tab : {"distances", "degrees", "components", "paths", "sweep", "3-d"}) {
            driver.clickTab(tab);
            QVERIFY2(driver.find<FigureView>().hasContent(), tab);
        }
        QVERIFY(driver.window->findChildren<QOpenGLWidget*>().isEmpty());
    }
};

int main(int argc, char** argv) {
    return runWindowTest<NoOpenGlTest>(argc, argv);
}

#include "no_opengl_test.moc"
