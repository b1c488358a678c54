#pragma once

#include "ui/figures/map_settings.h"
#include "ui/state/selection.h"

namespace phrasescope {

/// How every map is laid out and coloured.
class MapState : public QObject {
    Q_OBJECT

public:
    /// What dragging on a map does.
    enum class Tool : std::uint8_t { Pan, Box, Lasso };

    MapState(JobRunner& jobs, Workspace& workspace, const Selection& selection);

    /// Null while there is no dataset.
    const std::shared_ptr<const Colouring>& colouring() const { return m_colouring; }
    /// The colouring as view settings and lessons spell it; see MapSettings::colour.
    const std::string& colourName() const { return m_colourName; }
    void colourBy(const std::string& name);
    /// What `colouring()` was computed from. It follows `colourName()` once that colouring is ready.
    const ColourChoice& colourChoice() const { return m_choice; }

    // A label here is one of the colouring's palette: a label of the dataset, or a value that stands in for one.

    /// Gives a label another colour, which the project keeps.
    void recolour(int label, const QColor& colour);
    /// A label's style, with the colour that the user gave it.
    Style styleOf(int label) const;
    /// The label of each row of the dataset.
    const std::vector<int>& labelOfRow() const;
    const std::set<int>& hiddenLabels() const { return m_hidden; }
    void setHidden(const std::set<int>& labels);
    /// Hides a label or shows it again. `alone` hides all others or, if they are hidden already, shows all.
    void toggleLabel(int label, bool alone);
    /// The dataset's rows whose label `wanted` accepts.
    std::vector<int> rowsWith(const std::function<bool(int label)>& wanted) const;

    /// The labels that the user is pointing at. The maps dim all others meanwhile.
    const std::set<int>& liftedLabels() const { return m_lifted; }
    void lift(const std::set<int>& labels);
    /// Whether the side panel shows the legend, so that the figures need not.
    bool legendIsBeside() const { return m_legendBeside; }
    void setLegendBeside(bool beside);

    const MapOptions& options() const { return m_options; }
    void setOptions(const MapOptions& options);

    /// Describes a figure of the shown spaces, with the present layout, overlays, colouring and focus.
    FigureDescription describe(const std::string& kind) const;
    /// Sets the options that say how a figure of the first shown spaces is coloured.
    void addColouring(FigureDescription& description) const;
    /// Leaves a description only the space in focus, unless its colours need the others. A saved figure then outlives
    /// them.
    void narrowToFocus(FigureDescription& description) const;
    /// Adds the hidden and recoloured labels to `view`, by the names that they have in a figure's legend.
    void addLegendChanges(ViewChanges& view, const std::vector<LegendEntry>& legend) const;

    Tool tool() const { return m_tool; }
    void setTool(Tool tool);

Q_SIGNALS:
    void colouringChanged();
    /// Emitted when a label is hidden or shown, a value that is not a label is recoloured, or the legend moves.
    void legendChanged();
    void liftChanged();
    void toolChanged();
    void optionsChanged();

private:
    void restore();
    void rememberSettings();
    void colour();
    void setColouring(std::shared_ptr<const Colouring> colouring, const ColourChoice& choice);
    void forgetHidden();
    /// The name of the view setting with the colour of a value that is not a label of the dataset.
    std::string colourSetting(const QString& value) const;

    JobRunner& m_jobs;
    Workspace& m_workspace;
    const Selection& m_selection;
    LatestJob m_job;
    std::shared_ptr<const Colouring> m_colouring;
    std::string m_digest; ///< of the dataset that was last restored
    std::string m_colourName;
    ColourChoice m_choice;
    std::set<int> m_hidden;
    std::set<int> m_lifted;
    bool m_legendBeside = false;
    Tool m_tool = Tool::Pan;
    MapOptions m_options;
};

} // namespace phrasescope
