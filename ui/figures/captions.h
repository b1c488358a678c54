#pragma once

#include "core/scoring/score_spec.h"
#include "core/spaces/space.h"
#include "ui/figures/paint/figure.h"
#include "ui/figures/shown_names.h"

namespace phrasescope {

/// Names the spaces of one figure. What they all have in common is said once, in the note.
class Captions {
public:
    explicit Captions(const std::vector<Space>& spaces, GivenNames given = NamesInUse::current());

    /// "GEM", "DCT (k=3)" or "MiniLM (names masked)". No two methods have the same.
    QString method(const Space& space) const;
    QString extraction(Extraction extraction) const;
    /// "GEM, span".
    QString title(const Space& space) const;
    /// `dct:k=3/span`, without the options that all have.
    QString briefName(const Space& space) const;
    /// The text with the title of each space in place of its name.
    QString inPlainWords(QString text) const;
    /// The dataset, the word vectors and the shared options.
    const QString& note() const { return m_note; }
    /// The data, the whole recipe and the seed, in sentences for a caption.
    const QString& source() const { return m_source; }
    /// The options that `method` leaves out.
    const std::vector<std::string>& shared() const { return m_shared; }

private:
    /// The method's name, which another may have too.
    std::string methodInWords(const Space& space) const;

    GivenNames m_given;
    std::vector<std::string> m_shared;
    /// By plain title, the options that say which model it is, for each model that has this title.
    std::map<std::string, std::set<std::vector<std::string>>> m_modelsOfTitle;
    std::map<std::string, std::set<std::string>> m_methodsOfWords; ///< by the result of `methodInWords`
    std::map<std::string, QString, std::greater<>> m_titleOfName;  ///< a name comes before those that it starts with
    bool m_sharedWords = true;
    QString m_note;
    QString m_source;
};

/// Methods that have spaces of the same extractions.
struct GridPart {
    std::vector<Space> methods; ///< one space of each
    std::set<Extraction> extractions;
};

/// Divides the spaces' methods by the extractions that they have. There is one part if every method has them all.
std::vector<GridPart> gridParts(const std::vector<Space>& spaces);

/// What an extraction takes of a sentence, such as "the two names and the words between them".
QString explainExtraction(Extraction extraction);
/// Such as " Here “span” is the two names and the words between them." It is empty for whole sentences.
QString explainExtractions(const std::vector<Space>& spaces, const Captions& captions);

/// A number as figures and tables show it: three or four significant digits, or whole with commas.
QString formatScore(double value);
QString formatCount(std::int64_t count);
QString formatPercent(double share);

/// Each score's title and what it means, a paragraph each.
QString explainScores(std::initializer_list<std::string_view> names);

/// Says which of the spaces is best and whether that is beyond chance or, for the spatial histogram, what random
/// vectors score. Empty if the stored scores cannot tell.
QString judgeScores(const std::vector<Space>& spaces, const ScoreSpec& score);

/// An entry for each label among `labelsOfPanels`, with its count in each panel where those differ.
std::vector<LegendEntry> labelLegend(const LabelPalette& palette,
                                     const std::vector<std::span<const int>>& labelsOfPanels);

/// The two spaces to show when none is chosen: a sentence and a span space if there are such, of `embedder` if it has
/// any.
std::vector<Space> defaultSpaces(const std::vector<Space>& spaces, std::string_view embedder = {});

} // namespace phrasescope
