#include "app/console.h"
#include "app/desktop/commands.h"
#include "app/desktop/window.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "ui/figures/figure_options.h"
#include "ui/report/report.h"

namespace phrasescope {
namespace {

class ReportCommand : public Command {
public:
    explicit ReportCommand(CLI::App& program)
        : Command(program, "report", "Write a study's figures, tables, audit and methods as one file") {
        takeProject();
        parser()
            .add_option("--space", m_options.spaces,
                        "A space for the maps and the networks; may be repeated (default: the one that the report is "
                        "about, beside its method's whole sentences)")
            ->allow_extra_args(false);
        parser().add_option(
            "--about", m_options.about,
            "The space that the finding names and the audit checks (default: the last --space, or else the best)");
        parser().add_option("--title", m_options.title, "The report's title");
        parser()
            .add_option("--sections", m_options.sections,
                        "The sections in order, with commas between them: " + join(reportSections(), ", ") +
                            ", or figure:NAME for one saved figure")
            ->delimiter(',')
            ->allow_extra_args(false);
        parser()
            .add_option("--figure", m_options.figures, "A saved figure for the section 'figures'; may be repeated")
            ->allow_extra_args(false);
        parser()
            .add_option("--with", m_results,
                        "Add the result of review, labels, words, outliers, duplicates, drift or search, with any "
                        "options as in duplicates:similarity=0.9:space=gem/span; may be repeated")
            ->allow_extra_args(false);
        parser().add_flag("!--no-audit", m_options.audit, "Leave out the audit, which takes most of the time");
        for (const OptionSpec& option : networkOptionSpecs()) {
            m_network.values[option.name] = option.defaultValue;
            takeOption(option, m_network);
        }
        parser().get_option("--threshold")->excludes("--quantile");
        parser().add_option("--out", m_out, "An .html or .pdf file")->required();
    }

private:
    void run() override {
        m_options.network = networkOptionsOf(m_network);
        std::ranges::transform(m_results, std::back_inserter(m_options.results), &ResultRequest::parse);
        checkSections(m_options.sections);
        requireReportFormat(m_out);
        announceOutput(m_out);
        const auto application = startWithoutDisplay();
        writeReport(makeReport(pipeline(), dataset(), m_options, progress()), m_out);
        print({{"out", m_out}}, m_out + '\n');
    }

    ReportOptions m_options;
    std::vector<std::string> m_results;
    Options m_network;
    std::string m_out;
};

} // namespace

void writeStudyReport(Pipeline& pipeline, const DatasetInfo& dataset, const std::filesystem::path& path) {
    const auto application = startWithoutDisplay();
    writeReport(makeReport(pipeline, dataset, {}, consoleProgress()), path);
}

std::unique_ptr<Command> reportCommand(CLI::App& program) {
    return std::make_unique<ReportCommand>(program);
}

} // namespace phrasescope
