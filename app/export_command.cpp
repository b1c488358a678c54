#include "app/command.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/output_guard.h"
#include "core/base/text.h"
#include "core/exchange/export.h"

namespace phrasescope {

namespace {

class ExportCommand : public Command {
public:
    explicit ExportCommand(CLI::App& program)
        : Command(program, "export", "Write rows, scores, or a space's vectors, coordinates or clusters") {
        takeProject();
        std::vector<std::string> kinds;
        std::ranges::transform(exportKinds(), std::back_inserter(kinds), &ExportKind::name);
        parser()
            .add_option("--what", m_kind, "What to write (default: vectors with --space, otherwise rows)")
            ->check(CLI::IsMember(kinds));
        parser().add_option("--space", m_space, "The space to export from, such as gem/span");
        parser()
            .add_option("--layout", m_layout,
                        "The map whose coordinates are written: pca, pca:3,4, umap or tsne; annotated has umap unless "
                        "this is given")
            ->default_str("pca");
        parser().add_option("--rows", m_rows, "Write only these rows, such as 0,5,10..19");
        parser()
            .add_option("--label", m_labels, "Write only the rows with this label; may be repeated")
            ->allow_extra_args(false);
        parser()
            .add_option("--out", m_out, "The file to write: .csv, .jsonl, .parquet, .npy, .tsv or .txt")
            ->required();
    }

private:
    void run() override {
        if (parser().count("--layout") == 0) {
            m_layout = m_kind == "annotated" ? "umap" : "pca";
        }
        ExportRequest request{.kind = m_kind, .dataset = dataset(), .layout = MapLayout::parse(m_layout)};
        if (!m_space.empty()) {
            request.space = findSpace(listSpaces(pipeline().project(), request.dataset), m_space);
        }
        if (m_kind.empty()) {
            request.kind = request.space ? "vectors" : "rows";
        }
        if (!m_rows.empty() || !m_labels.empty()) {
            request.rows = selection(request.dataset);
        }
        if (extensionOf(m_out) == ".tsv" && (request.kind == "vectors" || request.kind == "coordinates")) {
            announceOutput(std::filesystem::path(m_out).replace_extension(".metadata.tsv"));
        }
        const Exported exported = exportData(pipeline(), request, m_out, progress());
        Json json{{"what", request.kind}, {"out", m_out}, {"rows", exported.rows}};
        if (request.space) {
            json.update({{"space", request.space->name()}, {"dimensions", request.space->result.dimensions}});
        }
        std::string text;
        for (const std::filesystem::path& file : exported.files) {
            json["files"].push_back(file.string());
            text += formatted("{}: {}\n", file.string(), counted(exported.rows, "row"));
        }
        print(json, text);
    }

    std::set<int> selection(const DatasetInfo& info) {
        std::set<int> rows = parseRows(m_rows.empty() ? formatted("0..{}", info.rows - 1) : m_rows, info.rows);
        const auto loaded = pipeline().dataset(info);
        for (const std::string& label : m_labels) {
            if (std::ranges::count(loaded->rows, label, &Row::label) == 0) {
                throw Error(formatted("no row of '{}' has the label {}", info.name, quotedBriefly(label)));
            }
        }
        std::erase_if(rows, [&](int row) {
            return !m_labels.empty() && std::ranges::count(m_labels, loaded->rows[row].label) == 0;
        });
        return rows;
    }

    std::string m_kind;
    std::string m_space;
    std::string m_layout;
    std::string m_rows;
    std::vector<std::string> m_labels;
    std::string m_out;
};

} // namespace

std::unique_ptr<Command> exportCommand(CLI::App& program) {
    return std::make_unique<ExportCommand>(program);
}

} // namespace phrasescope
