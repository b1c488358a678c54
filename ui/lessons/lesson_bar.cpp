#include "ui/lessons/lesson_bar.h"

#include "core/studies/study.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/captions.h"
#include "ui/lessons/step_values.h"
#include "ui/views/common/figure_view.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <utility>

namespace phrasescope {
namespace {

QLabel* makeLessonLabel(const QString& id, bool bold = false) {
    auto* label = withId(new QLabel, id);
    label->setTextFormat(Qt::PlainText);
    label->setWordWrap(true);
    QFont font = label->font();
    font.setBold(bold);
    label->setFont(font);
    return label;
}

} // namespace

LessonBar::LessonBar(AppState& state, QWidget* views)
    : m_state(state), m_views(views), m_job(state.jobs), m_title(makeLessonLabel("step-title", true)),
      m_text(makeLessonLabel("step-text")), m_task(makeLessonLabel("step-task", true)),
      m_formula(makeLessonLabel("step-formula")), m_remark(makeLessonLabel("step-remark")),
      m_back(withId(new QPushButton(tr("Back")), "back")), m_next(withId(new QPushButton(tr("Next")), "next")) {
    identify(this, "lesson", tr("Lesson"));
    QPalette tinted;
    tinted.setColor(QPalette::Window, QColor(60, 130, 220, 40));
    setPalette(tinted);
    setAutoFillBackground(true);
    m_back->setToolTip(tr("Alt+Left"));
    m_next->setToolTip(tr("Alt+Right"));
    auto* top = new QHBoxLayout;
    top->addWidget(m_title, 1);
    m_add = addButton(*top, "add-the-spaces", tr("Compute the spaces"), [this] {
        m_mayAdd = true;
        showStep(m_step);
    });
    top->addWidget(m_back);
    top->addWidget(m_next);
    addButton(*top, "handout", tr("Handout…"), [this] {
        askToSave(window(), tr("Export the lesson as a handout"), {tr("PDF (*.pdf)"), tr("Web page (*.html)")},
                  m_lesson.title.toLower().replace(QRegularExpression("\\W+"), "-"), true, [this](const auto& path) {
                      if (!running()) { // a project that was being opened has ended the lesson meanwhile
                          Q_EMIT m_state.jobs.reported(tr("The lesson has ended, so no handout was written"));
                          return;
                      }
                      m_handout = {path, m_step, {.title = m_lesson.title, .rows = {}}};
                      m_mayAdd = true;
                      showStep(0);
                  });
    })->setToolTip(tr("Export every step's text and picture as one file"));
    addButton(*top, "leave", tr("Leave"), [this] { unlessWorkIsLost([this] { stop(); }); });
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 8, 6);
    column->setSpacing(2);
    column->addLayout(top);
    for (QLabel* label : {m_text, m_formula, m_task, m_remark}) {
        column->addWidget(label);
    }
    m_formula->setAlignment(Qt::AlignHCenter);
    addAction(tr("Back"), Qt::ALT | Qt::Key_Left, this, [this] { go(-1); });
    addAction(tr("Next"), Qt::ALT | Qt::Key_Right, this, [this] { go(1); });
    connect(m_back, &QPushButton::clicked, this, [this] { go(-1); });
    connect(m_next, &QPushButton::clicked, this, [this] {
        if (m_step + 1 < std::ssize(m_lesson.steps)) {
            go(1);
        } else {
            unlessWorkIsLost([this] { stop(); });
        }
    });
    // Queued, so that the views have heard of the job's result first.
    connect(&state.jobs, &JobRunner::changed, this, &LessonBar::advance, Qt::QueuedConnection);
    connect(&state.workspace, &Workspace::projectChanged, this, [this] {
        if (m_stage != Stage::Waiting && !m_state.workspace.isLessonProject()) { // the user has opened another
            stop();
        }
    });
    hide();
}

void LessonBar::unlessWorkIsLost(const std::function<void()>& then) {
    if (m_state.workspace.holdsWorkInLesson()) {
        askToLose(window(), tr("Leave the lesson"),
                  tr("Your edits, names and figures in the lesson are kept only by File, Save as. Leave without them?"),
                  then);
    } else {
        then();
    }
}

void LessonBar::start(Lesson lesson) {
    unlessWorkIsLost([this, lesson = std::move(lesson)] {
        const bool before = running();
        m_job.drop();
        m_handout.reset();
        m_lesson = lesson;
        m_mayAdd = lesson.onSample || (m_state.workspace.isSample() && !m_state.workspace.isLessonProject());
        m_stage = Stage::Waiting;
        show();
        if (!before) {
            Q_EMIT runningChanged();
        }
        showStep(0);
        m_next->setFocus();
    });
}

void LessonBar::stop() {
    if (std::exchange(m_lesson, {}).steps.empty()) {
        return;
    }
    m_job.drop();
    m_handout.reset();
    hide();
    m_changed.restore();
    m_state.workspace.closeLessonProject();
    Q_EMIT runningChanged();
}

void LessonBar::go(int steps) {
    if (const int wanted = m_step + steps; wanted >= 0 && wanted < std::ssize(m_lesson.steps) && !m_handout) {
        showStep(wanted);
    }
}

void LessonBar::enlarge(bool on) {
    for (QLabel* label : {m_title, m_text, m_formula, m_task, m_remark}) {
        QFont font = label->font();
        font.setPointSizeF(QApplication::font().pointSizeF() * (on ? 1.35 : 1));
        label->setFont(font);
    }
}

void LessonBar::showStep(int number) {
    m_job.drop();
    m_step = number;
    m_stage = std::min(m_stage, Stage::Preparing);
    m_hasComputed = false;
    m_add->hide();
    showRemark({});
    showTexts({});
    QMetaObject::invokeMethod(this, &LessonBar::advance, Qt::QueuedConnection);
}

void LessonBar::showTexts(const std::optional<Facts>& facts) {
    const StepValues values(m_state.workspace.contents(), facts);
    m_title->setText(
        tr("%1 · %2 of %3 · %4")
            .arg(m_lesson.title, QString::number(m_step + 1), QString::number(m_lesson.steps.size()), step().title));
    m_text->setText(values.filled(step().text));
    m_task->setText(values.filled(step().task));
    m_formula->setText(step().formula);
    m_formula->setVisible(!step().formula.isEmpty());
    m_back->setEnabled(m_step > 0);
    m_next->setText(m_step + 1 < std::ssize(m_lesson.steps) ? tr("Next") : tr("Finish"));
}

void LessonBar::showRemark(const QString& text) {
    m_remark->setText(text);
    m_remark->setVisible(!text.isEmpty());
}

void LessonBar::advance() {
    Workspace& workspace = m_state.workspace;
    if (!running()) {
        return;
    }
    if (m_stage == Stage::Waiting && workspace.changing() && !workspace.isLessonProject()) {
        showRemark(tr("The lesson starts when the work that is running has ended."));
    } else if (m_stage == Stage::Waiting) {
        m_stage = Stage::Opening;
        workspace.openForLesson(m_lesson.onSample, [this] {
            clearForLesson(*m_views, m_changed);
            m_stage = Stage::Preparing;
        });
    } else if (m_stage == Stage::Preparing && !workspace.studying() && !workspace.reading()) {
        prepare();
    } else if (m_stage == Stage::Drawing) {
        if (const FigureView* view = viewInSight(*m_views); view == nullptr || view->isFinal()) {
            finishStep(view);
        }
    }
}

void LessonBar::prepare() {
    const Workspace& workspace = m_state.workspace;
    if (!workspace.contents().rows) {
        showRemark(workspace.nextStep());
        return;
    }
    const StepSpaces spaces(step(), workspace.contents());
    if (!spaces.missing.empty() && m_mayAdd && !m_hasComputed) {
        compute(spaces.missing);
        return;
    }
    if (!spaces.missing.empty()) {
        m_stage = Stage::Stalled;
        m_add->show();
        showRemark(tr("The project lacks %1 of this step's spaces. They would be computed for the lesson alone.")
                       .arg(formatCount(std::ssize(spaces.missing))));
        return;
    }
    m_stage = Stage::Drawing;
    showTexts({});
    m_title->setText(tr("%1 (drawing…)").arg(m_title->text())); // the last step's picture may still be in sight
    showRemark(spaces.obstacle);
    try {
        setUpStep(m_lesson, step(), m_state, *m_views, m_changed);
    } catch (const Error& error) {
        showRemark(error.what());
    }
    QMetaObject::invokeMethod(this, &LessonBar::advance, Qt::QueuedConnection);
}

void LessonBar::compute(const std::vector<Recipe>& recipes) {
    m_stage = Stage::Computing;
    showRemark(tr("Computing the spaces of this step…"));
    const auto work = [this, recipes, dataset = m_state.workspace.contents().dataset,
                       pipeline = m_state.workspace.pipeline()](const Progress& progress) {
        for (std::size_t i = 0; i < recipes.size(); ++i) {
            Method method = recipes[i].method;
            if (const auto precision = method.options.values.find("precision");
                precision != method.options.values.end() && precision->second == "float32") {
                precision->second = "auto";
            }
            runStudy(*pipeline, dataset, {{method}, {recipes[i].extraction}}, progress.nth(i, recipes.size()));
        }
        return [this] {
            m_state.workspace.reload();
            m_stage = Stage::Preparing;
            m_hasComputed = true;
        };
    };
    m_job.start(tr("Prepare the step"), work, [this](const QString& error) {
        m_stage = Stage::Stalled;
        m_handout.reset();
        showRemark(whyStopped(error));
        m_add->show();
    });
    m_state.workspace.trackWriter(m_job.id());
}

void LessonBar::finishStep(const FigureView* view) {
    m_stage = Stage::Shown;
    const Facts facts = view == nullptr ? Facts() : view->facts();
    showTexts(facts);
    const StepValues values(m_state.workspace.contents(), facts);
    const auto broken =
        std::ranges::find_if(step().claims, [&](const Lesson::Claim& claim) { return !values.holds(claim); });
    if (broken != step().claims.end() && m_remark->text().isEmpty()) {
        showRemark(tr("These data do not bear this step out. It expects %1.")
                       .arg(values.filled(broken->left + ' ' + broken->relation + ' ' + broken->right)));
    }
    addToHandout(view);
}

void LessonBar::addToHandout(const FigureView* view) {
    if (!m_handout) {
        return;
    }
    std::vector<Report::Block>& blocks = m_handout->report.blocks;
    blocks.emplace_back(Report::Heading{QString("%1. %2").arg(QString::number(m_step + 1), step().title)});
    for (const QLabel* label : {m_text, m_formula, m_remark, m_task}) {
        if (!label->text().isEmpty()) {
            blocks.emplace_back(
                Report::Paragraph{{}, label->text().replace(QRegularExpression("^Try:"), tr("Try in Phrasescope:"))});
        }
    }
    if (view != nullptr && view->hasContent()) {
        blocks.emplace_back(Report::NumberedFigure{tr("Figure %1").arg(m_step + 1), view->viewedFigure(), 900});
    }
    if (m_step + 1 < std::ssize(m_lesson.steps)) {
        showStep(m_step + 1);
        return;
    }
    const Handout done = std::move(*m_handout);
    m_handout.reset();
    m_state.jobs.write(tr("Export the handout"), done.path,
                       [done](const Progress&) { writeReport(done.report, done.path); });
    showStep(done.stepBefore);
}

} // namespace phrasescope
