#include "ui/report/methods_text.h"

#include "core/base/text.h"
#include "core/sources/word_tables.h"
#include "ui/figures/captions.h"

#include <algorithm>
#include <map>
#include <set>

namespace phrasescope {
namespace {

constexpr const char* kInferSent = "Conneau, Kiela, Schwenk, Barrault and Bordes (2017). Supervised Learning of "
                                   "Universal Sentence Representations from Natural Language Inference Data. EMNLP.";

QString inProse(const QStringList& items) {
    return items.size() < 2 ? items.join("") : items.first(items.size() - 1).join(", ") + " and " + items.last();
}

/// Such as "1 to 10, 15 and 20". Only three or more consecutive numbers make a range.
QString describeNumbers(const std::set<int>& numbers) {
    QStringList texts;
    for (auto first = numbers.begin(); first != numbers.end();) {
        int last = *first;
        while (numbers.contains(last + 1)) {
            ++last;
        }
        const bool range = last >= *first + 2;
        texts << (range ? QString("%1 to %2").arg(*first).arg(last) : QString::number(*first));
        first = numbers.upper_bound(range ? last : *first);
    }
    return inProse(texts);
}

QString describeExtractions(const std::set<Extraction>& extractions) {
    std::map<Extraction::Kind, std::set<int>> words;
    QStringList texts;
    for (const Extraction& extraction : extractions) {
        words[extraction.kind].insert(extraction.words);
    }
    for (const auto& [kind, counts] : words) {
        const QString amount = describeNumbers(counts) + (counts == std::set{1} ? " word" : " words");
        if (const Extraction part{kind}; part.isPart()) {
            texts << QString("%1 (%2)").arg(explainExtraction(part), QString::fromStdString(part.name()));
        } else if (*counts.begin() == 0) {
            texts << (kind == kSentence.kind ? "the whole sentence" : "the span from one mention to the other");
        } else {
            texts << (kind == Extraction::Kind::Surroundings ? "each mention with %1 on either side (surroundings)"
                                                             : QString("the span with %1 before and after it (spanBA)"))
                         .arg(amount);
        }
    }
    return inProse(texts);
}

/// A sentence on the word vectors that the spaces read, or nothing if they read none.
QStringList describeWordVectors(const std::vector<Space>& spaces, const Captions& captions) {
    QStringList readers;
    QStringList tables;
    for (const Space& space : spaces) {
        if (space.recipe.method.readsWords()) {
            readers << captions.method(space);
            tables << QString::fromStdString(describeWords(space.wordsName));
        }
    }
    readers.removeDuplicates();
    tables.removeDuplicates();
    if (readers.isEmpty()) {
        return {};
    }
    return {QString("%1 used %2%3.")
                .arg(inProse(readers), inProse(tables), tables.size() > 1 ? ", as their names say" : "")};
}

QString describeGraphRule(const ThresholdRule& rule) {
    switch (rule.kind) {
    case ThresholdRule::Kind::Quantile:
        return "the closest " + formatPercent(rule.value) + " of the pairs of rows";
    case ThresholdRule::Kind::SameLabelMean:
        return "the rows that are closer than the mean distance between rows with the same label";
    default:
        return "the rows that are closer than " + QString::number(rule.value);
    }
}

} // namespace

QString referenceOf(std::string_view embedder) {
    static const std::map<std::string_view, const char*> works{
        {"dct",
         "Almarwani, Aldarmaki and Diab (2019). Efficient Sentence Embedding using Discrete Cosine Transform. EMNLP."},
        {"gem", "Yang, Zhu and Chen (2019). Parameter-free Sentence Embedding via Orthogonal Basis. EMNLP."},
        {"sif", "Arora, Liang and Ma (2017). A Simple but Tough-to-Beat Baseline for Sentence Embeddings. ICLR."},
        {"pmean", "Rücklé, Eger, Peyrard and Gurevych (2018). Concatenated Power Mean Word Embeddings as Universal "
                  "Cross-Lingual Sentence Representations. arXiv:1803.01400."},
        {"vlawe", "Ionescu and Butnaru (2019). Vector of Locally-Aggregated Word Embeddings (VLAWE): A Novel "
                  "Document-level Representation. NAACL."},
        {"s3e", "Wang, Chen, Wang and Kuo (2020). Efficient Sentence Embedding via Semantic Subspace Analysis. ICPR."},
        {"sent2vec", "Pagliardini, Gupta and Jaggi (2018). Unsupervised Learning of Sentence Embeddings using "
                     "Compositional n-Gram Features. NAACL."},
        {"fastsent", "Hill, Cho and Korhonen (2016). Learning Distributed Representations of Sentences from Unlabelled "
                     "Data. NAACL."},
        {"sbert",
         "Reimers and Gurevych (2019). Sentence-BERT: Sentence Embeddings using Siamese BERT-Networks. EMNLP."},
        {"bert", "Devlin, Chang, Lee and Toutanova (2019). BERT: Pre-training of Deep Bidirectional Transformers for "
                 "Language Understanding. NAACL."},
        {"sbert-wk", "Wang and Kuo (2020). SBERT-WK: A Sentence Embedding Method by Dissecting BERT-based Word Models. "
                     "IEEE/ACM TASLP 28."},
        {"pair", "Baldini Soares, FitzGerald, Ling and Kwiatkowski (2019). Matching the Blanks: Distributional "
                 "Similarity for Relation Learning. ACL."},
        {"cloze", "Genest, Portier, Egyed-Zsigmond and Goix (2022). PromptORE: A Novel Approach Towards Fully "
                  "Unsupervised Relation Extraction. CIKM."},
        {"infersent1", kInferSent},
        {"infersent2", kInferSent},
        {"laser", "Artetxe and Schwenk (2019). Massively Multilingual Sentence Embeddings for Zero-Shot Cross-Lingual "
                  "Transfer and Beyond. TACL 7."},
        {"skipthought",
         "Kiros, Zhu, Salakhutdinov, Zemel, Urtasun, Torralba and Fidler (2015). Skip-Thought Vectors. NIPS."},
        {"quickthought",
         "Logeswaran and Lee (2018). An Efficient Framework for Learning Sentence Representations. ICLR."}};
    const auto found = works.find(embedder);
    return found == works.end() ? QString() : found->second;
}

MethodsText describeMethods(const std::vector<Space>& spaces, const Space& example,
                            const std::optional<ThresholdRule>& rule, bool topics) {
    MethodsText text;
    const auto cite = [&](const QString& work) {
        if (!work.isEmpty() && !text.references.contains(work)) {
            text.references << work;
        }
        return work.isEmpty() ? QString() : QString(" [%1]").arg(text.references.indexOf(work) + 1);
    };
    QStringList sentences{"The study follows An, Kalinowski and Greenberg" +
                          cite("An, Kalinowski and Greenberg (2021). Clustering and Network Analysis for the Embedding "
                               "Spaces of Sentences and Sub-Sentences. IDSTA; arXiv:2110.00697.") +
                          ", and was computed with Phrasescope " PHRASESCOPE_VERSION "."};
    const Captions captions(spaces);
    for (const GridPart& part : gridParts(spaces)) {
        QStringList methods;
        for (const Space& space : part.methods) {
            const Method& own = space.recipe.method;
            methods << captions.method(space) + (own.imported ? "" : cite(referenceOf(own.embedder)));
        }
        sentences << QString("Of each row, %1 %2 embedded by %3.")
                         .arg(describeExtractions(part.extractions), part.extractions.size() > 1 ? "were" : "was",
                              inProse(methods));
    }
    for (QString sentence : describeWordVectors(spaces, captions)) {
        if (sentence.contains("word vectors glove")) {
            sentence.insert(sentence.size() - 1,
                            cite("Pennington, Socher and Manning (2014). GloVe: Global Vectors for "
                                 "Word Representation. EMNLP."));
        }
        sentences << sentence;
    }
    const Method& method = example.recipe.method;
    if (!captions.shared().empty()) {
        sentences << QString::fromStdString("All spaces had these options: " + join(captions.shared(), ", ") + '.');
    }
    if (std::ranges::any_of(spaces,
                            [](const Space& space) { return space.recipe.method.profile() == Profile::Paper; })) {
        sentences << "Under the profile “paper”, that paper's code was followed where it differs from the published "
                     "formulas.";
    }
    if (topics) {
        const QString umap = cite("McInnes, Healy and Melville (2018). UMAP: Uniform Manifold Approximation and "
                                  "Projection for Dimension Reduction. arXiv:1802.03426.");
        sentences << "Topics are the dense regions of a space's UMAP map" + umap + ", found by HDBSCAN" +
                         cite("Campello, Moulavi and Sander (2013). Density-Based Clustering Based on Hierarchical "
                              "Density Estimates. PAKDD.") +
                         " and refined in the full space. Unless the author has renamed it, a topic is named by "
                         "phrases of its own texts.";
    }
    if (example.result.score("cohesion")) {
        sentences
            << "Cohesion is the clustering coefficient of the graph that joins each of up to 2,000 vectors to its "
               "10 nearest, less that of noise with the same covariance.";
    }
    sentences << "Clustering tendency is the spatial histogram" +
                     cite("Zaki and Meira (2014). Data Mining and Analysis: Fundamental Concepts and Algorithms. "
                          "Cambridge University Press.") +
                     ": the Kullback–Leibler divergence of the cell counts on the first two principal components from "
                     "those of uniform points, averaged over 500 samples.";
    sentences << "Each space was clustered by k-means from k-means++ starts" +
                     cite("Arthur and Vassilvitskii (2007). k-means++: The Advantages of Careful Seeding. SODA.") +
                     QString("; for %1, k was %2, the best of %3 starts was kept, and the seed was %4.")
                         .arg("“" + captions.title(example) + "”",
                              QString::number(example.result.score("clusters").value_or(0)),
                              QString::number(method.options.integer("starts")),
                              QString::number(example.recipe.seed()));
    if (example.result.score("homogeneity")) {
        QString measures = "Clusters were compared with the labels by purity, the F-measure, the adjusted Rand index" +
                           cite("Hubert and Arabie (1985). Comparing Partitions. Journal of Classification 2.");
        measures += ", adjusted mutual information" +
                    cite("Vinh, Epps and Bailey (2010). Information Theoretic Measures for Clusterings Comparison: "
                         "Variants, Properties, Normalization and Correction for Chance. JMLR 11.");
        measures += ", homogeneity, completeness and the V-measure" +
                    cite("Rosenberg and Hirschberg (2007). V-Measure: A Conditional Entropy-Based External Cluster "
                         "Evaluation Measure. EMNLP-CoNLL.");
        if (example.result.score("b_cubed_f1")) {
            measures += ", B³" + cite("Bagga and Baldwin (1998). Entity-Based Cross-Document Coreferencing Using the "
                                      "Vector Space Model. COLING-ACL.");
        }
        sentences
            << measures + ", and the Fowlkes–Mallows index" +
                   cite("Fowlkes and Mallows (1983). A Method for Comparing Two Hierarchical Clusterings. JASA 78.") +
                   '.';
    }
    if (rule) {
        sentences << "A similarity graph joins " + describeGraphRule(*rule) +
                         ", by Euclidean distance in the full space.";
    }
    if (rule != ThresholdRule() && std::ranges::any_of(spaces, [](const Space& space) {
            return space.result.score("graph_density").has_value();
        })) {
        sentences << "The table of the graphs' scores is of graphs that join " + describeGraphRule({}) + '.';
    }
    text.paragraph = sentences.join(' ');
    for (int number = 1; QString& reference : text.references) {
        reference.prepend(QString("[%1] ").arg(number++));
    }
    return text;
}

} // namespace phrasescope
