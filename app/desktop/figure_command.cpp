#include "app/command.h"
#include "app/console.h"
#include "app/desktop/commands.h"
#include "app/desktop/figure_flags.h"
#include "app/desktop/style_options.h"
#include "app/desktop/window.h"
#include "core/base/files.h"
#include "core/base/output_guard.h"
#include "ui/figures/print/figure_export.h"
#include "ui/figures/project_figures.h"
#include "ui/figures/saved_figures.h"
#include "ui/figures/shown_names.h"
#include "ui/report/figure_page.h"

namespace phrasescope {
namespace {

class FigureCommand : public Command {
public:
    explicit FigureCommand(CLI::App& program)
        : Command(program, "figure", "Draw a figure into a file, or save it in the project"), m_flags(parser()),
          m_style(parser()) {
        takeProject();
        std::vector<std::string> kinds;
        std::ranges::transform(figureKinds(), std::back_inserter(kinds), &FigureKind::name);
        parser()
            .add_option("KIND", m_description.kind, "Which figure; the kinds are listed below")
            ->check(CLI::IsMember(kinds));
        parser()
            .add_option("--saved", m_saved, "Instead of KIND: the name of a figure in the project")
            ->excludes("KIND");
        parser().add_option("--save", m_save,
                            "Keep it in the project under this name, replacing any unpinned figure that has it");
        parser().add_flag("--pin", m_pin, "Keep its files as they are now, whatever changes later");
        parser()
            .add_flag("--unpin", m_unpin, "Let a saved figure follow its data again")
            ->needs("--saved")
            ->excludes("--pin");
        parser()
            .add_option("--space", m_description.spaces,
                        "A space to show, or a pattern such as 'mean/*'; may be repeated (default: a sentence and a "
                        "span space; for sweep and bars, all)")
            ->allow_extra_args(false);
        parser().add_option("--out", m_out,
                            "A .pdf, .svg, .png, .html or .tex file; .csv for the numbers, or .txt for the caption");
    }

private:
    void check() {
        if (m_description.kind.empty() && m_saved.empty()) {
            throw UsageError("name a figure: its KIND, or --saved NAME");
        }
        if (m_pin && m_save.empty() && m_saved.empty()) {
            throw UsageError("--pin needs --save NAME or --saved NAME");
        }
        if (!m_out.empty()) {
            requireFigureOrPageFormat(m_out);
        } else if (m_save.empty() && !m_pin && !m_unpin) {
            throw UsageError("--out or --save is required");
        }
        if (m_saved.empty()) {
            m_style.over({});
            m_description.options = m_flags.optionsFor(findFigureKind(m_description.kind));
            return;
        }
        const auto refuse = [](const std::string& option) {
            throw UsageError("--" + option + " cannot change what a saved figure shows; save a new one");
        };
        if (!m_description.spaces.empty()) {
            refuse("space");
        }
        for (const auto& [option, value] : m_flags.given().values) {
            if (option != "memory") { // it is a budget, and does not say what to show
                refuse(option);
            }
        }
    }

    void run() override {
        check();
        announceOutput(m_out);
        const auto application = startWithoutDisplay();
        const FigureRecord record = m_saved.empty() ? FigureRecord() : findFigure(pipeline().project(), m_saved);
        FigureDescription description = m_saved.empty() ? m_description : descriptionOfJson(record.request);
        if (m_flags.given().values.contains("memory")) {
            description.set("memory", m_flags.given().text("memory"));
        }
        if (record.pinned() && !m_unpin) {
            copyPinned(styleOfJson(record.style));
        } else if (m_saved.empty()) {
            draw(findFigureKind(description.kind).needsDataset ? dataset() : DatasetInfo(), description,
                 m_style.over({}));
        } else {
            draw(datasetOfFigure(pipeline().project(), record), description, m_style.over(styleOfJson(record.style)));
        }
        print({{"figure", description.kind}, {"out", m_out}, {"problems", m_problems}},
              m_out.empty() ? "" : m_out + '\n');
    }

    void copyPinned(const FigureStyle& style) {
        if (m_style.given() || !m_save.empty()) {
            throw Error(projectPath() + ": the figure '" + m_saved + "' is pinned, and stays as it is until --unpin");
        }
        if (!m_out.empty()) {
            writeFigure(m_out, style, [&](const std::string& extension) {
                return FigureFile{pinnedFigureFile(pipeline().project(), m_saved, extension)};
            });
        }
    }

    void note(const std::string& text) { progress().note(m_problems.emplace_back(text)); }

    /// Draws the figure, with a note on each argument that it does not heed.
    Figure notedFigure(const DatasetInfo& info, const FigureDescription& description) {
        DrawnFigure drawn = drawFigure({&pipeline(), info}, description, progress());
        Figure figure = drawn.figureFor(drawn.description);
        drawn.description.spaces = m_description.spaces; // those of a saved figure are no arguments
        for (const std::string& text : drawn.notesOn(m_flags.given())) {
            note(text);
        }
        if (!datasetName().empty() && datasetName() != info.name) {
            note("--dataset does not apply to this figure, and is ignored");
        }
        if (m_style.given() && extensionOf(m_out) == ".csv" && m_save.empty() && !m_pin) {
            note("the style does not apply to a .csv file, and is ignored");
        }
        return figure;
    }

    void draw(const DatasetInfo& info, const FigureDescription& description, const FigureStyle& style) {
        const Figure figure = notedFigure(info, description);
        const Print made(figure, style);
        const auto make = [&](const std::string& extension) {
            return extension == ".html" ? FigureFile{figureAsHtml(pipeline(), info, description, figure, style)}
                                        : figureFile(made, extension);
        };
        if (!m_out.empty()) {
            const FigureFile file = writeFigure(m_out, style, make);
            for (const QString& problem : file.problems) {
                progress().note(m_problems.emplace_back(problem.toStdString()));
            }
        }
        if (m_unpin) { // only after drawing, which shows that the figure can do without its pinned files
            unpinFigure(pipeline().project(), m_saved);
        }
        if (m_pin || !m_save.empty()) {
            keepFigure(pipeline(), info, m_save.empty() ? m_saved : m_save, description, style,
                       m_pin ? &made : nullptr);
        }
    }

    FigureFlags m_flags;
    StyleOptions m_style;
    std::string m_saved;
    std::string m_save;
    bool m_pin = false;
    bool m_unpin = false;
    std::vector<std::string> m_problems;

    FigureDescription m_description;
    std::string m_out;
};

class FiguresCommand : public Command {
public:
    explicit FiguresCommand(CLI::App& program) : Command(program, "figures", "List the saved figures") {
        takeWholeProject();
    }

private:
    void run() override {
        Json all = Json::array();
        std::vector<std::vector<std::string>> table{{"name", "kind", "pinned at"}};
        for (const FigureRecord& figure : listFigures(pipeline().project())) {
            const std::string kind = descriptionOfJson(figure.request).kind;
            all.push_back({{"name", figure.name}, {"kind", kind}, {"pinned", figure.pinned()}, {"pin", figure.pin}});
            table.push_back({figure.name, kind, figure.pin});
        }
        print(all, formatTable(table));
    }
};

class NamesCommand : public Command {
public:
    explicit NamesCommand(CLI::App& program)
        : Command(program, "names", "List or set the names that figures show for methods, labels and extractions") {
        takeProject();
        parser()
            .add_option("--set", m_changes,
                        "Show OLD as NEW in every figure, or as usual if NEW is empty; may be repeated")
            ->type_name("OLD NEW")
            ->allow_extra_args(false);
    }

private:
    void run() override {
        const DatasetInfo info = dataset();
        Project& project = pipeline().project();
        const std::vector<Nameable> all = nameablesOf(*pipeline().dataset(info), listSpaces(project, info));
        GivenNames changes;
        for (const auto& [old, name] : m_changes) {
            changes[findNameable(all, old).key()] = name;
        }
        if (!changes.empty()) {
            giveNames(project, all, changes);
        }
        const GivenNames given = loadGivenNames(project);
        Json list = Json::array();
        std::vector<std::vector<std::string>> table{{"kind", "name", "shown as"}};
        for (const Nameable& one : all) {
            const auto found = given.find(one.key());
            const std::string shown = found == given.end() ? one.usual.toStdString() : found->second;
            list.push_back({{"kind", one.kind}, {"name", one.own}, {"shown", shown}, {"given", found != given.end()}});
            table.push_back({one.kind, one.own, shown});
        }
        print(list, formatTable(table));
    }

    std::vector<std::pair<std::string, std::string>> m_changes;
};

} // namespace

std::unique_ptr<Command> namesCommand(CLI::App& program) {
    return std::make_unique<NamesCommand>(program);
}

std::unique_ptr<Command> figuresCommand(CLI::App& program) {
    return std::make_unique<FiguresCommand>(program);
}

std::unique_ptr<Command> figureCommand(CLI::App& program) {
    return std::make_unique<FigureCommand>(program);
}

} // namespace phrasescope
