#include "app/reports.h"

#include "core/base/format.h"
#include "core/exchange/import_with_vectors.h"
#include "core/inspect/explore.h"
#include "core/inspect/topic_edits.h"
#include "core/inspect/topics.h"
#include "core/studies/edits.h"

namespace phrasescope {

namespace {

/// A line for each topic of a level. Like the window, it counts them from 1.
std::string topicsText(const std::vector<Topic>& topics) {
    std::string text = "topic     rows  name\n";
    for (std::size_t topic = 0; topic < topics.size(); ++topic) {
        text += formatted("{:5}  {:7}  {}\n", topic + 1, topics[topic].rows, topics[topic].name);
    }
    return text;
}

class TopicsCommand : public Command {
public:
    explicit TopicsCommand(CLI::App& program)
        : Command(program, "topics", "List the named topics of a space, or edit them") {
        takeProject();
        parser().add_option("--space", m_space, "The space, such as sbert/sentence")->required();
        parser()
            .add_option("--level", m_level, "0 has the finest topics, and each further level groups them")
            ->check(CLI::NonNegativeNumber)
            ->capture_default_str();
        CLI::App* edit = parser().add_option_group("Edit, before listing")->require_option(0, 1);
        CLI::Option* rename = edit->add_option("--rename", m_rename, "The name of a topic to rename");
        rename->needs(parser().add_option("--as", m_newName, "The new name")->needs(rename));
        edit->add_option("--merge", m_merge, "The name of a topic; repeat it, and the others join the first")
            ->allow_extra_args(false);
        edit->add_option("--split", m_split, "The name of a topic of level 0 to divide in two");
        edit->add_flag("--to-labels", m_toLabels, "Give each row its topic's name as its label");
    }

private:
    void run() override {
        if (const std::string done = edit(chosenSpace()); !done.empty()) {
            progress().note(done);
        }
        const Space space = chosenSpace();
        const auto found = topicsOf(pipeline(), space, progress());
        const std::vector<Topic>& topics = levelOf(*found, space, m_level).topics;
        Json json = Json::array();
        for (const Topic& topic : topics) {
            json.push_back({{"topic", json.size()},
                            {"name", topic.name},
                            {"rows", topic.rows},
                            {"parent", topic.parent ? Json(*topic.parent) : Json()}});
        }
        print(json, topicsText(topics));
    }

    Space chosenSpace() { return findSpace(listSpaces(pipeline().project(), dataset()), m_space); }

    /// Returns the edit's title, or nothing if none was asked for.
    std::string edit(const Space& space) {
        if (!m_rename.empty()) {
            return renameTopic(pipeline(), space, m_level, m_rename, m_newName, progress());
        }
        if (!m_merge.empty()) {
            return mergeTopics(pipeline(), space, m_level, m_merge, progress());
        }
        if (!m_split.empty()) {
            return splitTopic(pipeline(), space, m_split, progress());
        }
        if (!m_toLabels) {
            return {};
        }
        std::string title = labelByTopics(pipeline(), space, m_level, progress().part(0, 0.5));
        updateSpaces(pipeline(), dataset(), progress().part(0.5, 1));
        return title;
    }

    std::string m_space;
    int m_level = 0;
    std::string m_rename;
    std::string m_newName;
    std::vector<std::string> m_merge;
    std::string m_split;
    bool m_toLabels = false;
};

class ExploreCommand : public Command {
public:
    explicit ExploreCommand(CLI::App& program)
        : Command(program, "explore", "Import files, embed their rows, lay them out and name their topics") {
        takeProject("The new dataset's name (default: the first file's); with no PATH, which dataset");
        parser().add_option("PATH", m_paths, "Files to import first, as `import` does");
        takeReadOptions(m_options);
        parser().add_option("--model", m_model,
                            "A sentence model's name or folder (default: the dataset's own vectors, or else the MiniLM "
                            "that suits its language)");
        parser().add_option("--embedder", m_embedder,
                            "Another embedder, such as sif; it gets word vectors that are made from MiniLM");
        takeStudyOptions(m_settings, {StudyOption::Group::Spaces});
    }

private:
    void run() override {
        const QuickLook choices{m_model, m_embedder.empty() ? std::vector<Method>() : parseMethods(m_embedder),
                                withSettings({}, m_settings).shared};
        const DatasetInfo info = m_paths.empty() ? dataset() : import();
        const std::vector<Space> spaces = exploreDataset(pipeline(), info, choices, progress().part(0.05, 1));
        noteSpaces(spaces, progress());
        const Space& first = spaces.at(0);
        const auto found = topicsOf(pipeline(), first, progress().silent());
        const std::vector<Topic>& topics = found->levels[0].topics;
        print({{"space", first.name()},
               {"rows", first.result.rows},
               {"topics", topics.size()},
               {"levels", found->levels.size()},
               {"dataset", info.name}},
              formatted("{}: {} in {}\n{}", first.name(), counted(first.result.rows, "row"),
                        counted(std::ssize(topics), "topic"), topicsText(topics)));
    }

    DatasetInfo import() {
        const std::vector<std::filesystem::path> files(m_paths.begin(), m_paths.end());
        const Import rows = readImport(files, m_options, progress().part(0, 0.02));
        const ImportExtras extras = readImportExtras(rows, files, progress().silent());
        const DatasetInfo info = storeRows(rows, progress().part(0.02, 0.05));
        saveRecordsLeftOut(pipeline().project(), info, extras.leftOut);
        importVectorColumns(pipeline(), info, extras, choicesForFirstMap(info), progress().silent());
        return findDataset(pipeline().project(), info.name);
    }

    std::vector<std::string> m_paths;
    ReadOptions m_options;
    std::string m_model;
    std::string m_embedder;
    StudySettings m_settings;
};

} // namespace

std::unique_ptr<Command> topicsCommand(CLI::App& program) {
    return std::make_unique<TopicsCommand>(program);
}

std::unique_ptr<Command> exploreCommand(CLI::App& program) {
    return std::make_unique<ExploreCommand>(program);
}

} // namespace phrasescope
