#include "ui/figures/captions.h"

#include "core/spaces/plain_names.h"

#include "core/base/format.h"
#include "core/base/text.h"
#include "core/embed/embedder.h"
#include "core/exchange/import.h"
#include "core/formats/output/number_text.h"
#include "core/scoring/lead.h"
#include "core/scoring/score_specs.h"
#include "core/sources/word_tables.h"

#include <algorithm>
#include <cmath>

namespace phrasescope {

namespace {

constexpr std::size_t kMostNamedExtractions = 6;

/// Such as " (sif, s3e only on span)". It is empty if every method has all `extractionCount` extractions.
std::string describeGridGaps(const std::vector<Space>& spaces, std::size_t extractionCount) {
    std::vector<std::string> gaps;
    for (const GridPart& part : gridParts(spaces)) {
        if (part.extractions.size() == extractionCount) {
            continue;
        }
        std::vector<std::string> methods;
        std::ranges::transform(part.methods, std::back_inserter(methods), &Space::methodName);
        std::vector<std::string> names;
        std::ranges::transform(part.extractions, std::back_inserter(names), &Extraction::name);
        gaps.push_back(formatted("{} only on {}", join(methods, ", "),
                                 names.size() > kMostNamedExtractions ? formatted("{} of them", names.size())
                                                                      : join(names, ", ")));
    }
    return gaps.empty() ? "" : formatted(" ({})", join(gaps, "; "));
}

std::string describeSource(const std::vector<Space>& spaces) {
    const auto distinct = [&](const std::function<std::string(const Space&)>& textOf) {
        std::vector<std::string> texts;
        for (const Space& space : spaces) {
            if (std::string text = textOf(space); !text.empty() && std::ranges::count(texts, text) == 0) {
                texts.push_back(std::move(text));
            }
        }
        return texts;
    };
    const DatasetInfo& dataset = spaces[0].recipe.dataset;
    const std::int64_t edits = std::ssize(dataset.history());
    const auto extractions = distinct([](const Space& space) { return space.recipe.extraction.name(); });
    std::vector<std::string> recipe = distinct(
        [](const Space& space) { return space.recipe.method.readsWords() ? describeWords(space.wordsName) : ""; });
    recipe.insert(recipe.begin(),
                  formatted("{} on {}{}", join(distinct(&Space::methodName), ", "),
                            extractions.size() > kMostNamedExtractions ? counted(std::ssize(extractions), "extraction")
                                                                       : join(extractions, ", "),
                            describeGridGaps(spaces, extractions.size())));
    return formatted(
        "Data: {} ({}), {}, {}{}. Recipe: {}. Seed {}.", dataset.name, dataset.origin, counted(dataset.rows, "row"),
        edits == 0 ? "labels as imported"
                   : formatted("label revision {} after {}", dataset.labelRevision, counted(edits, "edit")),
        std::ranges::any_of(spaces, &Space::outdated) ? "; an edit has outdated some scores" : "", join(recipe, "; "),
        join(distinct([](const Space& space) { return std::to_string(space.recipe.seed()); }), ", "));
}

/// An option as people would say it, if it is a common one: `mask-mentions` gives "names masked".
std::string variantInWords(const std::string& variant) {
    if (variant.starts_with("sample=")) {
        return "sample of " + withCommas(parseNumber<std::int64_t>(variant.substr(7)).value_or(0));
    }
    static const std::map<std::string_view, std::string_view> kWords{{"mask-mentions", "names masked"},
                                                                     {"context", "in context"},
                                                                     {"unit-length", "unit length"},
                                                                     {"shuffle-labels", "labels shuffled"},
                                                                     {"distinct", "distinct texts"},
                                                                     {"unlabelled", "with unlabelled rows"},
                                                                     {"profile=paper", "as in the paper's code"}};
    if (const auto words = kWords.find(variant); words != kWords.end()) {
        return std::string(words->second);
    }
    const std::size_t equals = variant.find('=');
    if (equals == std::string::npos || equals == 1) { // "k=3" is how it is said
        return variant;
    }
    const std::string name = variant.substr(0, equals);
    std::string value = variant.substr(equals + 1);
    if (name == "model" || name == "url" || name == "precision") {
        return value;
    }
    if (name == "clusters" || name == "resamples" || name == "starts") {
        return value + ' ' + name;
    }
    return name == "frequencies" ? "word counts " + value.substr(value.rfind('/') + 1) : name + ' ' + value;
}

/// Whether the option says which model it is. A server's address does, as the folder of a local model would,
/// and so does a precision that hardly changes the vectors.
bool isModelVariant(const std::string& variant) {
    return variant.starts_with("model=") || variant.starts_with("url=") || variant == "precision=int8-fine" ||
           variant == "precision=bfloat16";
}

/// The shortest end of an option's path that the same option of no other model has.
std::string distinctEnding(const std::string& variant, const std::set<std::vector<std::string>>& models) {
    for (std::size_t at = variant.size() - 1; at-- > 0;) {
        const auto endsSo = [&](const std::string& other) {
            return other != variant && other.ends_with(variant.substr(at));
        };
        if (variant[at] == '/' && variant.starts_with("model=") &&
            std::ranges::none_of(models, [&](const auto& model) { return std::ranges::any_of(model, endsSo); })) {
            return variant.substr(at + 1);
        }
    }
    return variantInWords(variant);
}

} // namespace

Captions::Captions(const std::vector<Space>& spaces, GivenNames given) : m_given(std::move(given)) {
    if (spaces.empty()) {
        return;
    }
    // Word frequencies are shared if all that have the option agree, though most embedders lack it.
    const std::string option = frequenciesOption().name;
    std::set<std::string> frequencies;
    m_shared = spaces[0].recipe.method.variants();
    std::set<std::string> words;
    for (const Space& space : spaces) {
        const auto own = space.recipe.method.variants();
        std::erase_if(m_shared,
                      [&](const std::string& variant) { return std::ranges::find(own, variant) == own.end(); });
        std::vector<std::string> model;
        std::ranges::copy_if(own, std::back_inserter(model), isModelVariant);
        m_modelsOfTitle[plainTitle(space.recipe.method)].insert(model);
        if (space.recipe.method.readsWords()) {
            words.insert(space.wordsName);
        }
        if (const Options& options = space.recipe.method.options; options.values.contains(option)) {
            frequencies.insert(option + '=' + options.text(option));
        }
    }
    if (frequencies.size() == 1 && !frequencies.contains(option + '=' + frequenciesOption().defaultValue) &&
        std::ranges::count(m_shared, *frequencies.begin()) == 0) {
        m_shared.push_back(*frequencies.begin());
    }
    m_sharedWords = words.size() == 1;
    const DatasetInfo& dataset = spaces[0].recipe.dataset;
    std::vector<std::string> parts{dataset.origin == kSampleOrigin ? formatted("{} ({})", dataset.name, dataset.origin)
                                                                   : dataset.name};
    if (m_sharedWords) {
        parts.push_back(describeWords(*words.begin()));
    }
    for (const std::string& variant : m_shared) {
        if (!isModelVariant(variant)) {
            parts.push_back(variantInWords(variant));
        }
    }
    if (const std::int64_t edits = std::ssize(dataset.history()); std::ranges::any_of(spaces, &Space::outdated)) {
        parts.emplace_back("an edit has outdated some scores");
    } else if (edits > 0) {
        parts.push_back("after " + counted(edits, "edit"));
    }
    m_note = QString::fromStdString(join(parts, " · "));
    m_source = QString::fromStdString(describeSource(spaces));
    for (const Space& space : spaces) {
        m_methodsOfWords[methodInWords(space)].insert(space.methodName());
    }
    for (const Space& space : spaces) {
        m_titleOfName[space.name()] = title(space);
    }
}

QString Captions::inPlainWords(QString text) const {
    for (const auto& [name, title] : m_titleOfName) {
        text.replace(QString::fromStdString(name), title);
    }
    return text;
}

std::string Captions::methodInWords(const Space& space) const {
    if (const auto given = m_given.find("method " + space.methodName()); given != m_given.end()) {
        return given->second;
    }
    std::string title = plainTitle(space.recipe.method);
    const auto models = m_modelsOfTitle.find(title);
    std::string bare = "method " + space.recipe.method.embedder;
    std::vector<std::string> own;
    for (const std::string& variant : space.recipe.method.variants()) {
        if (!isModelVariant(variant)) {
            if (std::ranges::count(m_shared, variant) == 0) {
                own.push_back(variantInWords(variant));
            }
            continue;
        }
        bare += ':' + variant;
        const auto lacksIt = [&](const auto& model) { return std::ranges::count(model, variant) == 0; };
        if (models != m_modelsOfTitle.end() && std::ranges::any_of(models->second, lacksIt)) {
            own.push_back(distinctEnding(variant, models->second));
        }
    }
    if (const auto given = m_given.find(bare); given != m_given.end()) { // the name of `dct` serves `dct:k=3` too
        title = given->second;
    }
    if (space.recipe.method.imported || (!m_sharedWords && space.recipe.method.readsWords())) {
        own.push_back(space.wordsName);
    }
    return own.empty() ? title : formatted("{} ({})", title, join(own, ", "));
}

QString Captions::method(const Space& space) const {
    const std::string words = methodInWords(space);
    const auto methods = m_methodsOfWords.find(words);
    const bool alone = methods == m_methodsOfWords.end() || methods->second.size() == 1;
    return QString::fromStdString(alone ? words : formatted("{} [{}]", words, space.methodName()));
}

QString Captions::extraction(Extraction extraction) const {
    const auto given = m_given.find("extraction " + extraction.name());
    return QString::fromStdString(given == m_given.end() ? extraction.name() : given->second);
}

QString Captions::briefName(const Space& space) const {
    std::vector<std::string> parts{space.recipe.method.embedder};
    std::ranges::copy_if(space.variants(), std::back_inserter(parts),
                         [&](const std::string& variant) { return std::ranges::count(m_shared, variant) == 0; });
    return QString::fromStdString(join(parts, ":") + '/' + space.recipe.extraction.name());
}

QString Captions::title(const Space& space) const {
    return method(space) + ", " + extraction(space.recipe.extraction) + (space.outdated ? " (outdated)" : "");
}

std::vector<GridPart> gridParts(const std::vector<Space>& spaces) {
    std::map<std::string, std::set<Extraction>> extractionsOfMethod;
    for (const Space& space : spaces) {
        extractionsOfMethod[space.methodName()].insert(space.recipe.extraction);
    }
    std::vector<GridPart> parts;
    for (const Space& space : spaces) {
        const auto method = extractionsOfMethod.extract(space.methodName());
        if (method.empty()) {
            continue; // an earlier space had this method
        }
        if (const auto part = std::ranges::find(parts, method.mapped(), &GridPart::extractions); part != parts.end()) {
            part->methods.push_back(space);
        } else {
            parts.push_back({{space}, method.mapped()});
        }
    }
    return parts;
}

QString explainExtraction(Extraction extraction) {
    const QString words = QString::fromStdString(counted(extraction.words, "word"));
    switch (extraction.kind) {
    case Extraction::Kind::Span:
        return "the two names and the words between them";
    case Extraction::Kind::SpanBeforeAfter:
        return QString("the span, and %1 before and after it").arg(words);
    case Extraction::Kind::Surroundings:
        return QString("each name, and %1 on either side of it").arg(words);
    case Extraction::Kind::Between:
        return "the words between the two names, without them";
    case Extraction::Kind::Mentions:
        return "the two names alone";
    case Extraction::Kind::Before:
        return "the words before the first name";
    case Extraction::Kind::After:
        return "the words after the second name";
    default:
        return "the whole text";
    }
}

QString explainExtractions(const std::vector<Space>& spaces, const Captions& captions) {
    QStringList clauses;
    std::set<Extraction> shown;
    for (const Space& space : spaces) {
        shown.insert(space.recipe.extraction);
    }
    for (const Extraction extraction : shown) {
        if (extraction.kind == Extraction::Kind::SpanBeforeAfter) {
            clauses << "spanBA n adds n words before and after the span";
        } else if (extraction.kind == Extraction::Kind::Surroundings) {
            clauses << "surroundings n is each name with n words on either side";
        } else if (extraction != kSentence) {
            clauses << QString("“%1” is %2").arg(captions.extraction(extraction), explainExtraction(extraction));
        }
    }
    clauses.removeDuplicates();
    return clauses.isEmpty() ? "" : " Here " + clauses.join("; ") + '.';
}

QString formatScore(double value) {
    return QString::fromStdString(scoreText(value, decimalsFor(value)));
}

QString formatCount(std::int64_t count) {
    return QString::fromStdString(withCommas(count));
}

QString formatPercent(double share) {
    return QString::number(100 * share, 'g', 3) + '%';
}

QString explainScores(std::initializer_list<std::string_view> names) {
    std::vector<std::string> paragraphs;
    std::ranges::transform(names, std::back_inserter(paragraphs), [](std::string_view name) {
        return formatted("{}: {}", findScore(name).title, findScore(name).help);
    });
    return QString::fromStdString(join(paragraphs, "\n\n"));
}

QString judgeScores(const std::vector<Space>& spaces, const ScoreSpec& score) {
    if (score.name == "spatial_histogram") { // the highest may be that of noise
        return QString::fromStdString(describeRandomScore(spaces, score));
    }
    const Captions captions(spaces);
    return QString::fromStdString(
        describeLead(spaces, score, [&](const Space& space) { return captions.title(space).toStdString(); }));
}

std::vector<LegendEntry> labelLegend(const LabelPalette& palette,
                                     const std::vector<std::span<const int>>& labelsOfPanels) {
    std::vector<std::vector<std::int64_t>> counts(palette.order().size(),
                                                  std::vector<std::int64_t>(labelsOfPanels.size()));
    for (std::size_t panel = 0; panel < labelsOfPanels.size(); ++panel) {
        for (const int label : labelsOfPanels[panel]) {
            ++counts[label + 1][panel];
        }
    }
    std::vector<LegendEntry> legend;
    for (const int label : palette.order()) {
        const auto& own = counts[label + 1];
        if (own.empty() || std::ranges::max(own) == 0) {
            continue;
        }
        QStringList texts;
        std::ranges::transform(own, std::back_inserter(texts), formatCount);
        const LabelPalette::Entry& entry = palette[label];
        legend.push_back({.text = entry.shownName,
                          .style = entry.style,
                          .count = texts.count(texts[0]) == texts.size() ? texts[0] : texts.join(" | "),
                          .tip = entry.name,
                          .label = label});
    }
    return legend;
}

std::vector<Space> defaultSpaces(const std::vector<Space>& spaces, std::string_view embedder) {
    std::vector<Space> usable;
    std::ranges::copy_if(spaces, std::back_inserter(usable), &Space::usable);
    std::ranges::stable_sort(usable, {}, [&](const Space& space) {
        return std::pair(!space.currentWords, space.recipe.method.embedder != embedder);
    });
    // The spaces are listed by method, with the sentence and the span first.
    usable.resize(std::min<std::size_t>(usable.size(), 2));
    return usable;
}

} // namespace phrasescope
