#include "ui/views/teaching/workings_page.h"

#include "core/inspect/new_texts.h"
#include "ui/figures/captions.h"
#include "ui/views/common/pages.h"
#include "ui/views/common/scatter_view.h"
#include "ui/widgets/compact_combo_box.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QLineEdit>
#include <QTabWidget>

#include <QCoreApplication>
#include <algorithm>
#include <numeric>
#include <utility>

namespace phrasescope {

/// The map of words.
class GroupsView : public ScatterView {
    Q_DECLARE_TR_FUNCTIONS(phrasescope::GroupsView)

public:
    explicit GroupsView(AppState& state) : ScatterView(state, "groups", tr("Groups")) {}

    /// Reloads for another space, with all groups shown and no zoom.
    void reset() {
        m_hidden.clear();
        forgetZoom();
        clearAndReload();
    }

protected:
    void labelClicked(int label, bool alone) override {
        std::vector<int> groups(drawingData<WordGroups>()->leaders.size());
        std::iota(groups.begin(), groups.end(), 0);
        toggleHidden(m_hidden, groups, label, alone);
        redraw();
    }

    void addLiveChanges(FigureDescription& description, const Figure& drawn) const override {
        ScatterView::addLiveChanges(description, drawn);
        for (const LegendEntry& entry : drawn.legend) {
            if (entry.label && m_hidden.contains(*entry.label)) {
                description.view.hidden.push_back(entry.tip.toStdString());
            }
        }
    }

    QString tipAt(QPointF point) const override {
        const auto row = rowAt(point);
        if (!row) {
            return ScatterView::tipAt(point);
        }
        const WordGroups::Word word = drawingData<WordGroups>()->words[*row];
        return tr("%1\ngroup %2 · weight %3 · count %4")
            .arg(QString::fromStdString(word.token), QString::number(word.group + 1), formatScore(word.weight),
                 formatCount(std::llround(word.count)));
    }

private:
    std::set<int> m_hidden;
};

WorkingsPage::WorkingsPage(AppState& state)
    : m_state(state), m_spaces(new CompactComboBox), m_typed(new QLineEdit), m_tabs(makeLowerTabs()),
      m_sentence(new FigureView(state, "workings", tr("Workings"))), m_map(new GroupsView(state)) {
    identify(m_spaces, "space", tr("Space"));
    m_spaces->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_spaces->setMinimumContentsLength(10);
    m_spaces->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    identify(m_typed, "sentence", tr("Sentence"));
    m_typed->setPlaceholderText(tr("Select a row, or type a sentence here"));
    m_typed->setClearButtonEnabled(true);
    m_sentence->setLoadingText(tr("Working it out…"));
    m_sentence->describeBy([this] { return describeWorkings(); });
    m_map->setLoadingText(tr("Working it out…"));
    m_map->describeBy([this] { return describeGroups(); });
    addTabWithId(m_tabs, m_sentence, "sentence", tr("Sentence"));
    addTabWithId(m_tabs, m_map, "semantic-groups", tr("Semantic groups"));
    layOutPage(this, {m_spaces, m_typed}, m_tabs);

    connect(&state.workspace, &Workspace::spacesChanged, this, &WorkingsPage::offerSpaces);
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] { m_shownSpace.clear(); });
    // The figures' captions count the edits.
    connect(&state.workspace, &Workspace::rowsEdited, m_sentence, &FigureView::reload);
    connect(&state.workspace, &Workspace::rowsEdited, m_map, &FigureView::reload);
    connect(m_spaces, &QComboBox::activated, this, &WorkingsPage::load);
    connect(m_typed, &QLineEdit::textChanged, this, &WorkingsPage::load);
    connect(&state.selection, &Selection::rowsChanged, this, [this] {
        if (const int row = m_state.selection.selectedRow(); std::exchange(m_row, row) != row) {
            m_typed->clear();
            load();
        }
    });
}

void WorkingsPage::showEvent(QShowEvent*) {
    offerSpaces();
}

void WorkingsPage::offerSpaces() {
    if (m_spaces->view()->isVisible()) {
        whenClosed(m_spaces, [this] { offerSpaces(); });
        return;
    }
    // The one chosen before; else one that the maps show; else the first, of S3E if there is any.
    QVariantList wanted{m_shownSpace.empty() ? QVariant() : m_spaces->currentData()};
    for (const Space& space : m_state.selection.shownSpaces()) {
        wanted << QString::fromStdString(space.keys.space);
    }
    m_spaces->clear();
    const Captions captions(m_state.workspace.contents().spaces, m_state.workspace.contents().givenNames);
    for (const Space& space : m_state.workspace.contents().spaces) {
        if (weighsWords(space)) {
            addItemWithId(m_spaces, QString::fromStdString(space.name()), captions.title(space),
                          QString::fromStdString(space.keys.space));
            wanted << (groupsWords(space) ? m_spaces->itemData(m_spaces->count() - 1) : QVariant());
        }
    }
    wanted.removeIf([&](const QVariant& key) { return m_spaces->findData(key) < 0; });
    m_spaces->setCurrentIndex(wanted.isEmpty() ? 0 : m_spaces->findData(wanted[0]));
    m_spaces->setEnabled(m_spaces->count() > 0);
    m_typed->setEnabled(m_spaces->count() > 0);
    load();
}

const Space* WorkingsPage::chosenSpace() const {
    const std::vector<Space>& spaces = m_state.workspace.contents().spaces;
    const auto found = std::ranges::find(spaces, m_spaces->currentData().toString().toStdString(),
                                         [](const Space& space) { return space.keys.space; });
    return found == spaces.end() ? nullptr : &*found;
}

FigureView::Content WorkingsPage::describeWorkings() const {
    const Space* space = chosenSpace();
    if (space == nullptr) {
        return Message{tr("Run a study with S3E, SIF or GEM to see how it weighs the words of a sentence.")};
    }
    return FigureDescription{"workings", {space->id}}
        .set("row", m_row == Selection::kNoRow ? "first" : std::to_string(m_row))
        .set("text", m_typed->text().trimmed().toStdString());
}

FigureView::Content WorkingsPage::describeGroups() const {
    const Space* space = chosenSpace();
    if (space == nullptr) {
        return describeWorkings();
    }
    if (!groupsWords(*space)) {
        return Message{tr("Only S3E sorts words into semantic groups.")};
    }
    return FigureDescription{"groups", {space->id}};
}

void WorkingsPage::load() {
    if (!isVisible()) {
        return;
    }
    const Space* chosen = chosenSpace();
    const std::string space = chosen == nullptr ? "" : chosen->keys.space;
    const QString text = QString("%1 ").arg(m_row) + m_typed->text();
    const bool otherSpace = std::exchange(m_shownSpace, space) != space;
    const bool otherText = std::exchange(m_shownText, text) != text;
    if (otherSpace) {
        m_sentence->clearAndReload();
        m_map->reset();
        return;
    }
    const auto idleAndEmpty = [](const FigureView& view) { return !view.hasContent() && !view.isLoading(); };
    if (otherText || idleAndEmpty(*m_sentence)) {
        m_sentence->reload();
    }
    if (idleAndEmpty(*m_map)) {
        m_map->reload();
    }
}

} // namespace phrasescope
