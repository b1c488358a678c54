#include "core/exchange/sentence_vectors.h"

#include "core/base/checksum.h"
#include "core/base/files.h"
#include "core/base/format.h"
#include "core/embed/embedder.h"
#include "core/exchange/records_left_out.h"
#include "core/formats/io/input_file.h"
#include "core/formats/sentence_vectors/vector_pairing.h"
#include "core/spaces/pipeline.h"
#include "core/store/imported_store.h"
#include "core/store/upkeep.h"
#include "core/studies/study.h"

#include <algorithm>

namespace phrasescope {

namespace {

RowsToPair rowsToPair(const Dataset& dataset, const TextSet& texts) {
    RowsToPair rows{.count = std::ssize(dataset.rows), .needed = texts.rowSet.rows, .dataset = &dataset};
    for (const Row& row : dataset.rows) {
        rows.texts.emplace_back(row.text);
    }
    rows.excerpts = rows.texts;
    for (std::size_t i = 0; i < rows.needed.size(); ++i) {
        rows.excerpts[rows.needed[i]] = texts.texts[texts.textOfRow[i]];
    }
    return rows;
}

/// Reads one file of vectors. Lines of numbers take their texts from NAME.metadata.tsv, which an export writes.
VectorFile readVectorsOf(const std::filesystem::path& path, const SentenceVectorImport& import, const RowsToPair& rows,
                         const Progress& progress) {
    progress.begin("Reading " + path.filename().string());
    const std::vector<Index> counts = rows.fittingCounts();
    VectorFile file =
        readVectorFile(openFile(path, progress), {std::ranges::max(counts), import.column, import.encoding}, counts,
                       progress.silent());
    const auto metadata = std::filesystem::path(path).replace_extension(".metadata.tsv");
    if (!import.byPosition && file.table.columns.empty() && extensionOf(path) == ".tsv" && isFile(metadata) &&
        !takeMetadata(file, openFile(metadata), progress.silent())) {
        progress.note(file.noted(formatted("{} has another number of records, so the vectors are paired by position",
                                           metadata.filename().string())));
    }
    return file;
}

ImportedVectors readPairedVectors(const std::vector<std::filesystem::path>& files, const SentenceVectorImport& import,
                                  const RowsToPair& rows, PairingRule rule, const Progress& progress) {
    VectorFile file = readVectorsOf(files.at(0), import, rows, progress.nth(0, files.size()));
    for (std::size_t i = 1; i < files.size(); ++i) {
        file.append(readVectorsOf(files[i], import, rows, progress.nth(i, files.size())));
    }
    std::vector<Index> records =
        pairVectors(file, rows, import.byPosition ? PairingRule::InOrder : rule, progress.silent());
    ImportedVectors imported;
    for (int row = 0; row < rows.count; ++row) {
        if (records[row] != kNoRecord) {
            imported.rows.push_back(row);
        }
    }
    std::erase(records, kNoRecord);
    imported.vectors = vectorsOfRecords(std::move(file), records);
    return imported;
}

/// If the dataset has batches, and vectors of this name that are the first of `imported`, it adds the rest to those.
bool extendsStoredVectors(Project& project, const Recipe& recipe, const ImportedVectors& imported) {
    if (recipe.dataset.batches.empty() || recipe.importedKey().empty()) {
        return false;
    }
    const ImportedVectors stored = loadImportedVectorsOf(project, recipe.dataset.id, recipe.importedKey());
    const Index count = std::ssize(stored.rows);
    if (count > std::ssize(imported.rows) ||
        !std::equal(stored.rows.begin(), stored.rows.end(), imported.rows.begin()) ||
        stored.vectors.cols() != imported.vectors.cols() ||
        !stored.vectors.isApprox(imported.vectors.topRows(count), 1e-4F)) {
        return false;
    }
    const Transaction transaction(project, Transaction::Mode::Write);
    appendImportedVectors(project, recipe.dataset, recipe.importedKey(),
                          {{imported.rows.begin() + count, imported.rows.end()},
                           imported.vectors.bottomRows(std::ssize(imported.rows) - count)});
    transaction.commit();
    return true;
}

Space importVectorFiles(Pipeline& pipeline, DatasetInfo dataset, const std::vector<std::filesystem::path>& files,
                        const SentenceVectorImport& import, PairingRule rule, const Progress& progress) {
    requireValidImportedName(import.name);
    pipeline.project().requireWritable();
    const Study study{{Method{import.name, import.options, true}}, {import.extraction}};
    const Recipe recipe = study.recipes(dataset)[0];
    const auto texts = pipeline.texts(recipe, progress.silent());
    if (texts->rowSet.rows.empty()) {
        throw Error(formatted("'{}' has no text under the extraction {}", dataset.name, import.extraction.name()));
    }
    const auto whole = pipeline.dataset(dataset, progress.silent());
    RowsToPair rows = rowsToPair(*whole, *texts);
    rows.leftOut = loadRecordsLeftOut(pipeline.project(), dataset);
    rows.title = formatted("the extraction {} of '{}'", import.extraction.name(), dataset.name);
    ImportedVectors imported = readPairedVectors(files, import, rows, rule, progress.part(0, 0.3));
    ImportedInfo info{import.name, import.extraction.name(), recipe.wording()};
    info.key = checksum(
        join({info.name, info.extraction, info.wording, checksumOf(imported.rows.data(), std::ssize(imported.rows)),
              checksumOf(imported.vectors.data(), imported.vectors.size())},
             " "));
    progress.begin("Storing the vectors");
    if (!extendsStoredVectors(pipeline.project(), recipe, imported)) {
        saveImportedVectors(pipeline.project(), dataset, info, imported, progress.part(0.3, 0.4));
    }
    imported = {};
    dataset = findDataset(pipeline.project(), dataset.name);
    return runStudy(pipeline, dataset, study, progress.part(0.4, 1)).at(0);
}

} // namespace

Space importSentenceVectors(Pipeline& pipeline, DatasetInfo dataset, const SentenceVectorImport& import,
                            const Progress& progress) {
    return importVectorFiles(pipeline, std::move(dataset), {import.file}, import, PairingRule::Any, progress);
}

ImportedVectors readOwnVectors(const Dataset& batch, const std::vector<std::filesystem::path>& files,
                               const std::vector<Index>& leftOut, const SentenceVectorImport& import,
                               const Progress& progress) {
    const TextSet texts = extractTexts(batch, {import.extraction}, progress.silent());
    RowsToPair rows = rowsToPair(batch, texts);
    rows.leftOut = leftOut;
    rows.title = "the new rows";
    return readPairedVectors(files, import, rows, PairingRule::Text, progress);
}

Space importOwnVectors(Pipeline& pipeline, DatasetInfo dataset, const std::vector<std::filesystem::path>& files,
                       const SentenceVectorImport& import, const Progress& progress) {
    return importVectorFiles(pipeline, std::move(dataset), files, import, PairingRule::Text, progress);
}

} // namespace phrasescope
