#include "ui/dialogs/extraction_picker.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace phrasescope {

ExtractionPicker::ExtractionPicker(QWidget* parent) : QGroupBox("Extractions", parent) {
    auto* top = new QHBoxLayout;
    auto* grid = new QGridLayout;
    grid->setVerticalSpacing(2);
    for (const Extraction extraction : allExtractions(Profile::Default)) {
        const QString name = QString::fromStdString(extraction.name());
        auto* tick = new QCheckBox(extraction.words == 0 ? name : QString());
        tick->setAccessibleName(name);
        const int row = extraction.kind == Extraction::Kind::Surroundings ? 2 : 1;
        if (extraction.words == 0) {
            tick->setToolTip(extraction == kSpan ? "From one mention to the other" : "The whole text");
            top->addWidget(tick);
        } else {
            tick->setToolTip(QString(row == 1 ? "%1: the span, and %2 more on each side"
                                              : "%1: each mention, and %2 on each side of it")
                                 .arg(name)
                                 .arg(extraction.words));
            grid->addWidget(tick, row, extraction.words, Qt::AlignHCenter);
            if (row == 1) {
                grid->addWidget(new QLabel(QString::number(extraction.words)), 0, extraction.words, Qt::AlignHCenter);
            }
            grid->setColumnStretch(extraction.words, 1);
        }
        connect(tick, &QCheckBox::toggled, this, &ExtractionPicker::changed);
        m_ticks.emplace_back(extraction, tick);
    }
    for (int row = 0; const char* title : {"words", "spanBA", "surroundings"}) {
        grid->addWidget(new QLabel(title), row++, 0);
    }
    top->addStretch();
    const auto addPreset = [&](const QString& text, const std::vector<Extraction>& extractions) {
        auto* button = new QPushButton(text);
        button->setAutoDefault(false);
        connect(button, &QPushButton::clicked, this, [this, extractions] { choose(extractions); });
        top->addWidget(button);
    };
    addPreset("All 42", allExtractions(Profile::Default));
    addPreset("The paper's 26", allExtractions(Profile::Paper));
    addPreset("None", {});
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
