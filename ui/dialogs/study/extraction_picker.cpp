#include "ui/dialogs/study/extraction_picker.h"

#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>

namespace phrasescope {

std::vector<Extraction> offeredExtractions() {
    return parseExtractions("sentence,span,between,mentions,before,after,all", Profile::Default);
}

ExtractionPicker::ExtractionPicker(QWidget* parent) : QGroupBox(tr("Extractions"), parent) {
    auto* top = new QHBoxLayout;
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    for (const Extraction extraction : offeredExtractions()) {
        const QString name = QString::fromStdString(extraction.name());
        auto* tick = new QCheckBox(extraction.words == 0 ? name : QString());
        identify(tick, name, name);
        const int row = extraction.kind == Extraction::Kind::Surroundings ? 2 : 1;
        if (extraction.words == 0) {
            tick->setToolTip(name + ": " + explainExtraction(extraction));
            top->addWidget(tick);
        } else {
            tick->setToolTip((row == 1 ? tr("%1: the span, and %2 more on each side")
                                       : tr("%1: each mention, and %2 on each side of it"))
                                 .arg(name, QString::number(extraction.words)));
            grid->addWidget(tick, row, extraction.words, Qt::AlignHCenter);
            if (row == 1) {
                grid->addWidget(new QLabel(QString::number(extraction.words)), 0, extraction.words, Qt::AlignHCenter);
            }
            grid->setColumnStretch(extraction.words, 1);
        }
        connect(tick, &QCheckBox::toggled, this, &ExtractionPicker::changed);
        m_ticks.emplace_back(extraction, tick);
    }
    for (int row = 0; const QString& title : {tr("words"), QString("spanBA"), QString("surroundings")}) {
        grid->addWidget(new QLabel(title), row++, 0);
    }
    top->addStretch();
    const auto addPreset = [&](const QString& id, const QString& text, const std::vector<Extraction>& extractions) {
        addButton(*top, id, text, [this, extractions] { choose(extractions); });
    };
    addPreset("all-extractions", tr("All 42"), allExtractions(Profile::Default));
    addPreset("paper-extractions", tr("The paper's 26"), allExtractions(Profile::Paper));
    addPreset("no-extractions", tr("None"), {});
    auto* column = new QVBoxLayout(this);
    column->addLayout(top);
    column->addLayout(grid);
    choose({kSentence, kSpan});
}

std::vector<Extraction> ExtractionPicker::chosen() const {
    std::vector<Extraction> extractions;
    for (const auto& [extraction, tick] : m_ticks) {
        if (isEnabled() ? tick->isChecked() : extraction == kSentence) {
            extractions.push_back(extraction);
        }
    }
    return extractions;
}

void ExtractionPicker::choose(const std::vector<Extraction>& extractions) {
    for (const auto& [extraction, tick] : m_ticks) {
        tick->setChecked(std::ranges::find(extractions, extraction) != extractions.end());
    }
}

} // namespace phrasescope
