#include "ui/report/report.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/scoring/lead.h"
#include "core/scoring/score_specs.h"
#include "core/store/topic_store.h"
#include "core/tables/graph_tables.h"
#include "ui/figures/captions.h"
#include "ui/figures/kinds/networks/network_panels.h"
#include "ui/figures/map_settings.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/saved_figures.h"
#include "ui/report/figure_page.h"
#include "ui/report/finding.h"
#include "ui/report/methods_text.h"
#include "ui/report/result_sections.h"
#include "ui/report/topic_table.h"

#include <algorithm>

namespace phrasescope {
namespace {

/// The maps of these spaces, with the layout, overlays and colours that the window last stored.
FigureDescription storedMap(const Project& project, const DatasetInfo& dataset, const std::vector<Space>& spaces,
                            bool hasTopics) {
    const MapSettings settings = MapSettings::read(loadViewSettings(project, dataset), dataset, hasTopics);
    FigureDescription map{"map", idsOf(spaces)};
    setMapOptions(map, settings.options);
    return map.set("colour", colourChoiceOfSetting(settings.colour).text());
}

std::vector<Space> usableAmong(std::vector<Space> spaces) {
    std::erase_if(spaces, std::not_fn(&Space::usable));
    return spaces;
}

/// A named map of one space with no labels has nothing to compare, and its graph has no labels to show.
bool hasOnlyTopics(const std::vector<Space>& usable, bool hasTopics) {
    return hasTopics && usable.size() == 1 && usable[0].recipe.dataset.labels == 0;
}

/// Adds the sections of one report to it, in any order.
class ReportMaker {
public:
    ReportMaker(Pipeline& pipeline, DatasetInfo dataset, ReportOptions options)
        : m_pipeline(&pipeline), m_dataset(std::move(dataset)), m_options(std::move(options)),
          m_all(listSpaces(pipeline.project(), m_dataset)), m_hadTopics(!topicSteps().empty()) {
        if (std::ranges::none_of(m_all, &Space::usable)) {
            throw Error(pipeline.project().path().string() + ": '" + m_dataset.name +
                        "' has no scored space to report on; run a study first");
        }
        chooseSpaces();
        chooseSections();
    }

    Report make(const Progress& progress) {
        const bool audits = has("audit");
        m_progress = progress.part(audits ? 0.6 : 0, 0.95);
        if (audits) {
            m_audit = auditSpace(*m_pipeline, m_subject, m_rival ? &*m_rival : nullptr, progress.part(0, 0.6));
            m_all = listSpaces(m_pipeline->project(), m_dataset); // the audit adds intervals to the scores
        }
        m_report = {title(), m_pipeline->dataset(m_dataset)};
        Report results{{}, m_report.rows}; // made first, since the methods say how they were computed
        m_resultMethods = addResultSections(results, *m_pipeline, m_dataset, m_options.results, progress.silent());
        m_results = std::move(results.blocks);
        if (m_sections.empty() || m_sections[0] != "finding") {
            addSource();
        }
        for (const std::string& section : m_sections) {
            addSection(section);
        }
        return std::move(m_report);
    }

private:
    std::vector<TopicStep> topicSteps() const { return listTopicSteps(m_pipeline->project(), m_dataset); }
    bool has(std::string_view section) const { return std::ranges::count(m_sections, section) > 0; }
    void add(auto... blocks) { (m_report.blocks.emplace_back(std::move(blocks)), ...); }
    QString nameOf(const Space& space) const { return Captions(m_all).title(space); }

    void chooseSpaces() {
        m_shown = spacesFor(m_all, {"hubs", m_options.spaces});
        if (!m_options.about.empty()) {
            m_subject = spacesFor(m_all, {"hubs", {m_options.about}})[0];
        } else {
            m_subject = m_options.spaces.empty() ? bestSpaceToReport(m_all) : m_shown.back();
        }
        if (m_options.spaces.empty() && std::ranges::count(m_shown, m_subject.id, &Space::id) == 0) {
            m_shown.back() = m_subject;
            const auto partner = std::ranges::find_if(m_all, [&](const Space& space) { // the sentence comes first
                return space.usable() && space.id != m_subject.id && space.methodName() == m_subject.methodName();
            });
            if (m_shown.size() > 1 && partner != m_all.end()) {
                m_shown[0] = *partner;
            }
        }
        std::ranges::for_each(m_shown, requireUsable);
        requireUsable(m_subject);
        const bool pairIsNamed = m_options.about.empty() && m_options.spaces.size() > 1;
        m_rival = pairIsNamed ? m_shown[m_shown.size() - 2] : closestRival(m_all, m_subject);
    }

    /// Leaves the name of each saved figure in the place of `figures`.
    void chooseSections() {
        checkSections(m_options.sections);
        std::vector<std::string> wanted = m_options.sections;
        if (wanted.empty()) {
            wanted = usualSections(m_all, m_hadTopics, !m_options.results.empty());
        }
        for (const char* section : {"results", "figures"}) { // what has been asked for is never left out
            if (std::ranges::count(wanted, section) == 0) {
                wanted.emplace_back(section);
            }
        }
        for (const std::string& section : wanted) {
            if (section == "figures") {
                std::ranges::transform(m_options.figures, std::back_inserter(m_sections),
                                       [](const std::string& name) { return kFigureSection + name; });
            } else if (section != "audit" || m_options.audit) {
                m_sections.push_back(section);
            }
        }
        for (const std::string& section : m_sections) {
            if (section.starts_with(kFigureSection)) { // fails before the slow parts
                m_saved[section] = findFigure(m_pipeline->project(), section.substr(section.find(':') + 1));
            }
        }
    }

    QString title() const {
        if (!m_options.title.empty()) {
            return QString::fromStdString(m_options.title).simplified();
        }
        const QString name = QString::fromStdString(m_dataset.name);
        if (!m_options.results.empty()) {
            return "A review of " + name;
        }
        return hasOnlyTopics(usableAmong(m_all), m_hadTopics) ? "The topics of " + name
                                                              : "How the embeddings of " + name + " cluster";
    }

    void addSection(const std::string& section) {
        static const std::map<std::string_view, void (ReportMaker::*)()> adders{
            {"finding", &ReportMaker::addFinding},
            {"results", &ReportMaker::addResults},
            {"map", &ReportMaker::addMap},
            {"topics", &ReportMaker::addTopics},
            {"clustering", &ReportMaker::addClustering},
            {"networks", &ReportMaker::addNetworks},
            {"audit", &ReportMaker::addAudit},
            {"methods", &ReportMaker::addMethods},
            {"scores", &ReportMaker::addScores}};
        if (m_saved.contains(section)) {
            addSaved(m_saved.at(section));
        } else {
            (this->*adders.at(section))();
        }
    }

    /// Numbers the figure that `make` gives, or says why there is none.
    void addNumbered(const auto& make) {
        const QString name = QString("Figure %1").arg(++m_figures);
        try {
            auto figure = make();
            figure.name = name;
            add(std::move(figure));
        } catch (const Error& error) {
            add(Report::Paragraph{name + " is left out.", error.what()});
        }
    }

    /// Only the maps of the report's own dataset can be explored.
    Report::NumberedFigure draw(const DatasetInfo& dataset, const FigureDescription& description) const {
        Report::NumberedFigure drawn{.figure = makeFigure(*m_pipeline, dataset, description, m_progress.silent())};
        if (dataset.id == m_dataset.id) {
            drawn.rows = mapRowsOf(*m_pipeline, dataset, description);
        }
        return drawn;
    }

    void addFigure(const FigureDescription& description) {
        addNumbered([&] { return draw(m_dataset, description); });
    }

    void addTable(const ResultRequest& request) {
        addPaperTable(m_report, *m_pipeline, m_dataset, request, m_progress.silent());
    }

    void addSaved(const FigureRecord& record) {
        add(Report::Heading{QString::fromStdString(record.name)});
        if (record.pinned()) {
            addNumbered([&] { return loadPinnedFigure(m_pipeline->project(), record.name); });
            return;
        }
        addNumbered([&] {
            Report::NumberedFigure drawn =
                draw(datasetOfFigure(m_pipeline->project(), record), descriptionOfJson(record.request));
            drawn.style = styleOfJson(record.style);
            return drawn;
        });
    }

    /// Also says what the spaces' names mean, since a reader may never have seen the program.
    void addSource() {
        std::set<Extraction> parts{m_subject.recipe.extraction};
        for (const Space& space : m_shown) {
            parts.insert(space.recipe.extraction);
        }
        if (std::ranges::count(parts, Extraction::Kind::SpanBeforeAfter, &Extraction::kind) > 0) {
            parts.insert(kSpan);
        }
        QString terms;
        if (m_all.size() > 1 || m_subject.recipe.extraction != kSentence) {
            terms = "A space is the vectors that one method gives to one part of each text";
            for (const Extraction part : parts) {
                terms += "; “" + Captions(m_all).extraction(part) + "” is " + explainExtraction(part);
            }
            terms += ". ";
        }
        const QString source = Captions(usableAmong(m_all)).source();
        // The methods give the recipe in words.
        add(Report::Paragraph{
            {}, terms + (has("methods") ? source.section(" Recipe: ", 0, -2) : source), Report::Paragraph::Tone::Note});
    }

    void addFinding() {
        const bool first = m_report.blocks.empty();
        if (!first) {
            add(Report::Heading{"Finding"});
        }
        add(describeFinding(*m_pipeline, m_all, m_subject, m_audit));
        if (first) {
            addSource();
        }
    }

    void addResults() { std::ranges::move(m_results, std::back_inserter(m_report.blocks)); }

    void addMap() {
        add(Report::Heading{m_shown.size() > 1 ? "Maps" : "Map"});
        addFigure(m_options.map ? *m_options.map : storedMap(m_pipeline->project(), m_dataset, m_shown, m_hadTopics));
    }

    void addTopics() {
        const std::vector<TopicStep> steps = topicSteps(); // the map may have found some
        for (const Space& space : m_shown) {
            if (currentTopicStep(steps, space.id) != 0) {
                const Report::Paragraph summary = describeTopics(*topicsOf(*m_pipeline, space, m_progress.silent()));
                add(Report::Heading{"Topics of " + nameOf(space)},
                    Report::Paragraph{{}, (summary.lead + ' ' + summary.text).trimmed()},
                    topicTable(*m_pipeline, space, m_progress.silent()));
            }
        }
    }

    void addClustering() {
        const std::string_view leading = leadingScore(usableAmong(m_all)).name;
        add(Report::Heading{"Clustering"});
        addFigure(FigureDescription{"sweep"}.set("score", leading));
        addFigure(FigureDescription{"bars"}.set("score", m_dataset.labels > 1 ? "homogeneity" : leading));
    }

    void addNetworks() {
        add(Report::Heading{"Networks"});
        try {
            cachedNetworks(*m_pipeline, m_shown, m_options.network, m_progress); // the slow part, with progress
            FigureDescription hubs{"hubs", idsOf(m_shown)};
            setNetworkOptions(hubs, m_options.network);
            addFigure(hubs);
            addTable({"networks", graphTableOptions(m_options.network), {}, idsOf(m_shown)});
        } catch (const Error& error) {
            add(Report::Paragraph{"The networks are left out.", error.what()});
        }
    }

    void addAudit() {
        add(Report::Heading{"Audit of " + nameOf(m_subject)});
        for (const Finding& finding : m_audit) {
            QString answer = QString::fromStdString(finding.answer);
            if (m_rival) {
                answer.replace(QString::fromStdString(m_rival->name()), "“" + nameOf(*m_rival) + "”");
            }
            add(Report::Paragraph{QString::fromStdString((finding.warns ? "Take care. " : "") + finding.question),
                                  answer});
        }
    }

    void addMethods() {
        const std::optional rule = has("networks") ? std::optional(m_options.network.rule) : std::nullopt;
        const MethodsText methods = describeMethods(usableAmong(m_all), m_subject, rule, !topicSteps().empty());
        add(Report::Heading{"Methods"}, Report::Paragraph{{}, (methods.paragraph + ' ' + m_resultMethods).trimmed()},
            Report::Heading{"References"});
        for (const QString& reference : methods.references) {
            add(Report::Paragraph{{}, reference, Report::Paragraph::Tone::Note});
        }
    }

    void addScores() {
        add(Report::Heading{"Scores"});
        addTable({"scores"});
        if (const std::string noise = describeRandomScore(m_all, findScore("spatial_histogram")); !noise.empty()) {
            add(Report::Paragraph{{},
                                  "The spatial histogram alone is no sign of clusters. " +
                                      QString::fromStdString(noise),
                                  Report::Paragraph::Tone::Note});
        }
        std::vector<Space> withGraphs;
        std::vector<std::string> scores;
        std::ranges::copy_if(m_all, std::back_inserter(withGraphs),
                             [](const Space& space) { return space.result.scores.contains("graph_density"); });
        for (const ScoreSpec& score : scoreSpecs()) {
            const auto hasIt = [&](const Space& space) { return space.result.scores.contains(score.name); };
            if (score.ofNetwork() && isInScoreTables(score) && std::ranges::any_of(withGraphs, hasIt)) {
                scores.emplace_back(score.name);
            }
        }
        if (!scores.empty()) {
            add(Report::Heading{"Scores of the graphs"});
            addTable({"scores", {{{"scores", join(scores, ",")}}}, {}, idsOf(withGraphs)});
        }
    }

    Pipeline* m_pipeline;
    DatasetInfo m_dataset;
    ReportOptions m_options;
    std::vector<Space> m_all;
    bool m_hadTopics;
    std::vector<Space> m_shown; ///< on the maps and in the networks
    Space m_subject;            ///< of the finding and the audit
    std::optional<Space> m_rival;
    std::vector<std::string> m_sections;
    std::map<std::string, FigureRecord> m_saved; ///< by section
    Progress m_progress;
    std::vector<Finding> m_audit;
    std::vector<Report::Block> m_results;
    QString m_resultMethods;
    int m_figures = 0;
    Report m_report;
};

} // namespace

const std::vector<std::string>& reportSections() {
    static const std::vector<std::string> all{"finding",  "results", "map",   "topics",  "clustering",
                                              "networks", "figures", "audit", "methods", "scores"};
    return all;
}

std::vector<std::string> usualSections(const std::vector<Space>& all, bool hasTopics, bool hasResults) {
    const std::vector<Space> usable = usableAmong(all);
    // A review of one space has nothing to compare either, and its results are its findings.
    const bool onlyReview = hasResults && usable.size() == 1;
    std::vector<std::string> sections = reportSections();
    if (onlyReview) {
        std::erase(sections, "finding");
    }
    if (onlyReview || hasOnlyTopics(usable, hasTopics)) {
        std::erase(sections, "clustering");
        std::erase(sections, "networks");
    }
    return sections;
}

void checkSections(const std::vector<std::string>& sections) {
    for (const std::string& section : sections) {
        if (!section.starts_with(kFigureSection) && std::ranges::count(reportSections(), section) == 0) {
            throw UsageError(formatted("unknown section {}: use {} or {}NAME", quotedBriefly(section),
                                       join(reportSections(), ", "), kFigureSection));
        }
        if (std::ranges::count(sections, section) > 1) {
            throw UsageError(formatted("the section {} is named twice", quotedBriefly(section)));
        }
    }
}

Report makeReport(Pipeline& pipeline, const DatasetInfo& dataset, const ReportOptions& options,
                  const Progress& progress) {
    const GivenNames names = loadGivenNames(pipeline.project());
    const NamesInUse inUse(names);
    return ReportMaker(pipeline, dataset, options).make(progress);
}

void requireReportFormat(const std::filesystem::path& path) {
    requireExtension(path, {".html", ".pdf"});
}

void writeReport(const Report& report, const std::filesystem::path& path) {
    requireReportFormat(path);
    writeBytes(path, extensionOf(path) == ".pdf" ? reportAsPdf(report) : reportAsHtml(report));
}

} // namespace phrasescope
