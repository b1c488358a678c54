#include "ui/views/legend/legend_panel.h"

#include "ui/figures/captions.h"
#include "ui/figures/map_settings.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/legend/legend_tree.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QHBoxLayout>
#include <QLabel>
#include <QLineEdit>
#include <QMenu>
#include <QSlider>
#include <QToolButton>

namespace phrasescope {

LegendPanel::LegendPanel(AppState& state)
    : m_state(state), m_tree(new LegendTree(state)), m_heading(makeHeading("legend-heading")),
      m_switch(asLink(makeToolButton("topics-or-labels", {}))),
      m_showAll(asLink(makeToolButton("show-hidden", tr("Show all")))), m_search(new QLineEdit), m_levels(new QWidget),
      m_level(new QSlider(Qt::Horizontal)), m_actions(new QMenu(this)), m_buttons(new QHBoxLayout) {
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    identify(m_search, "search-the-legend", tr("Search the legend"));
    m_search->setPlaceholderText(tr("Find a name"));
    m_search->setClearButtonEnabled(true);
    m_search->setAcceptDrops(false);
    identify(m_level, "topic-level", tr("Level of the topics"));
    m_level->setToolTip(tr("Fewer and broader topics, or more and finer ones, on the map and in the table too"));
    m_level->setInvertedAppearance(true);
    m_level->setInvertedControls(true);
    m_level->setPageStep(1);
    m_level->setFixedWidth(48);
    auto* levels = new QHBoxLayout(m_levels);
    levels->setContentsMargins({});
    levels->setSpacing(3);
    for (QWidget* part :
         std::initializer_list<QWidget*>{makeMutedLabel(tr("fewer")), m_level, makeMutedLabel(tr("more"))}) {
        levels->addWidget(part);
    }
    auto* top = new QHBoxLayout;
    top->addWidget(m_heading, 1);
    top->addWidget(m_showAll);
    top->addWidget(m_switch);
    auto* finding = new QHBoxLayout;
    finding->addWidget(m_search, 1);
    finding->addWidget(m_levels);
    m_buttons->setSpacing(0);
    m_buttons->addStretch();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(top);
    column->addLayout(finding);
    column->addWidget(m_tree, 1);
    column->addLayout(m_buttons);

    connect(m_search, &QLineEdit::textChanged, m_tree, &LegendTree::search);
    connect(m_level, &QSlider::valueChanged, this, [this](int level) {
        MapOptions options = m_state.maps.options();
        options.topicLevel = level;
        m_state.maps.setOptions(options);
    });
    connect(m_switch, &QToolButton::clicked, this, &LegendPanel::switchColours);
    connect(m_showAll, &QToolButton::clicked, this, [this] {
        m_state.selection.select(Selection::kNoRow);
        m_state.maps.setHidden({});
    });
    connect(&state.workspace, &Workspace::datasetChanged, m_search, &QLineEdit::clear);
    connect(m_tree, &LegendTree::filled, this, &LegendPanel::showHeading);
    connect(&state.maps, &MapState::legendChanged, this, &LegendPanel::showHeading);
    connect(&state.selection, &Selection::shownSpacesChanged, this, &LegendPanel::showHeading);
    // Queued, since a button's own click leads here.
    connect(m_tree, &LegendTree::filled, this, &LegendPanel::showButtons, Qt::QueuedConnection);
    connect(m_tree, &QTreeWidget::itemSelectionChanged, this, &LegendPanel::showButtons);
    connect(&state.maps, &MapState::legendChanged, this, &LegendPanel::showButtons, Qt::QueuedConnection);
    connect(&state.selection, &Selection::selectionChanged, this, &LegendPanel::showButtons, Qt::QueuedConnection);
}

void LegendPanel::showHeading() {
    constexpr int kFewEntries = 12;
    const auto& colouring = m_state.maps.colouring();
    const Workspace::Contents& contents = m_state.workspace.contents();
    if (!contents.rows) {
        return;
    }
    const Topics* topics = m_tree->topics();
    int entries = 0;
    for (QTreeWidgetItemIterator item(m_tree, QTreeWidgetItemIterator::NoChildren); *item != nullptr; ++item) {
        ++entries;
    }
    QString title =
        colouring
            ? Captions(contents.spaces, contents.givenNames).inPlainWords(QString::fromStdString(colouring->title))
            : "";
    m_heading->setToolTip(plainTip(title));
    if (topics != nullptr) {
        title = entries == 1 ? tr("The rows form no separate topics") : tr("%1 topics").arg(formatCount(entries));
        if (m_tree->rootIsDecorated()) {
            title = tr("%1 in %2 groups").arg(title, formatCount(m_tree->topLevelItemCount()));
        }
    } else if (colouring && colouring->byLabels()) {
        std::set<int> used(contents.rows->labelOfRow.begin(), contents.rows->labelOfRow.end());
        used.erase(kUnlabelled);
        title = (used.size() == 1 ? tr("%1 label") : tr("%1 labels")).arg(formatCount(std::ssize(used)));
    }
    m_heading->setText(title);
    const bool byTopic = m_state.maps.colourName() == kTopicMeasure;
    m_switch->setText(byTopic ? tr("Show labels") : tr("Show topics"));
    m_switch->setVisible(m_state.selection.focus() != nullptr && (!byTopic || !contents.rows->labels.empty()));
    m_showAll->setVisible(!m_state.maps.hiddenLabels().empty());
    m_search->setVisible(entries > kFewEntries || !m_search->text().isEmpty());
    m_levels->setVisible(topics != nullptr && topics->levels.size() > 1);
    const QSignalBlocker quiet(m_level);
    m_level->setMaximum(topics == nullptr ? 0 : static_cast<int>(topics->levels.size()) - 1);
    m_level->setValue(m_tree->level());
}

void LegendPanel::showButtons() {
    while (m_buttons->count() > 1) {
        delete m_buttons->itemAt(0)->widget();
    }
    m_actions->clear();
    if (m_state.maps.colouring()) {
        addLegendActions(*m_actions, m_state, m_tree->choice());
    }
    for (QAction* action : m_actions->actions()) {
        action->setIconText(action->text());
        QToolButton* button = asLink(makeToolButton(action));
        m_buttons->insertWidget(m_buttons->count() - 1, button);
        button->show();
    }
}

void LegendPanel::switchColours() {
    MapState& maps = m_state.maps;
    if (maps.colourName() == kTopicMeasure) {
        maps.colourBy({});
        return;
    }
    if (!m_state.topics.topics()) { // they are found on the UMAP map, which therefore shows them best
        maps.setOptions(MapSettings::namedMap(m_state.workspace.contents().dataset).options);
    }
    maps.colourBy(std::string(kTopicMeasure));
}

} // namespace phrasescope
