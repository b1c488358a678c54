#include "ui/views/scores/study_panel.h"

#include "core/base/format.h"
#include "core/embed/embedder.h"
#include "core/exchange/import.h"
#include "core/inspect/added_scores.h"
#include "core/sources/word_tables.h"
#include "ui/figures/captions.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/pickers.h"
#include "ui/views/results/table_dialog.h"
#include "ui/views/rows/extraction_example.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QEvent>
#include <QHeaderView>
#include <QLabel>
#include <QPainter>
#include <QPushButton>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTableWidget>
#include <QTextDocument>

namespace phrasescope {
namespace {

constexpr int kSpaceRole = Qt::UserRole;
constexpr int kFrameRole = Qt::UserRole + 1; ///< the width of the frame around a shown space
constexpr int kExtractionRole = Qt::UserRole + 2;

class ShownSpaceDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyledItemDelegate::paint(painter, option, index);
        if (const double width = index.data(kFrameRole).toDouble(); width > 0) {
            painter->save();
            painter->setPen(QPen(option.palette.text(), width, Qt::SolidLine, Qt::SquareCap, Qt::MiterJoin));
            painter->drawRect(QRectF(option.rect).adjusted(width / 2, width / 2, -width / 2, -width / 2));
            painter->restore();
        }
    }
};

QString describeRowCount(std::int64_t rows) {
    return (rows == 1 ? QObject::tr("%1 row") : QObject::tr("%1 rows")).arg(formatCount(rows));
}

QString describe(const Space& space) {
    QStringList lines{QString::fromStdString(space.name())};
    lines << (space.usable() ? describeRowCount(space.result.rows)
                             : QObject::tr("Not scored: %1").arg(QString::fromStdString(space.result.problem)));
    if (space.outdated) {
        lines << QObject::tr("An edit has outdated this score.");
    }
    for (const std::string& note : space.result.notes) {
        lines << QString::fromStdString(note);
    }
    return lines.join('\n');
}

} // namespace

StudyPanel::StudyPanel(AppState& state, QWidget* parent)
    : QWidget(parent), m_state(state), m_summary(new QLabel), m_grid(new QTableWidget), m_verdict(new QLabel),
      m_addScore(withId(new QPushButton, "add-the-score")), m_key(makeMutedLabel({})) {
    m_summary->setForegroundRole(QPalette::PlaceholderText);
    m_key->setWordWrap(true);
    m_summary->setObjectName("dataset-summary");
    m_summary->setTextFormat(Qt::PlainText);
    m_summary->setWordWrap(true);
    identify(m_verdict, "verdict", tr("Which space is best"));
    m_verdict->setTextFormat(Qt::PlainText);
    m_verdict->setWordWrap(true);
    m_verdict->hide();
    m_addScore->hide();
    identify(m_grid, "study-grid", tr("Study grid"));
    m_grid->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_grid->setSelectionMode(QAbstractItemView::NoSelection);
    makeCompact(*m_grid);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    m_grid->setSizeAdjustPolicy(QAbstractScrollArea::AdjustToContents);
    m_grid->setItemDelegate(new ShownSpaceDelegate(m_grid));
    m_grid->horizontalHeader()->setHighlightSections(false);
    m_grid->verticalHeader()->setHighlightSections(false);
    for (const QHeaderView* header : {m_grid->horizontalHeader(), m_grid->verticalHeader()}) {
        explainExtractions(*header->viewport(), state, [header](QPoint point) {
            const QVariant name =
                header->model()->headerData(header->logicalIndexAt(point), header->orientation(), kExtractionRole);
            return name.isValid() ? std::optional(Extraction::parse(name.toString().toStdString())) : std::nullopt;
        });
    }
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    auto* controls = new QHBoxLayout;
    controls->addWidget(makeScorePicker(state), 1);
    controls->addWidget(makeStudyTablesButton(state));
    column->addLayout(controls);
    for (QWidget* widget : std::initializer_list<QWidget*>{m_grid, m_key, m_verdict, m_addScore, m_summary}) {
        column->addWidget(widget, widget == m_grid ? 1 : 0);
    }

    connect(m_addScore, &QPushButton::clicked, this, &StudyPanel::addMissingScores);
    const auto open = [this](const QTableWidgetItem* item) {
        m_state.selection.openSpace(item->data(kSpaceRole).toString().toStdString());
    };
    connect(m_grid, &QTableWidget::itemClicked, this, open);
    connect(m_grid, &QTableWidget::itemActivated, this, open);
    connect(&state.workspace, &Workspace::spacesChanged, this, &StudyPanel::showDataset);
    // Queued, because a click on a cell leads here while the table is still using that cell.
    connect(&state.selection, &Selection::shownSpacesChanged, this, &StudyPanel::fillGrid, Qt::QueuedConnection);
    connect(&state.selection, &Selection::focusChanged, this, &StudyPanel::fillGrid, Qt::QueuedConnection);
    connect(&state.filters, &Filters::changed, this, [this, filtered = false]() mutable {
        if (const bool now = m_state.filters.kept() != nullptr; std::exchange(filtered, now) != now) {
            fillGrid();
        }
    });
    connect(&state.selection, &Selection::scoreChanged, this, &StudyPanel::fillGrid);
}

void StudyPanel::changeEvent(QEvent* event) {
    if (event->type() == QEvent::PaletteChange) {
        fillGrid();
    }
}

void StudyPanel::showDataset() {
    const Workspace::Contents& contents = m_state.workspace.contents();
    const DatasetInfo& current = contents.dataset;
    std::set<int> labels;
    if (contents.rows) {
        labels.insert(contents.rows->labelOfRow.begin(), contents.rows->labelOfRow.end());
        labels.erase(kUnlabelled);
    }
    QString summary =
        (labels.size() == 1 ? tr("%1, %2 labelled, %3 label") : tr("%1, %2 labelled, %3 labels"))
            .arg(describeRowCount(current.rows), formatCount(contents.rows ? contents.rows->labelledRows() : 0),
                 formatCount(std::ssize(labels)));
    if (current.origin == kSampleOrigin) {
        summary += ": " + QString::fromStdString(current.origin);
    }
    QStringList words;
    for (const Space& space : contents.spaces) {
        if (space.recipe.method.readsWords()) {
            words << QString::fromStdString(describeWords(space.wordsName));
        }
    }
    words.removeDuplicates();
    if (!words.isEmpty()) {
        summary += '\n' + tr("Uses %1").arg(words.join(", "));
    }
    const QString skipped = QString::fromStdString(m_state.workspace.setting(kSkippedRecordsSetting));
    if (!skipped.isEmpty()) {
        summary += '\n' + tr("%1; point here for the list").arg(skipped.section('\n', 0, 0));
    }
    m_summary->setToolTip(skipped.isEmpty() ? QString() : Qt::convertFromPlainText(skipped, Qt::WhiteSpaceNormal));
    m_summary->setText(contents.rows ? summary : QString());
    fillGrid();
}

void StudyPanel::addMissingScores() {
    m_addScore->hide();
    m_state.workspace.compute(
        tr("Add the score"), [spaces = m_state.workspace.contents().spaces,
                              score = m_state.selection.score()](Pipeline& pipeline, const Progress& progress) {
            return tr("Spaces that got the score: %1").arg(addScore(pipeline, spaces, score, progress)).toStdString();
        });
}

void StudyPanel::showVerdict() {
    const std::vector<Space>& spaces = m_state.workspace.contents().spaces;
    const ScoreSpec& score = m_state.selection.score();
    const NamesInUse names(m_state.workspace.contents().givenNames);
    m_verdict->setText(judgeScores(spaces, score));
    m_verdict->setVisible(!m_verdict->text().isEmpty());
    const auto lacking = std::ranges::count_if(spaces, [&](const Space& space) { return lacksScore(space, score); });
    m_addScore->setText(
        (lacking == 1 ? tr("Compute for %1 space") : tr("Compute for %1 spaces")).arg(formatCount(lacking)));
    m_addScore->setVisible(lacking > 0 && m_state.workspace.writable());
}

void StudyPanel::fillGrid() {
    showVerdict();
    const std::vector<Space>& spaces = m_state.workspace.contents().spaces;
    const ScoreSpec& score = m_state.selection.score();
    const Captions captions(spaces, m_state.workspace.contents().givenNames);
    std::set<Extraction> extractions;
    std::set<double> values;
    for (const Space& space : spaces) {
        extractions.insert(space.recipe.extraction);
        if (const auto value = space.result.score(score.name)) {
            values.insert(*value);
        }
    }
    QStringList methods;
    for (const Space& space : spaces) {
        methods << captions.method(space);
    }
    const QStringList methodOfSpace = methods;
    methods.removeDuplicates();
    // The longer list goes down, since the panel is narrow.
    const bool methodsAcross = methods.size() <= std::ssize(extractions);
    const QPoint current(m_grid->currentColumn(), m_grid->currentRow());
    m_grid->clear();
    m_grid->setRowCount(static_cast<int>(methodsAcross ? extractions.size() : methods.size()));
    m_grid->setColumnCount(static_cast<int>(methodsAcross ? methods.size() : extractions.size()));
    const auto addHeader = [this](bool across, int section, const QString& text) {
        auto* item = new QTableWidgetItem(across ? QString(text).replace(' ', '\n').replace('-', "-\n")
                                                 : fontMetrics().elidedText(text, Qt::ElideMiddle, 200));
        item->setToolTip(plainTip(text));
        (m_grid->*(across ? &QTableWidget::setHorizontalHeaderItem : &QTableWidget::setVerticalHeaderItem))(section,
                                                                                                            item);
        return item;
    };
    for (int section = 0; const QString& method : methods) {
        QTableWidgetItem* header = addHeader(methodsAcross, section++, method);
        if (const Method& own = spaces[methodOfSpace.indexOf(method)].recipe.method; !own.imported) {
            header->setToolTip(plainTip(method + '\n' + QString::fromStdString(findEmbedder(own.embedder).summary)));
        }
    }
    for (int section = 0; const Extraction extraction : extractions) {
        const QString name = QString::fromStdString(extraction.name());
        addHeader(!methodsAcross, section++, name)->setData(kExtractionRole, name);
    }
    const Theme theme = themeOf(*this);
    for (qsizetype i = 0; const Space& space : spaces) {
        const auto value = space.result.score(score.name);
        const double share =
            value && values.size() > 1 ? (*value - *values.begin()) / (*values.rbegin() - *values.begin()) : NAN;
        const double merit = score.higherIsBetter ? share : 1 - share;
        auto* item = new QTableWidgetItem(value ? (merit == 1 ? "★" : "") + formatScore(*value) : "–");
        item->setTextAlignment(Qt::AlignCenter);
        item->setData(kSpaceRole, QString::fromStdString(space.keys.space));
        item->setToolTip(plainTip(describe(space) + "\n\n" + explainScores({score.name})));
        if (!std::isnan(merit)) {
            item->setBackground(theme.heat(merit));
        }
        if (std::ranges::count(m_state.selection.shownSpaces(), space.id, &Space::id) > 0) {
            item->setData(kFrameRole, m_state.selection.focus()->id == space.id ? 2 : 1);
        }
        QFont marked; // only this is set, so that the rest is the table's
        marked.setStrikeOut(space.outdated);
        item->setFont(marked);
        const auto extraction =
            static_cast<int>(std::distance(extractions.begin(), extractions.find(space.recipe.extraction)));
        const auto method = static_cast<int>(methods.indexOf(methodOfSpace[i++]));
        m_grid->setItem(methodsAcross ? extraction : method, methodsAcross ? method : extraction, item);
    }
    m_grid->setAutoScroll(false);
    m_grid->setCurrentCell(current.y(), current.x());
    m_grid->setAutoScroll(true);
    m_grid->setVisible(!spaces.empty());
    m_key->setVisible(spaces.size() > 1 || m_state.filters.kept());
    m_key->setText(score.higherIsBetter ? tr("★ highest · framed: shown · click to show")
                                        : tr("★ lowest · framed: shown · click to show"));
    if (m_state.filters.kept()) {
        m_key->setText(
            m_key->text() + '\n' +
            tr("The scores are those of all rows. To score the filtered ones, choose Edit, Study as a dataset."));
    }
    fitGrid();
}

void StudyPanel::fitGrid() {
    constexpr int kUsualWidth = 286;
    QHeaderView* across = m_grid->horizontalHeader();
    across->setStretchLastSection(false);
    m_grid->resizeColumnsToContents();
    const int frame = 2 * m_grid->frameWidth();
    const int width = across->length() + m_grid->verticalHeader()->sizeHint().width() + frame +
                      m_grid->verticalScrollBar()->sizeHint().width();
    const int most = window()->width() * 9 / 20;
    const int height = m_grid->verticalHeader()->length() + across->sizeHint().height() + frame +
                       (width > most ? m_grid->horizontalScrollBar()->sizeHint().height() : 0);
    for (int column = 0; column < across->count(); ++column) { // they share what the panel has to spare
        across->resizeSection(column, across->sectionSize(column) + std::max(0, kUsualWidth - width) / across->count());
    }
    across->setStretchLastSection(true);
    m_grid->setMinimumSize(std::min(width, most), std::min(height, 80));
    m_grid->setMaximumHeight(height);
}

} // namespace phrasescope
