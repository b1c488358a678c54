#pragma once

#include "core/review/results/result_kind.h"
#include "core/scoring/network.h"
#include "core/spaces/pipeline.h"
#include "ui/figures/figure_description.h"

#include <filesystem>

namespace phrasescope {

/// A study in words, figures and tables. All text in it is plain text.
struct Report {
    struct Heading {
        QString text;
    };
    struct Paragraph {
        QString lead; ///< starts the paragraph, in bold
        QString text;
    };
    struct Table {
        std::vector<QStringList> lines;                               ///< the header first
        QStringList help{};                                           ///< a tool tip for each column
        std::set<qsizetype> textColumns{0};                           ///< the others have numbers
        std::map<std::pair<std::size_t, qsizetype>, QColor> shades{}; ///< the backgrounds of cells, by line and column
    };
    struct NumberedFigure {
        QString name;
        Figure figure;
        double leastWidth = 0; ///< in pixels; on a narrower page it is laid out this wide, and then shrunk
    };
    using Block = std::variant<Heading, Paragraph, Table, NumberedFigure>;

    QString title;
    std::shared_ptr<const Dataset> rows;
    std::vector<Block> blocks{};
};

struct ReportOptions {
    std::vector<std::string> spaces{}; ///< those that the maps and the networks show; the last is audited
    bool audit = true;
    NetworkOptions network{}; ///< how the graphs of Figure 4 and of its table are built
    /// The map as the window shows it. If unset, the map is drawn with the settings that the window last stored.
    std::optional<FigureDescription> map{};
    std::vector<ResultRequest> results{}; ///< each gets a section, before the maps
};

/// Throws Error if the dataset has no scored space.
Report makeReport(Pipeline& pipeline, const DatasetInfo& dataset, const ReportOptions& options = {},
                  const Progress& progress = {});

/// Throws UsageError unless the extension is `.html` or `.pdf`.
void requireReportFormat(const std::filesystem::path& path);
/// Writes the report as one file. If that fails, any earlier file is left as it was.
void writeReport(const Report& report, const std::filesystem::path& path);

QByteArray reportAsHtml(const Report& report);
QByteArray reportAsPdf(const Report& report);

} // namespace phrasescope
