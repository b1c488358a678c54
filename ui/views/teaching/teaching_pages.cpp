#include "ui/views/teaching/teaching_pages.h"

#include "ui/figures/kinds/teaching/teaching_panels.h"
#include "ui/views/common/focus_view.h"
#include "ui/views/common/pages.h"
#include "ui/views/common/pickers.h"
#include "ui/views/maps/map_controls.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QPlainTextEdit>
#include <QSlider>
#include <QSpinBox>
#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

namespace phrasescope {
namespace {

QSlider* makeSlider(FocusView* view, const QString& id, const QString& name, int least, int most, int first,
                    const std::string& option) {
    auto* slider = new QSlider(Qt::Horizontal);
    identify(slider, id, name);
    slider->setRange(least, most);
    slider->setPageStep(least == 0 ? 1 : 5);
    const auto follow = [view, option](int value) { view->setOption(option, std::to_string(value)); };
    slider->setValue(first);
    follow(first);
    QObject::connect(slider, &QSlider::valueChanged, view, follow);
    return slider;
}

/// Adds a line between a page's controls and its view.
QLabel* addWarning(QWidget& page, const QString& text) {
    QLabel* warning = makeHeading("example-warning");
    warning->setContentsMargins(8, 2, 8, 2);
    warning->setText(text);
    qobject_cast<QVBoxLayout*>(page.layout())->insertWidget(1, warning);
    return warning;
}

} // namespace

QWidget* makeLessonsPage(QMenu& lessons) {
    auto* page = new QWidget;
    auto* column = new QVBoxLayout(page);
    column->setContentsMargins(24, 16, 24, 8);
    column->setSpacing(2);
    QLabel* heading = makeHeading("lessons-heading");
    heading->setText(QObject::tr("How sentence embeddings cluster"));
    QLabel* help = makeMutedLabel(
        QObject::tr("A lesson sets the window up step by step, on the open dataset. F5 presents it on the whole "
                    "screen. The other tabs here show how the methods work; your results are in Compare."));
    help->setWordWrap(true);
    column->addWidget(heading);
    column->addWidget(help);
    column->addSpacing(8);
    for (QAction* action : lessons.actions()) {
        if (action->isSeparator()) {
            column->addSpacing(12);
        } else if (action->menu() == nullptr) {
            column->addWidget(asLink(makeToolButton(action)), 0, Qt::AlignLeft);
        }
    }
    column->addStretch();
    return page;
}

QWidget* makeDistancesKeptPage(AppState& state) {
    return makePage({makeFocusPicker(state), makeLayoutPicker(state), nullptr},
                    new FocusView(state, "distances-kept", QObject::tr("Distances kept"), "shepard"));
}

QWidget* makeStructurePage(AppState& state) {
    auto* view = new FocusView(state, "structure", QObject::tr("Structure"), "tendency");
    const QString name = QObject::tr("Bins");
    return makePage(
        {makeFocusPicker(state), new QLabel(name), makeSlider(view, "bins", name, 2, kMostBins / 2, 5, "bins")}, view);
}

QWidget* makeKMeansPage(AppState& state) {
    auto* view = new FocusView(state, "k-means", QObject::tr("k-means"), "kmeans");
    const QString name = QObject::tr("Step");
    QWidget* page = makePage({makeFocusPicker(state), makeClusterCountPicker(state), new QLabel(name),
                              makeSlider(view, "step", name, 0, kMostKMeansSteps, 0, "step")},
                             view);
    addWarning(*page,
               QObject::tr("A demonstration in two dimensions, not a result. The colours are clusters, not labels."));
    return page;
}

QWidget* makeMeasuresPage(AppState& state) {
    auto* view = new FocusView(state, "measures", QObject::tr("Measures"), "measures");
    auto* box = new QComboBox;
    identify(box, "clustering", QObject::tr("Clustering"));
    for (const ExampleClustering& clustering : exampleClusterings()) {
        addItemWithId(box, QString::fromUtf8(clustering.name), QString::fromUtf8(clustering.title));
    }
    QObject::connect(box, &QComboBox::activated, view, [view](int index) {
        view->setOption("clustering", std::string(exampleClusterings()[index].name));
    });
    QWidget* page = makePage({makeFocusPicker(state), box, nullptr}, view);
    QLabel* warning =
        addWarning(*page, QObject::tr("A made-up example, not a result: these clusters are built from the labels."));
    QObject::connect(box, &QComboBox::currentIndexChanged, warning,
                     [box, warning](int index) { warning->setVisible(itemId(*box, index) != "kmeans"); });

    return page;
}

QWidget* makeSandboxPage(AppState& state) {
    auto* view = new FocusView(state, "sandbox", QObject::tr("Sandbox"), "sandbox");
    auto* sentences = new QPlainTextEdit;
    identify(sentences, "sentences", QObject::tr("Sentences"));
    sentences->setPlaceholderText(QObject::tr("A sentence on each line"));
    sentences->setTabChangesFocus(true);
    auto* words = withId(new QCheckBox(QObject::tr("Show the words")), "show-the-words");
    QObject::connect(sentences, &QPlainTextEdit::textChanged, view,
                     [view, sentences] { view->setOption("text", sentences->toPlainText().toStdString()); });
    QObject::connect(words, &QCheckBox::toggled, view,
                     [view](bool on) { view->setOption("words", on ? "true" : "false"); });
    sentences->setPlainText("she was born in the city\nhe died in the city\nshe founded the company");
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->addWidget(sentences);
    splitter->addWidget(view);
    splitter->setStretchFactor(1, 1);
    splitter->setSizes({85, 400});
    return makePage({makeFocusPicker(state), words}, splitter);
}

} // namespace phrasescope
