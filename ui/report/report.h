#pragma once

#include "core/review/results/result_kind.h"
#include "core/scoring/network.h"
#include "core/spaces/pipeline.h"
#include "ui/report/web_map.h"

#include <filesystem>

namespace phrasescope {

/// A study in words, figures and tables. All text in it is plain text.
struct Report {
    struct Heading {
        QString text;
    };
    struct Paragraph {
        enum class Tone : std::uint8_t { Plain, Finding, Note };

        QString lead; ///< starts the paragraph, in bold
        QString text;
        Tone tone = Tone::Plain;
    };
    struct Table {
        std::vector<QStringList> lines;                               ///< the header first
        QStringList help{};                                           ///< a tool tip for each column
        std::set<qsizetype> textColumns{0};                           ///< the others have numbers
        std::map<std::pair<std::size_t, qsizetype>, QColor> shades{}; ///< the backgrounds of cells, by line and column
        std::set<std::pair<std::size_t, qsizetype>> best{};           ///< the cells in bold
    };
    struct NumberedFigure {
        QString name{};
        Figure figure;
        double leastWidth = 0;              ///< in pixels; on a narrower page it is laid out this wide, and then shrunk
        std::optional<FigureStyle> style{}; ///< the author's own; without it, the figure is set to fit the page
        std::optional<MapRows> rows{};      ///< if it is a map of the report's rows, which a web page lets one explore
    };
    struct PinnedFigure {
        QString name{};
        QByteArray svg;
        QByteArray png;
        QString caption;
    };
    using Block = std::variant<Heading, Paragraph, Table, NumberedFigure, PinnedFigure>;

    QString title;
    std::shared_ptr<const Dataset> rows;
    std::vector<Block> blocks{};
};

/// The names of the sections that a report may have, in their usual order.
const std::vector<std::string>& reportSections();
/// Before the name of a saved figure, this makes the name of a section that has only that figure.
constexpr const char* kFigureSection = "figure:";
/// The sections that suit a dataset with these spaces.
std::vector<std::string> usualSections(const std::vector<Space>& all, bool hasTopics, bool hasResults);
/// Throws UsageError for a section that is unknown or named twice.
void checkSections(const std::vector<std::string>& sections);

struct ReportOptions {
    std::vector<std::string> spaces{}; ///< those that the maps and the networks show
    bool audit = true;                 ///< if false, there is no audit whatever `sections` says
    NetworkOptions network{};          ///< how the graphs of the networks' figure and table are built
    /// The map as the window shows it. If unset, the map is drawn with the settings that the window last stored.
    std::optional<FigureDescription> map{};
    std::vector<ResultRequest> results{}; ///< what the section `results` has
    std::string title{};                  ///< if empty, the report is named after the dataset
    std::string about{}; ///< the space of the finding and the audit; if empty, the last of `spaces` or else the best
    std::vector<std::string> sections{}; ///< in order; if there are none, the usual ones
    std::vector<std::string> figures{};  ///< the saved figures that the section `figures` has, in order
};

/// Throws Error if the dataset has no scored space, or if the project lacks a space or a figure that is named.
Report makeReport(Pipeline& pipeline, const DatasetInfo& dataset, const ReportOptions& options = {},
                  const Progress& progress = {});

/// Throws UsageError unless the extension is `.html` or `.pdf`.
void requireReportFormat(const std::filesystem::path& path);
/// Writes the report as one file. If that fails, any earlier file is left as it was.
void writeReport(const Report& report, const std::filesystem::path& path);

enum class PageLook : std::uint8_t { Report, FigureAlone };
QByteArray reportAsHtml(const Report& report, PageLook look = PageLook::Report);
QByteArray reportAsPdf(const Report& report);

} // namespace phrasescope
