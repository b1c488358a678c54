#include "ui/views/results/result_page.h"

#include "core/scoring/lead.h"
#include "core/spaces/pipeline.h"
#include "core/studies/edits.h"
#include "ui/views/common/pages.h"
#include "ui/views/common/pickers.h"
#include "ui/views/results/table_export.h"
#include "ui/views/rows/row_menu.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QLabel>
#include <QSplitter>
#include <QToolButton>
#include <QVBoxLayout>

namespace phrasescope {
namespace {

/// A message of the core, which starts in lower case and has no full stop, as a sentence.
QString asSentence(QString message) {
    return message.replace(0, 1, message.left(1).toUpper()) + (message.endsWith('.') ? "" : ".");
}

} // namespace

ResultPage::ResultPage(AppState& state, Setup setup)
    : m_state(state), m_setup(std::move(setup)), m_job(state.jobs), m_summary(new QLabel),
      m_export(
          makeToolButton("export-the-table", m_setup.tables.size() > 1 ? tr("Export tables…") : tr("Export table…"))) {
    setObjectName(m_setup.id);
    identify(m_summary, "summary", tr("Summary"));
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_summary->setWordWrap(true);
    m_summary->setMinimumWidth(1);
    m_summary->setContentsMargins(10, 4, 10, 8);
    for (const QString& name : std::as_const(m_setup.tables)) {
        auto* view = m_tables.emplace_back(new ResultTableView(name + "-table"));
        view->setAccessibleName(m_setup.title);
        view->setContextMenuPolicy(Qt::CustomContextMenu);
        connect(view, &ResultTableView::linesChosen, this, [this, view] { selectRowsOf(*view); });
        connect(view, &QWidget::customContextMenuRequested, this, [this, view](QPoint point) {
            selectRowsOf(*view);
            if (!view->chosenRows().empty()) {
                showRowMenu(m_state, *view, view->viewport()->mapToGlobal(point));
            }
        });
    }
    connect(m_export, &QToolButton::clicked, this, &ResultPage::askToExport);
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] {
        m_job.drop();
        m_loadedKey.reset();
        present({}, {});
        Q_EMIT requestChanged();
    });
    connect(&state.workspace, &Workspace::spacesChanged, this, &ResultPage::reloadIfStale);
    connect(
        &state.jobs, &JobRunner::changed, this,
        [this] {
            if (!m_loadedKey) { // it may be waiting for a rescoring that has failed
                reloadIfStale();
            }
        },
        Qt::QueuedConnection);
}

QWidget* ResultPage::titled(ResultTableView* view) {
    if (m_tables.size() == 1) {
        return view;
    }
    QLabel* heading = makeHeading({});
    heading->setContentsMargins(8, 2, 0, 2);
    connect(this, &ResultPage::resultChanged, heading, [heading, view] {
        heading->setText(view->table() == nullptr ? QString() : QString::fromStdString(view->table()->title));
    });
    auto* box = new QWidget;
    auto* column = new QVBoxLayout(box);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(heading);
    column->addWidget(view, 1);
    return box;
}

void ResultPage::layOut(const QList<QWidget*>& controls, const QList<QWidget*>& actions, QWidget* companion,
                        double leftShare) {
    QList<QWidget*> row;
    if (m_setup.followsFocus) {
        row << makeFocusPicker(m_state);
        connect(&m_state.selection, &Selection::focusChanged, this, &ResultPage::reloadIfStale);
        connect(&m_state.selection, &Selection::shownSpacesChanged, this, &ResultPage::reloadIfStale);
    } else if (m_setup.hasSpace) {
        QLabel* best = makeMutedLabel(tr("scores best"));
        best->setToolTip(tr("Of the spaces that suit this page, this one has the best leading score"));
        const auto mark = [this, best] {
            const std::vector<Space>& spaces = m_state.workspace.contents().spaces;
            best->setVisible(spaces.size() > 1 && space() == bestSpace(spaces));
        };
        connect(this, &ResultPage::requestChanged, best, mark);
        connect(&m_state.workspace, &Workspace::spacesChanged, best, mark);
        row << makeOwnSpacePicker(
                   m_state, [this] { return space(); }, [this](const std::string& id) { setOption("space", id); })
            << best;
    }
    row << controls << nullptr << actions << m_export;

    auto* sides = new QSplitter;
    auto* stack = new QSplitter(Qt::Vertical);
    sides->setChildrenCollapsible(false);
    stack->setChildrenCollapsible(false);
    sides->addWidget(companion == nullptr ? titled(m_tables[0]) : companion);
    for (ResultTableView* view : std::span(m_tables).subspan(companion == nullptr ? 1 : 0)) {
        stack->addWidget(titled(view));
    }
    sides->addWidget(stack);
    stack->setVisible(stack->count() > 0);
    sides->setSizes({qRound(10'000 * leftShare), qRound(10'000 * (1 - leftShare))});
    m_body = sides;
    auto* lower = new QWidget;
    auto* column = new QVBoxLayout(lower);
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_summary);
    column->addWidget(sides, 1);
    layOutPage(this, row, lower);
    present({}, {});
}

QComboBox* ResultPage::makeOptionPicker(const std::string& name, const QString& accessibleName,
                                        const std::vector<std::pair<QString, QString>>& valuesAndCaptions) {
    auto* box = new CompactComboBox;
    identify(box, QString::fromStdString(name), accessibleName);
    box->setToolTip(accessibleName);
    for (const auto& [value, caption] : valuesAndCaptions) {
        addItemWithId(box, value, caption, value);
    }
    connect(box, &QComboBox::activated, this,
            [this, box, name] { setOption(name, box->currentData().toString().toStdString()); });
    connect(this, &ResultPage::requestChanged, box,
            [this, box, name] { box->setCurrentIndex(box->findData(QString::fromStdString(option(name)))); });
    return box;
}

std::string ResultPage::settingName(const std::string& option) const {
    return "result/" + m_setup.id.toStdString() + '/' + option;
}

std::string ResultPage::option(const std::string& name) const {
    const OptionSpec& spec = *std::ranges::find(findResultKind(m_setup.request.kind).options, name, &OptionSpec::name);
    const Options& fixed = m_setup.request.options;
    return m_state.workspace.setting(settingName(name),
                                     fixed.values.contains(name) ? fixed.text(name) : spec.defaultValue);
}

void ResultPage::setOption(const std::string& name, const std::string& value) {
    m_state.workspace.remember(settingName(name), value);
    Q_EMIT requestChanged();
    reload();
}

const Space* ResultPage::space() const {
    if (m_setup.followsFocus) {
        return m_state.selection.focus();
    }
    const std::vector<Space>& spaces = m_state.workspace.contents().spaces;
    const auto chosen = std::ranges::find(spaces, m_state.workspace.setting(settingName("space")), &Space::id);
    return chosen != spaces.end() && chosen->usable()
               ? &*chosen
               : bestSpace(spaces, findResultKind(m_setup.request.kind).wholeTexts);
}

ResultRequest ResultPage::request() const {
    ResultRequest wanted{m_setup.request.kind, {}, space() == nullptr ? "" : space()->id};
    for (const OptionSpec& spec : findResultKind(wanted.kind).options) {
        wanted.options.values[spec.name] = option(spec.name);
    }
    return wanted;
}

ResultTableView& ResultPage::table(const QString& name) const {
    return *m_tables.at(m_setup.tables.indexOf(name));
}

std::string ResultPage::inputsKey() const {
    const ProjectContents& contents = m_state.workspace.contents();
    const Space* chosen = space();
    std::string key = std::to_string(contents.dataset.labelRevision);
    for (const Space& own : contents.spaces) {
        key += !m_setup.hasSpace || (chosen != nullptr && own.id == chosen->id) ? own.keys.space : "";
    }
    for (const TopicStep& step : topicEditsAmong(contents.topicSteps)) {
        key += step.undone ? "" : ' ' + std::to_string(step.id);
    }
    return key;
}

bool ResultPage::awaitsScores() const {
    const Workspace& workspace = m_state.workspace;
    return m_setup.hasSpace && !m_setup.holdsStill && workspace.changing() && space() != nullptr &&
           (space()->outdated || workspace.editing());
}

void ResultPage::showEvent(QShowEvent* event) {
    Q_EMIT shown();
    if (!event->spontaneous() && m_loadedKey != inputsKey()) {
        reload();
    }
}

void ResultPage::reloadIfStale() {
    if (isVisible() && m_loadedKey != inputsKey() && !(m_setup.holdsStill && m_result && m_loadedKey)) {
        reload();
    }
}

void ResultPage::reload() {
    m_job.drop();
    m_loadedKey.reset();
    if (!isVisible()) {
        return;
    }
    const Workspace& workspace = m_state.workspace;
    if (awaitsScores()) {
        present({}, tr("Updating the space…"));
        return;
    }
    const bool lacksSpace = !workspace.contents().rows || (space() == nullptr && m_setup.id != "decisions");
    QString why = workspace.nextStep();
    if (!lacksSpace) {
        why = obstacle ? obstacle() : QString();
        m_loadedKey = inputsKey();
    }
    present({}, why.isEmpty() ? tr("Working it out…") : why);
    if (!why.isEmpty()) {
        return;
    }
    m_job.start(
        m_setup.title,
        [this, wanted = request(), pipeline = workspace.pipeline(),
         dataset = workspace.contents().dataset](const Progress& progress) {
            return
                [this, result = std::make_shared<const Result>(computeResult(*pipeline, dataset, wanted, progress))] {
                    present(result, QString::fromStdString(result->summary));
                };
        },
        [this](const QString& error) { present({}, asSentence(whyStopped(error))); });
}

void ResultPage::present(std::shared_ptr<const Result> result, const QString& message) {
    const ProjectContents& contents = m_state.workspace.contents();
    const bool changed = result != m_result;
    m_result = std::move(result);
    m_summary->setText(m_result ? message : Captions(contents.spaces, contents.givenNames).inPlainWords(message));
    m_summary->setAlignment(m_result ? Qt::AlignLeft : Qt::AlignCenter);
    m_summary->setForegroundRole(m_result ? QPalette::Text : QPalette::PlaceholderText);
    m_body->setVisible(m_result != nullptr);
    m_export->setEnabled(m_result != nullptr);
    if (!changed) {
        return;
    }
    if (m_result) {
        m_state.workspace.remember(settingName("seen"), "true");
    }
    // A selection that was made in a table would outlive what it stood for.
    if (!m_setup.followsFocus && std::ranges::any_of(m_tables, [this](const ResultTableView* view) {
            std::vector<int> rows = view->chosenRows();
            std::ranges::sort(rows);
            return rows.size() > 1 && rows == m_state.selection.rows();
        })) {
        m_state.selection.select(Selection::kNoRow);
    }
    const auto text = m_result ? resultTextOf(m_state) : nullptr;
    for (qsizetype i = 0; i < m_setup.tables.size(); ++i) {
        const ResultTable* own =
            m_result ? &*std::ranges::find(m_result->tables, m_setup.tables[i].toStdString(), &ResultTable::name)
                     : nullptr;
        m_tables[i]->setTable({m_result, own}, text);
    }
    Q_EMIT resultChanged();
}

void ResultPage::selectRowsOf(const ResultTableView& view) {
    const std::vector<int> rows = view.chosenRows();
    if (rows.empty()) {
        return;
    }
    const ResultTable& own = *view.table();
    if (!own.columns[0].isText()) { // each line is one row
        m_state.selection.select(rows);
        return;
    }
    const std::size_t line = view.chosenLines()[0];
    QString title = tr("of “%1”").arg(QString::fromStdString(own.printed(line, 0)));
    if (own.name == "confused") {
        title += tr(" that are taken for “%1”").arg(QString::fromStdString(own.printed(line, 1)));
    }
    m_state.selection.selectRanked({.rows = rows, .title = view.chosenLines().size() == 1 ? title : QString()});
    if (own.name != "labels") {
        Q_EMIT m_state.selection.tableWanted();
    }
}

void ResultPage::askToExport() {
    Result shown{.summary = m_result->summary, .space = m_result->space};
    for (const ResultTableView* view : m_tables) {
        amendExport(shown.tables.emplace_back(view->shownTable()));
    }
    askToExportTables(m_state, window(), std::move(shown), m_setup.id, false);
}

void decideOnPage(AppState& state, const ResultPage& page, Verdict verdict,
                  const std::map<int, std::string>& labelOfRow) {
    state.workspace.editDataset(
        [verdict, labelOfRow](Pipeline& pipeline, const DatasetInfo& dataset) {
            return ResultPage::tr("Done: %1")
                .arg(QString::fromStdString(decideRows(pipeline, dataset, verdict, labelOfRow)))
                .toStdString();
        },
        page.space() == nullptr ? std::vector<Space>() : std::vector{*page.space()});
}

} // namespace phrasescope
