#pragma once

#include "ui/figures/columns.h"
#include "ui/figures/figure_description.h"
#include "ui/state/selection.h"

namespace phrasescope {

/// The columns that have a chart, and the filters, which every view of rows heeds. A row passes if it is in a chosen
/// bin of each chart that has any, and among the rows of each `keepOnly`.
class Filters : public QObject {
    Q_OBJECT

public:
    // A column is one of these two, or MapSettings::kColumn followed by the name of one of the user's.
    static constexpr std::string_view kWords = "words";
    static constexpr std::string_view kLabel = "label";

    struct Chart {
        std::string column;
        std::shared_ptr<const ColumnBins> bins;
        std::set<int> chosen{};     ///< the bins that filter; none if the chart is no filter
        std::vector<int> passing{}; ///< for each bin, its rows that pass the other filters
    };
    struct Chip {
        QString text;
        std::function<void()> remove;
    };

    Filters(JobRunner& jobs, Workspace& workspace, Selection& selection);

    /// Every column that can have a chart.
    std::vector<std::string> columns() const;
    static QString titleOf(const std::string& column);
    const std::vector<Chart>& charts() const { return m_charts; }
    /// Adds a column's chart at the top, or removes it with its filter.
    void showChart(const std::string& column, bool shown);
    void choose(const std::string& column, const std::set<int>& bins);
    /// Adds a filter that only these rows pass. The project does not keep it.
    void keepOnly(const QString& name, const std::vector<int>& rows);
    void clear();

    /// One for each filter.
    std::vector<Chip> chips();
    /// For each row, whether it passes; null while there is no filter.
    const std::shared_ptr<const std::vector<char>>& kept() const { return m_kept; }
    /// The rows that pass, ascending; none while there is no filter.
    const std::vector<int>& keptRows() const { return m_keptRows; }
    void addTo(ViewChanges& view) const;

Q_SIGNALS:
    /// Emitted when a chart is added or removed, or has other bins.
    void chartsChanged();
    /// Emitted when other rows pass.
    void changed();

private:
    struct RowFilter {
        QString name;
        std::vector<char> passes;
    };

    void load();
    void apply();

    Workspace& m_workspace;
    Selection& m_selection;
    LatestJob m_job;
    std::vector<Chart> m_charts;
    std::vector<RowFilter> m_rowFilters;
    std::shared_ptr<const std::vector<char>> m_kept;
    std::vector<int> m_keptRows;
};

} // namespace phrasescope
