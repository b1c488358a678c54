#include "app/console.h"
#include "app/reports.h"
#include "core/base/format.h"
#include "core/study/word_vectors.h"

#include <set>

namespace phrasescope {
namespace {

class InfoCommand : public Command {
public:
    explicit InfoCommand(CLI::App& program) : Command(program, "info", "Count a project's rows, labels and spaces") {
        takeProject("Count only this dataset");
    }

private:
    void run() override {
        const Project& project = pipeline().project();
        std::int64_t rows = 0;
        std::int64_t labelled = 0;
        std::set<std::string> labels;
        Json datasets = Json::array();
        std::string text;
        for (const DatasetInfo& info : datasetName().empty() ? listDatasets(project) : std::vector{dataset()}) {
            const auto loaded = pipeline().dataset(info);
            rows += info.rows;
            labelled += info.labelledRows;
            labels.insert(loaded->labels.begin(), loaded->labels.end());
            std::map<std::string, std::int64_t> counts;
            for (const int label : loaded->labelOfRow) {
                if (label != kUnlabelled) {
                    ++counts[loaded->labels[label]];
                }
            }
            const std::string words = wordsName(listWordTables(project), info.words);
            const std::int64_t spaces = std::ssize(listSpaceRecords(project, info.id));
            datasets.emplace_back(datasetJson(info))
                .update({{"label_counts", counts}, {"vectors", words}, {"spaces", spaces}});

            std::vector<std::vector<std::string>> table;
            table.reserve(counts.size());
            for (const auto& [label, count] : counts) {
                table.push_back({"  " + label, withCommas(count)});
            }
            text += formatted("{}  {}; {}\n{}", datasetText(info), counted(spaces, "space"), describeWords(words),
                              formatTable(table));
        }
        print({{"rows", rows}, {"labelled_rows", labelled}, {"labels", labels.size()}, {"datasets", datasets}},
              text.empty() ? "The project has no dataset.\n" : text);
    }
};

} // namespace

std::unique_ptr<Command> infoCommand(CLI::App& program) {
    return std::make_unique<InfoCommand>(program);
}

} // namespace phrasescope
