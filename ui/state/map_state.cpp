#include "ui/state/map_state.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "ui/figures/project_figures.h"

#include <algorithm>

namespace phrasescope {

MapState::MapState(JobRunner& jobs, Workspace& workspace, const Selection& selection)
    : m_jobs(jobs), m_workspace(workspace), m_selection(selection), m_job(jobs) {
    connect(&workspace, &Workspace::datasetChanged, this, &MapState::restore);
    connect(&workspace, &Workspace::rowsEdited, this, &MapState::colour);
    connect(&workspace, &Workspace::namesChanged, this, [this] {
        if (m_colourName == kTopicMeasure) {
            colour();
        }
    });
    connect(&workspace, &Workspace::spacesMade, this, [this](const std::vector<Space>&, bool namedMap) {
        if (namedMap) {
            const MapSettings settings = MapSettings::namedMap(m_workspace.contents().dataset);
            setOptions(settings.options);
            colourBy(settings.colour);
        }
    });
    for (const auto signal : {&Selection::shownSpacesChanged, &Selection::focusChanged}) {
        connect(&selection, signal, this, [this] {
            // The selection hears of another dataset first, while the colours are still the last one's.
            const bool restored = m_workspace.contents().dataset.digest == m_digest;
            if (restored && !m_colourName.empty() && !m_colourName.starts_with(MapSettings::kColumn)) {
                colour();
            }
        });
    }
}

void MapState::restore() {
    m_digest = m_workspace.contents().dataset.digest;
    const MapSettings settings = MapSettings::read(m_workspace.settings(), m_workspace.contents().dataset,
                                                   !m_workspace.contents().topicSteps.empty());
    m_options = settings.options;
    m_hidden.clear();
    m_lifted.clear();
    const std::string hidden = m_workspace.setting("hidden");
    for (const std::string_view label : splitWords(hidden)) {
        m_hidden.insert(parseNumber<int>(label).value_or(kUnlabelled));
    }
    m_colourName = settings.colour;
    m_choice = {};
    const auto& palette = m_workspace.contents().palette;
    m_colouring = palette ? std::make_shared<const Colouring>(palette) : nullptr;
    Q_EMIT optionsChanged();
    colour();
}

void MapState::colourBy(const std::string& name) {
    forgetHidden();
    m_colourName = name;
    rememberSettings();
    colour();
}

void MapState::forgetHidden() {
    m_hidden.clear();
    m_workspace.remember("hidden", {});
}

void MapState::colour() {
    m_job.drop();
    const Workspace::Contents& contents = m_workspace.contents();
    const ColourChoice choice = colourChoiceOfSetting(m_colourName);
    const bool column = choice.kind == ColourChoice::Kind::Column;
    if (choice.kind == ColourChoice::Kind::Labels || (!column && m_selection.focus() == nullptr)) {
        setColouring(contents.palette ? std::make_shared<const Colouring>(contents.palette) : nullptr, {});
        return;
    }
    // The views then find the colouring in the pipeline's cache.
    const auto work = [this, column, choice, dataset = contents.dataset, pipeline = m_workspace.pipeline(),
                       spaces = m_selection.focusAndRival(), k = m_selection.clusterCount()](const Progress& progress) {
        const Space* rival = spaces.size() > 1 ? &spaces[1] : nullptr;
        const auto made = column ? colouringByColumn(*pipeline, dataset, choice.name, progress)
                                 : colouringByMeasure(*pipeline, choice.name, spaces[0], rival, k, progress);
        return [this, made, choice] { setColouring(made, choice); };
    };
    m_job.start(tr("Colour the maps"), work, [this, column](const QString& error) {
        if (!error.isEmpty() && !column && std::ranges::any_of(m_selection.shownSpaces(), &Space::outdated)) {
            return; // an edit has replaced the space, and the new one is on its way
        }
        colourBy({});
        if (!error.isEmpty()) {
            Q_EMIT m_jobs.noted(tr("The maps are coloured by label: %1").arg(error));
        }
    });
}

void MapState::setColouring(std::shared_ptr<const Colouring> colouring, const ColourChoice& choice) {
    if (m_colouring && colouring && !m_colouring->byLabels() &&
        !m_colouring->palette->hasSameLabels(*colouring->palette)) {
        forgetHidden(); // they were other values
    }
    m_colouring = std::move(colouring);
    m_choice = choice;
    m_lifted.clear();
    Q_EMIT colouringChanged();
}

void MapState::recolour(int label, const QColor& colour) {
    if (m_colouring->byLabels() && label != kUnlabelled) {
        m_workspace.recolour(label, colour);
        return;
    }
    m_workspace.remember(colourSetting((*m_colouring->palette)[label].name), colour.name().toStdString());
    Q_EMIT legendChanged();
}

std::string MapState::colourSetting(const QString& value) const {
    return formatted("colour in {} of {}", m_choice.text(), value.toStdString());
}

Style MapState::styleOf(int label) const {
    const LabelPalette::Entry& entry = (*m_colouring->palette)[label];
    const QColor chosen = QColor::fromString(m_workspace.setting(colourSetting(entry.name)));
    return {chosen.isValid() ? chosen : entry.style.colour, entry.style.marker};
}

const std::vector<int>& MapState::labelOfRow() const {
    return m_colouring->byLabels() ? m_workspace.contents().rows->labelOfRow : m_colouring->valueOfRow;
}

void MapState::setHidden(const std::set<int>& labels) {
    m_hidden = labels;
    std::string numbers;
    for (const int hidden : m_hidden) {
        numbers += std::to_string(hidden) + ' ';
    }
    m_workspace.remember("hidden", numbers);
    Q_EMIT legendChanged();
}

void MapState::toggleLabel(int label, bool alone) {
    std::set<int> hidden = m_hidden;
    toggleHidden(hidden, m_colouring->palette->order(), label, alone);
    setHidden(hidden);
}

void MapState::lift(const std::set<int>& labels) {
    if (std::exchange(m_lifted, labels) != labels) {
        Q_EMIT liftChanged();
    }
}

void MapState::setLegendBeside(bool beside) {
    if (std::exchange(m_legendBeside, beside) != beside) {
        Q_EMIT legendChanged();
    }
}

void MapState::setTool(Tool tool) {
    m_tool = tool;
    Q_EMIT toolChanged();
}

std::vector<int> MapState::rowsWith(const std::function<bool(int)>& wanted) const {
    const std::vector<int>& labels = labelOfRow();
    std::vector<int> rows;
    for (int row = 0; row < std::ssize(labels); ++row) {
        if (wanted(labels[row])) {
            rows.push_back(row);
        }
    }
    return rows;
}

FigureDescription MapState::describe(const std::string& kind) const {
    FigureDescription described{kind, idsOf(m_selection.shownSpaces())};
    addColouring(described);
    setMapOptions(described, m_options);
    return described;
}

void MapState::addColouring(FigureDescription& description) const {
    description.set("colour", m_choice.text()).set("focus", m_selection.focus() - m_selection.shownSpaces().data() + 1);
    setClusterCount(description, m_selection.clusterCount());
}

void MapState::narrowToFocus(FigureDescription& description) const {
    if (m_choice != ColourChoice{ColourChoice::Kind::Measure, "change"}) {
        description.spaces = {m_selection.focus()->id};
        description.set("focus", 1);
    }
}

void MapState::addLegendChanges(ViewChanges& view, const std::vector<LegendEntry>& legend) const {
    for (const LegendEntry& entry : legend) {
        if (entry.label && m_hidden.contains(*entry.label)) {
            view.hidden.push_back(entry.tip.toStdString());
        }
        if (const std::string colour = m_workspace.setting(colourSetting(entry.tip)); !colour.empty()) {
            view.colours[entry.tip.toStdString()] = colour;
        }
    }
}

void MapState::setOptions(const MapOptions& options) {
    if (std::exchange(m_options, options) == options) {
        return;
    }
    rememberSettings();
    Q_EMIT optionsChanged();
}

void MapState::rememberSettings() {
    for (const auto& [name, value] : settingsOf(m_options)) {
        m_workspace.remember(name, value);
    }
    m_workspace.remember("colour", m_colourName);
}

} // namespace phrasescope
