#include "app/reports.h"

#include "core/base/format.h"
#include "core/exchange/append.h"
#include "core/exchange/import_with_vectors.h"
#include "core/sources/word_tables.h"
#include "core/studies/edits.h"

namespace phrasescope {

namespace {

/// Counts the words that a file of word vectors knows. Published tables are in UTF-8 whatever the rows are in, so the
/// rows' encoding is tried only if that fails.
WordCoverage coverageInEitherEncoding(const Dataset& dataset, const std::string& file, const std::string& encoding,
                                      const Progress& progress) {
    try {
        return coverageOfFile(dataset, file, progress);
    } catch (const Error&) {
        if (encoding.empty()) {
            throw;
        }
    }
    const WordTableInfo source{.key = {}, .name = {}, .path = chooseTableFile(file, {}), .encoding = encoding};
    return coverageOf(dataset, readSource(source, vocabularyOf(dataset.rows, progress), false, progress), progress);
}

class ImportCommand : public Command {
public:
    explicit ImportCommand(CLI::App& program)
        : Command(program, "import", "Add rows to a project, which is made if need be; or add sentence vectors") {
        takeProject(
            "The new dataset's name (default: the first file's); with --append or --sentence-vectors, which dataset");
        auto* paths = parser().add_option("PATH", m_paths,
                                          "Files, plain, gzipped or zipped, or brat folders; several make one dataset");
        takeReadOptions(m_options);
        auto* append = parser()
                           .add_flag("--append", m_append,
                                     "Add the rows to the dataset as a batch, and bring its spaces up to date")
                           ->needs(paths);
        parser()
            .add_option("--vectors", m_words, "Report how much of the text these word vectors know")
            ->excludes(append);

        const std::string group = "Sentence vectors";
        auto* file = parser().add_option("--sentence-vectors", m_vectors,
                                         "A vector for each text of `extract`: .npy, CSV, TSV, Parquet or JSON Lines");
        file->group(group)->excludes(paths);
        auto* rowsOnly = parser().add_flag("--rows-only", m_rowsOnly, "Make no space of a column of vectors in PATH");
        rowsOnly->group(group)->excludes(file);
        const std::ptrdiff_t earlierOptions = std::ssize(parser().get_options());
        file->needs(parser().add_option("--name", m_name,
                                        "The name to give the external model; with PATH, its column's will do"));
        parser()
            .add_option("--extraction", m_extraction, "The extraction whose texts were embedded")
            ->capture_default_str();
        parser().add_option("--column", m_column, "The column of vectors, if there are several");
        parser().add_flag("--by-position", m_byPosition,
                          "Pair the vectors with the rows in order, whatever the file's texts and numbers say");
        takeStudyOptions(m_spaceSettings, {StudyOption::Group::Spaces});
        const std::vector<CLI::Option*> all = parser().get_options();
        m_vectorOptions.assign(all.begin() + earlierOptions, all.end());
        for (CLI::Option* option : m_vectorOptions) {
            option->group(group)->excludes(rowsOnly)->excludes(append);
        }
    }

private:
    void run() override {
        if (!m_vectors.empty()) {
            importVectors();
            return;
        }
        if (m_append) {
            appendBatch();
            return;
        }
        // The files are read before the project is opened, so that a bad one leaves no project behind.
        const Import import = readImport({m_paths.begin(), m_paths.end()}, m_options, progress().part(0, 0.4));
        const ImportExtras extras = readExtras(import);
        const auto coverage = m_words.empty() ? std::nullopt
                                              : std::optional(coverageInEitherEncoding(
                                                    import.dataset, m_words, m_options.encoding, progress().silent()));
        const DatasetInfo info = storeRows(import, progress().part(0.4, 0.6));
        saveRecordsLeftOut(pipeline().project(), info, extras.leftOut);
        const std::vector<Space> spaces =
            m_rowsOnly ? std::vector<Space>()
                       : importVectorColumns(pipeline(), info, extras, vectorChoices(), progress().part(0.6, 1));
        Json json = datasetJson(info);
        json.update(reportJson(import.dataset, import.report));
        json.update({{"format", import.reading.options.format}, {"warnings", import.warnings}});
        for (const FaultyRecord& record : import.skipped) {
            json["skipped"].push_back(record.describe());
        }
        std::string text = datasetText(info) + "  read as " + import.reading.options.format;
        if (const std::string& sheet = import.reading.options.sheet; !sheet.empty()) {
            json["sheet"] = sheet;
            text += ", sheet " + quotedBriefly(sheet);
        }
        const ColumnMapping& mapping = import.reading.options.mapping;
        for (const auto& [role, column] : {std::pair("text", mapping.text),
                                           {"label", mapping.label},
                                           {"head", mapping.head},
                                           {"tail", mapping.tail}}) {
            if (column && !column->empty()) {
                json["mapping"][role] = *column;
                text += formatted(", {} from {}", role, quotedBriefly(*column));
            }
        }
        text += '\n' + reportText(import.dataset, import.report);
        if (coverage) {
            json.update({{"words", coverage->tokens}, {"known_words", coverage->knownTokens}});
            text += "  " + coverage->describe() + '\n';
        }
        if (!spaces.empty()) {
            noteSpaces(spaces, progress());
            json["spaces"] = spacesJson(spaces);
            text += spacesText(spaces);
        }
        print(json, text);
    }

    Import readBatch(const DatasetInfo& info) {
        try {
            return readImport({m_paths.begin(), m_paths.end()},
                              batchReadOptions(loadViewSettings(pipeline().project(), info), m_options),
                              progress().part(0, 0.05));
        } catch (const MappingError& error) {
            throw Error(formatted("{}. A batch needs the columns of '{}', so nothing was added; --text and --label "
                                  "name others, and --label none adds unlabelled rows",
                                  error.what(), info.name));
        }
    }

    void appendBatch() {
        const DatasetInfo info = dataset();
        const Import rows = readBatch(info);
        const BatchInfo batch = appendImport(pipeline(), info, rows, m_rowsOnly ? ImportExtras() : readExtras(rows),
                                             progress().part(0.05, 0.1));
        updateSpaces(pipeline(), dataset(), progress().part(0.1, 1));
        Json json = datasetJson(dataset());
        json.update(
            {{"batch", batch.name}, {"first_row", batch.firstRow}, {"added", batch.rows}, {"warnings", rows.warnings}});
        print(json, formatted("Added {} from {}, as rows {} to {}\n{}", counted(batch.rows, "row"), batch.name,
                              batch.firstRow, batch.firstRow + batch.rows - 1, datasetText(dataset())));
    }

    /// Throws UsageError if an option for vectors is given and the files have none, before anything is stored.
    ImportExtras readExtras(const Import& import) const {
        ImportExtras extras = readImportExtras(import, {m_paths.begin(), m_paths.end()}, progress().silent());
        for (const CLI::Option* option : m_vectorOptions) {
            if (option->count() > 0 && extras.vectorColumns.empty() && m_column.empty()) {
                throw UsageError(
                    formatted("{} needs --sentence-vectors, or a file with a column of vectors", option->get_name()));
            }
        }
        if (!m_name.empty()) {
            requireValidImportedName(m_name);
        }
        Extraction::parse(m_extraction);
        return extras;
    }

    SentenceVectorImport vectorChoices() const {
        return {m_vectors,
                m_name,
                Extraction::parse(m_extraction),
                withSettings({}, m_spaceSettings).shared,
                m_column,
                m_options.encoding,
                m_byPosition};
    }

    void importVectors() {
        const DatasetInfo info = dataset();
        const std::vector spaces{importSentenceVectors(pipeline(), info, vectorChoices(), progress())};
        noteSpaces(spaces, progress());
        Json json = datasetJson(info);
        json["spaces"] = spacesJson(spaces);
        print(json, spacesText(spaces));
    }

    std::vector<std::string> m_paths;
    ReadOptions m_options;
    std::string m_words;
    std::string m_vectors;
    std::string m_name;
    std::string m_extraction = "sentence";
    std::string m_column;
    bool m_byPosition = false;
    bool m_rowsOnly = false;
    bool m_append = false;
    std::vector<CLI::Option*> m_vectorOptions;
    StudySettings m_spaceSettings;
};

} // namespace

std::unique_ptr<Command> importCommand(CLI::App& program) {
    return std::make_unique<ImportCommand>(program);
}

} // namespace phrasescope
