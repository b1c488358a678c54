#include "ui/dialogs/study/word_vectors_picker.h"

#include "core/formats/io/input_file.h"
#include "core/hub/catalogue.h"
#include "core/sources/default_model.h"
#include "core/sources/model_words.h"
#include "ui/dialogs/import/import_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QPushButton>

namespace phrasescope {

WordVectorsPicker::WordVectorsPicker(QWidget* parent)
    : QGroupBox(tr("Word vectors"), parent), m_sources(new QComboBox), m_encoding(makeEncodingPicker()) {
    identify(m_sources, "word-vectors", tr("Word vectors"));
    m_sources->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_sources->setMinimumContentsLength(28);
    m_encoding->setToolTip(tr("The encoding of a text file of word vectors"));
    auto* row = new QHBoxLayout(this);
    row->addWidget(m_sources, 1);
    const auto askForFiles = [this](bool append) {
        askToOpen(this, tr("Choose word vectors"), wordVectorFilters(), true,
                  [this, append](const Paths& files) { addFiles(files, append); });
    };
    addButton(*row, "choose-file", tr("Choose file…"), [askForFiles] {
        askForFiles(false);
    })->setToolTip(tr("GloVe, word2vec or fastText; zipped will do"));
    addButton(*row, "append", tr("Append…"), [askForFiles] {
        askForFiles(true);
    })->setToolTip(tr("Concatenate another table with the chosen one"));
    row->addWidget(m_encoding);
}

void WordVectorsPicker::refill(const Workspace::Contents& contents) {
    m_sources->clear();
    m_encoding->setCurrentIndex(0);
    addItemWithId(m_sources, "learned", tr("Learned from the texts themselves"),
                  QStringList{QString::fromUtf8(kLearnedWords)});
    for (const WordTableInfo& table : contents.wordTables) {
        if (const QString name = QString::fromStdString(table.name);
            table.kind == SourceKind::Vectors && !table.path.empty()) {
            m_sources->addItem(tr("%1 (%2-d)").arg(name, QString::number(table.dimensions)), QStringList{name});
        }
    }
    offerDownloaded();
    const std::vector<std::string> names = wordsNames(contents.wordTables, contents.dataset.words);
    const auto readsWords = [](const Space& space) { return space.recipe.method.readsWords(); };
    const Paths suggested = defaultWordSources(contents.dataset).tables;
    choose(suggested.empty() || std::ranges::any_of(contents.spaces, readsWords) ? Paths(names.begin(), names.end())
                                                                                 : suggested);
}

void WordVectorsPicker::offerDownloaded() {
    if (const QStringList name{QString::fromUtf8(kModelWords)};
        isModelHere(kDefaultSentenceModel) && m_sources->findData(name) < 0) {
        addItemWithId(m_sources, name[0], tr("Made from the sentence model MiniLM"), name);
    }
    for (const CatalogueEntry& entry : catalogue()) {
        if (entry.kind != CatalogueEntry::Kind::WordVectors) {
            continue;
        }
        for (const auto& file : localPathsOf(ModelHub::ofEnvironment(), entry)) {
            if (const QStringList path{toQString(file)}; m_sources->findData(path) < 0) {
                m_sources->addItem(toQString(file.filename()), path);
            }
        }
    }
}

WordSources WordVectorsPicker::chosen() const {
    WordSources sources{{}, chosenEncoding(*m_encoding)};
    std::ranges::transform(m_sources->currentData().toStringList(), std::back_inserter(sources.tables), toPath);
    return sources;
}

void WordVectorsPicker::choose(const Paths& sources) {
    QStringList paths;
    QStringList names;
    for (const std::filesystem::path& source : sources) {
        paths << toQString(source);
        names << toQString(source.filename());
    }
    if (m_sources->findData(paths) < 0) {
        m_sources->addItem(names.join(" + "), paths);
    }
    m_sources->setCurrentIndex(m_sources->findData(paths));
}

void WordVectorsPicker::addFiles(const Paths& files, bool append) {
    Paths sources = append && m_sources->currentIndex() > 0 ? chosen().tables : Paths();
    sources.insert(sources.end(), files.begin(), files.end());
    try {
        // Each file of a zip is offered, and the largest is chosen.
        const Paths inside = filesIn(sources.back());
        for (const std::filesystem::path& file : Paths(inside.rbegin(), inside.rend())) {
            sources.back() = file;
            choose(sources);
        }
    } catch (const Error&) {
        choose(sources); // the study says what is wrong with it
    }
}

} // namespace phrasescope
