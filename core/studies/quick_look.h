#pragma once

#include "core/studies/study.h"

namespace phrasescope {

/// What a user may choose in a quick look. With nothing set, it is the study that an expert would have chosen.
struct QuickLook {
    std::string model{};                   ///< a sentence model's name or path
    std::vector<Method> methods{};         ///< other embedders than the sentence model
    Options shared{};                      ///< as Study::shared
    std::vector<Extraction> extractions{}; ///< others than the usual ones
};

/// The study that a dataset gets with no choices: a sentence model on all its rows and, for relation data, also on the
/// span and a short window. The model is the one that suits the language, and notes say if that is not on this
/// machine. With no model at all, the study averages word vectors that are learned from the text.
Study quickLookStudy(Pipeline& pipeline, const DatasetInfo& dataset, const QuickLook& choices = {},
                     const Progress& progress = {});

/// A study that compares a few good methods: on seven extractions for relation data, and otherwise beside weaker ones.
Study comparisonStudy(const DatasetInfo& dataset);

/// The word vectors for a study whose user has chosen none: those made from the default model, if it is on this
/// machine and the dataset has no file of word vectors yet.
WordSources defaultWordSources(const DatasetInfo& dataset);

} // namespace phrasescope
