#pragma once

#include "core/corpus/extraction.h"

#include <QGroupBox>

class QAbstractButton;

namespace phrasescope {

/// The extractions that the window offers: those of `all`, and the parts of a sentence.
std::vector<Extraction> offeredExtractions();

/// A check box for each of the 42 extractions. Sentence and span are ticked at first.
class ExtractionPicker : public QGroupBox {
    Q_OBJECT

public:
    explicit ExtractionPicker(QWidget* parent = nullptr);

    /// The ticked extractions or, while the picker is disabled, `sentence` alone.
    std::vector<Extraction> chosen() const;

Q_SIGNALS:
    void changed();

private:
    void choose(const std::vector<Extraction>& extractions);

    std::vector<std::pair<Extraction, QAbstractButton*>> m_ticks;
};

} // namespace phrasescope
