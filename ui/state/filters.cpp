#include "ui/state/filters.h"

#include "core/base/text.h"
#include "core/formats/output/table_writer.h"
#include "ui/figures/map_settings.h"
#include <QRegularExpression>

namespace phrasescope {
namespace {

/// The view setting with a line for each chart's column. Without it, the charts are chosen from the data.
constexpr const char* kChartsSetting = "charts";

/// The view setting with the name of each chosen bin on a line.
std::string filterSetting(const std::string& column) {
    return "filter " + column;
}

/// Null if the dataset has no such column.
std::shared_ptr<const ColumnBins> binsOf(const Dataset& dataset, const LabelPalette& palette,
                                         const std::string& column) {
    if (column == Filters::kWords) {
        ColumnValues words{ColumnKind::Number};
        std::ranges::transform(dataset.rows, std::back_inserter(words.numbers),
                               [](const Row& row) { return splitWords(row.text).size(); });
        return std::make_shared<const ColumnBins>(binValues(words));
    }
    std::vector<std::string_view> cells;
    if (column == Filters::kLabel) {
        std::map<int, std::string> names;
        for (const int label : palette.order()) {
            names[label] = palette[label].shortName.toStdString();
        }
        std::ranges::transform(dataset.labelOfRow, std::back_inserter(cells),
                               [&](int label) { return std::string_view(names[label]); });
        return std::make_shared<const ColumnBins>(binTexts(cells));
    }
    const auto named = std::ranges::find(dataset.columns, colourChoiceOfSetting(column).name);
    if (named == dataset.columns.end()) {
        return nullptr;
    }
    const auto index = static_cast<std::size_t>(named - dataset.columns.begin());
    if (const ColumnValues values = readColumn(dataset, index); values.kind != ColumnKind::Text) {
        return std::make_shared<const ColumnBins>(binValues(values));
    }
    std::ranges::transform(dataset.rows, std::back_inserter(cells), [&](const Row& row) { return row.cell(index); });
    return std::make_shared<const ColumnBins>(binTexts(cells));
}

/// Whether a column tells its rows apart into a few groups, or is a date or a measurement; an id is neither.
bool isWorthAChart(const ColumnBins& column) {
    if (column.bins.size() < 2 || column.kind == ColumnKind::Date) {
        return column.bins.size() > 1;
    }
    if (column.kind == ColumnKind::Text) {
        return column.bins.size() <= 30 && column.bins[0].rows > 1;
    }
    return !std::ranges::all_of(column.bins, [](const ColumnBins::Bin& bin) {
        return bin.last.toDouble() - bin.first.toDouble() + 1 == bin.rows;
    });
}

std::vector<Filters::Chart> firstCharts(const Dataset& dataset, const LabelPalette& palette, const Progress& progress) {
    constexpr std::size_t kMostTried = 12;
    const QRegularExpression nameOfAnId(R"((^|[_ ])id$|Id$|ID$)");
    std::vector<Filters::Chart> charts;
    for (std::size_t i = 0; i < std::min(dataset.columns.size(), kMostTried) && charts.size() < 2; ++i) {
        progress.check();
        const std::string column = std::string(MapSettings::kColumn) + dataset.columns[i];
        if (const auto bins = binsOf(dataset, palette, column);
            isWorthAChart(*bins) && !QString::fromStdString(dataset.columns[i]).contains(nameOfAnId)) {
            charts.push_back({column, bins});
        }
    }
    if (const std::string words(Filters::kWords); charts.empty()) {
        charts.push_back({words, binsOf(dataset, palette, words)});
    }
    return charts;
}

QString describeFilter(const Filters::Chart& chart) {
    constexpr qsizetype kMostNamed = 3;
    QStringList firsts;
    QString last;
    for (const int bin : chart.chosen) {
        firsts << chart.bins->bins[bin].first;
        last = chart.bins->bins[bin].last;
    }
    QString values = firsts.first(std::min(firsts.size(), kMostNamed)).join(", ");
    if (chart.bins->kind != ColumnKind::Text) {
        values = firsts[0] == last ? last : Filters::tr("%1 to %2").arg(firsts[0], last);
    } else if (firsts.size() > kMostNamed) {
        values = Filters::tr("%1 and %2 more").arg(values, QString::number(firsts.size() - kMostNamed));
    }
    return Filters::titleOf(chart.column) + ": " + values;
}

/// For each bin of a chart, and first for the rows in none: 1 if its filter stops them.
std::vector<char> stoppedBins(const Filters::Chart& chart) {
    std::vector<char> stopped(chart.bins->bins.size() + 1, chart.chosen.empty() ? 0 : 1);
    for (const int bin : chart.chosen) {
        stopped[bin + 1] = 0;
    }
    return stopped;
}

} // namespace

Filters::Filters(JobRunner& jobs, Workspace& workspace, Selection& selection)
    : m_workspace(workspace), m_selection(selection), m_job(jobs) {
    connect(&workspace, &Workspace::datasetChanged, this, [this] {
        m_charts.clear();
        m_rowFilters.clear();
        Q_EMIT chartsChanged();
        apply();
        load();
    });
    connect(&workspace, &Workspace::rowsEdited, this, [this] {
        if (std::ranges::count(m_charts, kLabel, &Chart::column) > 0) {
            load();
        }
    });
}

std::vector<std::string> Filters::columns() const {
    const auto& dataset = m_workspace.contents().rows;
    if (!dataset) {
        return {};
    }
    std::vector<std::string> all;
    std::ranges::transform(dataset->columns, std::back_inserter(all),
                           [](const std::string& name) { return std::string(MapSettings::kColumn) + name; });
    if (!dataset->labels.empty()) {
        all.emplace_back(kLabel);
    }
    all.emplace_back(kWords);
    return all;
}

QString Filters::titleOf(const std::string& column) {
    if (column == kWords || column == kLabel) {
        return column == kWords ? tr("Words in a text") : tr("Label");
    }
    return QString::fromStdString(onOneLine(colourChoiceOfSetting(column).name));
}

void Filters::showChart(const std::string& column, bool shown) {
    std::string lines = shown ? column + '\n' : "\n";
    for (const Chart& chart : m_charts) {
        lines += chart.column == column ? "" : chart.column + '\n';
    }
    m_workspace.remember(kChartsSetting, lines);
    m_workspace.remember(filterSetting(column), {});
    load();
}

void Filters::load() {
    m_job.drop();
    const Workspace::Contents& contents = m_workspace.contents();
    if (!contents.rows) {
        return;
    }
    const auto show = [this](std::vector<Chart> charts) {
        for (Chart& chart : charts) {
            const QStringList names =
                QString::fromStdString(m_workspace.setting(filterSetting(chart.column))).split('\n');
            for (int bin = 0; bin < std::ssize(chart.bins->bins); ++bin) {
                if (chart.bins->bins[bin].rows > 0 && names.contains(chart.bins->bins[bin].first)) {
                    chart.chosen.insert(bin);
                }
            }
        }
        m_charts = std::move(charts);
        apply();
        Q_EMIT chartsChanged();
    };
    m_job.start(tr("Chart the columns"), [show, dataset = contents.rows, palette = contents.palette,
                                          lines = m_workspace.setting(kChartsSetting)](const Progress& progress) {
        std::vector<Chart> charts = lines.empty() ? firstCharts(*dataset, *palette, progress) : std::vector<Chart>();
        for (const std::string_view line : split(lines, '\n')) {
            const std::string column(line);
            if (const auto bins = column.empty() ? nullptr : binsOf(*dataset, *palette, column)) {
                charts.push_back({column, bins});
            }
        }
        return [show, charts] { show(charts); };
    });
}

void Filters::choose(const std::string& column, const std::set<int>& bins) {
    const auto chart = std::ranges::find(m_charts, column, &Chart::column);
    if (chart == m_charts.end()) {
        return;
    }
    std::set<int> chosen;
    QStringList names;
    for (const int bin : bins) {
        if (bin >= 0 && bin < std::ssize(chart->bins->bins) && chart->bins->bins[bin].rows > 0) {
            chosen.insert(bin);
            names << chart->bins->bins[bin].first;
        }
    }
    if (std::exchange(chart->chosen, chosen) != chosen) {
        m_workspace.remember(filterSetting(column), names.join('\n').toStdString());
        apply();
    }
}

void Filters::keepOnly(const QString& name, const std::vector<int>& rows) {
    RowFilter& filter = m_rowFilters.emplace_back(name, std::vector<char>(m_workspace.contents().dataset.rows));
    for (const int row : rows) {
        filter.passes.at(row) = 1;
    }
    apply();
}

void Filters::clear() {
    for (Chart& chart : m_charts) {
        chart.chosen.clear();
        m_workspace.remember(filterSetting(chart.column), {});
    }
    m_rowFilters.clear();
    apply();
}

std::vector<Filters::Chip> Filters::chips() {
    std::vector<Chip> chips;
    for (const Chart& chart : m_charts) {
        if (!chart.chosen.empty()) {
            chips.push_back({describeFilter(chart), [this, column = chart.column] { choose(column, {}); }});
        }
    }
    for (Index index = 0; index < std::ssize(m_rowFilters); ++index) {
        chips.push_back({m_rowFilters[index].name, [this, index] {
                             m_rowFilters.erase(m_rowFilters.begin() + index);
                             apply();
                         }});
    }
    return chips;
}

void Filters::addTo(ViewChanges& view) const {
    QStringList texts;
    for (const Chart& chart : m_charts) {
        if (!chart.chosen.empty()) {
            texts << describeFilter(chart);
        }
    }
    std::ranges::transform(m_rowFilters, std::back_inserter(texts), &RowFilter::name);
    view.filter = texts.join("; ").toStdString();
    view.kept = m_keptRows;
}

void Filters::apply() {
    const auto rows = static_cast<std::size_t>(m_workspace.contents().rows ? m_workspace.contents().dataset.rows : 0);
    std::vector<int> stops(rows); // how many filters stop each row
    bool any = !m_rowFilters.empty();
    for (const RowFilter& filter : m_rowFilters) {
        std::ranges::transform(stops, filter.passes, stops.begin(),
                               [](int own, char passes) { return own + 1 - passes; });
    }
    for (const Chart& chart : m_charts) {
        if (const std::vector<char> stopped = stoppedBins(chart); !chart.chosen.empty()) {
            any = true;
            std::ranges::transform(stops, chart.bins->binOfRow, stops.begin(),
                                   [&](int own, int bin) { return own + stopped[bin + 1]; });
        }
    }
    for (Chart& chart : m_charts) {
        const std::vector<char> stopped = stoppedBins(chart);
        const std::int16_t* bins = chart.bins->binOfRow.data();
        std::vector<int> counts(stopped.size());
        for (std::size_t row = 0; row < rows; ++row) {
            counts[bins[row] + 1] += static_cast<int>(stops[row] == stopped[bins[row] + 1]);
        }
        chart.passing.assign(counts.begin() + 1, counts.end());
    }
    if (!any && !m_kept) {
        return;
    }
    std::vector<char> kept(any ? rows : 0);
    m_keptRows.resize(kept.size() + 1);
    std::size_t count = 0;
    for (std::size_t row = 0; row < kept.size(); ++row) { // without a branch, which could not be predicted
        kept[row] = static_cast<char>(stops[row] == 0);
        m_keptRows[count] = static_cast<int>(row);
        count += kept[row];
    }
    m_keptRows.resize(count);
    m_kept = any ? std::make_shared<const std::vector<char>>(std::move(kept)) : nullptr;
    m_selection.admitOnly(m_kept);
    Q_EMIT changed();
}

} // namespace phrasescope
