#include "app/command.h"
#include "core/base/format.h"

namespace phrasescope {
namespace {

class ExtractCommand : public Command {
public:
    explicit ExtractCommand(CLI::App& program) : Command(program, "extract", "Print the texts of one extraction") {
        takeProject();
        parser().add_option("--extraction", m_extraction, "sentence, span, spanBAj or surroundingsj")->required();
        takeTextOptions(m_options);
    }

private:
    void run() override {
        const TextOptions options = textOptionsOf(resolveCommonOptions(m_options), Extraction::parse(m_extraction));
        const auto loaded = pipeline().dataset(dataset());
        const TextSet set = extractTexts(*loaded, options, progress());
        for (const std::string& explanation : set.rowSet.dropped.explanations()) {
            progress().note(explanation);
        }
        Json json = Json::array();
        std::string lines;
        for (std::size_t i = 0; i < set.textOfRow.size(); ++i) {
            const std::string& label = loaded->labelName(set.rowSet.labels[i]);
            std::string text = set.texts[set.textOfRow[i]];
            json.push_back({{"row", set.rowSet.rows[i]}, {"label", label}, {"text", text}});
            std::ranges::replace_if(text, [](char c) { return c == '\t' || c == '\r' || c == '\n'; }, ' ');
            lines += formatted("{}\t{}\t{}\n", set.rowSet.rows[i], label, text);
        }
        print(json, lines);
    }

    std::string m_extraction;
    Options m_options;
};

} // namespace

std::unique_ptr<Command> extractCommand(CLI::App& program) {
    return std::make_unique<ExtractCommand>(program);
}

} // namespace phrasescope
