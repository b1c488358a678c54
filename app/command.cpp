#include "app/command.h"

#include "app/console.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/embed/embedder.h"
#include "core/exchange/import.h"
#include "core/hub/consent.h"

#include <iostream>

namespace phrasescope {

std::string typeNameOf(const OptionSpec& spec) {
    if (!spec.choices.empty()) {
        return join(spec.choices, "|");
    }
    if (spec.kind == OptionSpec::Kind::File) {
        return "FILE";
    }
    return spec.kind == OptionSpec::Kind::Text ? "TEXT" : "N";
}

Command::Command(CLI::App& program, const std::string& name, const std::string& description)
    : m_parser(program.add_subcommand(name, description)), m_progress(consoleProgress()) {
    m_parser->add_option("--threads", m_threads, "Threads to use; 0, the default, is every core")
        ->check(CLI::Range(0, 4096));
    m_parser->add_flag("--json", m_json, "Print the result as JSON");
    m_parser->add_flag_callback("--json-progress", reportProgressAsJson, "Print progress and notes as lines of JSON");
    m_parser
        ->add_option_function<std::vector<std::string>>(
            "--send-to",
            [](const std::vector<std::string>& urls) {
                for (const std::string& url : urls) {
                    agreeToSend(ServerAddress::parse(url));
                }
            },
            "Agree that `remote` sends texts, and any key in PHRASESCOPE_API_KEY, to this address")
        ->type_name("URL")
        ->allow_extra_args(false);
}

void Command::execute(std::shared_ptr<Executor> executor) {
    m_executor = std::move(executor);
    setThreadCount(m_threads);
    const OutputGuard guard;
    run();
}

void Command::takeWholeProject() {
    m_parser->add_option("PROJECT", m_project, "A .phrasescope file")->required();
}

void Command::takeProject(const std::string& datasetHelp) {
    takeWholeProject();
    m_parser->add_option("--dataset", m_dataset, datasetHelp);
}

void Command::takeOption(const OptionSpec& spec, Options& options) {
    addOption(spec, "--" + spec.name,
              [name = spec.name, &options](const std::string& value) { options.values[name] = value; });
}

void Command::addOption(const OptionSpec& spec, const std::string& flag,
                        const std::function<void(const std::string&)>& set) {
    if (spec.kind == OptionSpec::Kind::Flag) {
        m_parser->add_flag_callback(flag, [set] { set("true"); }, spec.help);
        return;
    }
    const std::string help =
        spec.defaultValue.empty() ? spec.help : formatted("{} (default: {})", spec.help, spec.defaultValue);
    m_parser
        ->add_option_function<std::string>(
            flag, [spec, set](const std::string& value) { set(spec.canonical(value)); }, help)
        ->type_name(typeNameOf(spec));
}

void Command::takeTextOptions(Options& options) {
    for (const auto& [spec, stage] : commonOptions()) {
        if (stage == CommonOption::Stage::Texts || spec.name == "seed") {
            takeOption(spec, options);
        }
    }
}

void Command::takeStudyOptions(StudySettings& settings, std::initializer_list<StudyOption::Group> groups) {
    for (const StudyOption::Group group : groups) {
        for (const StudyOption& option : studyOptions()) {
            if (option.group != group) {
                continue;
            }
            const auto set = [name = option.spec.name, &settings](const StudyOption::Values& values) {
                settings[name] = values;
            };
            if (option.repeats) {
                m_parser->add_option_function<StudyOption::Values>(option.flag(), set, option.spec.help)
                    ->allow_extra_args(false);
            } else {
                addOption(option.spec, option.flag(), [set](const std::string& value) { set({value}); });
            }
        }
    }
}

void Command::takeThreshold(std::optional<ThresholdRule>& rule) {
    const auto add = [&](const std::string& name, ThresholdRule::Kind kind, const std::string& help) {
        return m_parser->add_option_function<double>(
            name, [&rule, kind](double value) { rule.emplace(kind, value).check(); }, help);
    };
    add("--threshold", ThresholdRule::Kind::Absolute, "Join rows closer than this distance")
        ->excludes(add("--quantile", ThresholdRule::Kind::Quantile, "Join this fraction of all pairs, such as 0.0167"));
}

void Command::takeReadOptions(ReadOptions& options) {
    std::vector<std::string> formats;
    std::ranges::transform(datasetFormats(), std::back_inserter(formats), &DatasetFormat::name);
    parser()
        .add_option("--format", options.format, "The files' format (default: detected from their content)")
        ->check(CLI::IsMember(formats));
    parser().add_option("--encoding", options.encoding,
                        "The files' encoding, such as windows-1252 or gbk (default: UTF-8)");
    ColumnMapping& mapping = options.mapping;
    for (const auto& [flag, column] : {std::pair("--text", &mapping.text),
                                       {"--label", &mapping.label},
                                       {"--head", &mapping.head},
                                       {"--tail", &mapping.tail}}) {
        parser()
            .add_option_function<std::string>(
                flag, [target = column](const std::string& name) { *target = name; },
                formatted("The {} column: its name, its number from 1, a dotted path, or none",
                          std::string_view(flag).substr(2)))
            ->type_name("C");
    }
    parser().add_flag_callback(
        "--header", [&options] { options.header = true; }, "The table's first line names its columns");
    parser().add_flag_callback(
        "--no-header", [&options] { options.header = false; }, "The table's first line is a row");
    parser().add_option("--sheet", options.sheet,
                        "A workbook's sheet: its name, or its number from 1 (default: the first with a value)");
    parser().add_flag("--skip-faulty", options.skipFaulty,
                      "Leave out faulty records and list them; otherwise they refuse the import");
    parser()
        .add_option("--keep-label", options.keptLabels,
                    "A mark for no label, such as NA or nan, that is a real class; may be repeated")
        ->type_name("L")
        ->allow_extra_args(false);
}

DatasetInfo Command::storeRows(const Import& rows, const Progress& progress) {
    Project& project = pipeline(Project::Open::OrCreate).project();
    return m_dataset.empty() ? addImport(project, rows, progress) : addImportAs(project, rows, m_dataset, progress);
}

void Command::takeMemory(std::int64_t& memory) {
    addOption(memoryOption(), "--memory", [&memory](const std::string& value) { memory = std::stoll(value); });
}

Pipeline& Command::pipeline(Project::Open how) {
    if (!m_pipeline) {
        m_pipeline = std::make_unique<Pipeline>(m_project, how, m_executor);
        if (const std::string& note = m_pipeline->project().upgradeNote(); !note.empty()) {
            m_progress.note(note);
        }
    }
    return *m_pipeline;
}

DatasetInfo Command::dataset() {
    return findDataset(pipeline().project(), m_dataset);
}

void Command::print(const Json& json, const std::string& text) const {
    clearProgressLine();
    std::cout << (m_json ? json.dump(1, ' ', false, Json::error_handler_t::replace) + '\n' : text) << std::flush;
    if (!std::cout) {
        throw Error("the result could not be written to standard output");
    }
}

} // namespace phrasescope
