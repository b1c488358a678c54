#include "ui/views/results/table_export.h"

#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/result_text.h"

namespace phrasescope {

std::shared_ptr<const ResultText> resultTextOf(const AppState& state) {
    const ProjectContents& contents = state.workspace.contents();
    return contents.palette
               ? std::make_shared<const ResultText>(contents.spaces, *contents.palette, contents.givenNames)
               : std::make_shared<const ResultText>();
}

void askToExportTables(AppState& state, QWidget* parent, Result result, const QString& suggestedName, bool forPaper) {
    const QString below = QObject::tr("LaTeX, caption below, as in ACL (*.tex)");
    const QStringList printed{QObject::tr("LaTeX, caption above, as in IEEE (*.tex)"), below,
                              QObject::tr("Markdown (*.md)")};
    const QStringList data{QObject::tr("CSV (*.csv)"), QObject::tr("TSV (*.tsv)"), QObject::tr("JSON Lines (*.jsonl)"),
                           QObject::tr("Parquet (*.parquet)")};
    const QString title = result.tables.size() > 1 ? QObject::tr("Export tables") : QObject::tr("Export table");
    const auto write = [&state, below, text = resultTextOf(state),
                        shown = std::make_shared<const Result>(std::move(result))](const std::filesystem::path& path,
                                                                                   const QString& filter) {
        const CaptionPlace place = filter == below ? CaptionPlace::Below : CaptionPlace::Above;
        state.jobs.startSaving(QObject::tr("Export the table"), [&state, text, shown, path,
                                                                 place](const Progress& progress) {
            QStringList names;
            std::ranges::transform(text->write(*shown, path, place, progress), std::back_inserter(names), toQString);
            return [&state, names] { Q_EMIT state.jobs.reported(QObject::tr("Wrote %1").arg(names.join(", "))); };
        });
    };
    askToSaveAs(parent, title, forPaper ? printed + data : data + printed, suggestedName, true, write);
}

} // namespace phrasescope
