#include "app/command.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "core/exchange/export.h"
#include "core/formats/output/table_writer.h"

namespace phrasescope {
namespace {

class ExtractCommand : public Command {
public:
    explicit ExtractCommand(CLI::App& program) : Command(program, "extract", "Print the texts of one extraction") {
        takeProject();
        parser()
            .add_option("--extraction", m_extraction,
                        "The extraction: sentence, span, spanBAj, surroundingsj, between, mentions, before or after")
            ->required();
        parser().add_option("--out", m_out,
                            "Write the texts to a .txt file, one on each line, or to .csv, .tsv, .jsonl or .parquet");
        takeTextOptions(m_options);
    }

private:
    void run() override {
        const TextOptions options = textOptionsOf(resolveCommonOptions(m_options), Extraction::parse(m_extraction));
        const DatasetInfo info = dataset();
        if (const std::string obstacle = mentionObstacle(info, options); !obstacle.empty()) {
            throw Error(obstacle);
        }
        const auto loaded = pipeline().dataset(info);
        const TextSet set = extractTexts(*loaded, options, progress());
        for (const std::string& explanation : set.rowSet.dropped.explanations()) {
            progress().note(explanation);
        }
        if (!m_out.empty()) {
            const std::int64_t rows = exportData(pipeline(), {"texts", info, {}, options}, m_out, progress()).rows;
            print({{"out", m_out}, {"rows", rows}}, formatted("{}: {}\n", m_out, counted(rows, "text")));
            return;
        }
        Json json = Json::array();
        std::string lines;
        for (std::size_t i = 0; i < set.textOfRow.size(); ++i) {
            const std::string& label = loaded->labelName(set.rowSet.labels[i]);
            const std::string& text = set.texts[set.textOfRow[i]];
            json.push_back({{"row", set.rowSet.rows[i]}, {"label", label}, {"text", text}});
            lines += formatted("{}\t{}\t{}\n", set.rowSet.rows[i], onOneLine(label), onOneLine(text));
        }
        print(json, lines);
    }

    std::string m_extraction;
    std::string m_out;
    Options m_options;
};

} // namespace

std::unique_ptr<Command> extractCommand(CLI::App& program) {
    return std::make_unique<ExtractCommand>(program);
}

} // namespace phrasescope
