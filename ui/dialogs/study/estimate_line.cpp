#include "ui/dialogs/study/estimate_line.h"

#include "core/spaces/neural_vectors.h"
#include "core/spaces/remote_spaces.h"
#include "core/studies/estimate.h"
#include "ui/figures/captions.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <cmath>

namespace phrasescope {

EstimateLine::EstimateLine(AppState& state) : m_workspace(state.workspace), m_job(state.jobs), m_text(new QLabel) {
    identify(m_text, "estimate", tr("Estimate"));
    m_text->setTextFormat(Qt::PlainText);
    m_text->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->addWidget(m_text, 1);
    m_sample = addButton(*row, "use-a-sample", tr("Use a sample"), [this] { Q_EMIT sampleWanted(m_sampleRows); });
    m_sample->setToolTip(tr("A seeded sample, with each label in proportion. Figures made from it say so."));
    m_pause.setSingleShot(true);
    m_pause.setInterval(400);
    connect(&m_pause, &QTimer::timeout, this, &EstimateLine::start);
}

void EstimateLine::estimate(std::optional<Study> study) {
    m_job.drop();
    m_pause.stop();
    const bool neural = study && std::ranges::any_of(study->methods, isNeural);
    setVisible(neural);
    if (!neural) {
        return;
    }
    m_study = std::move(*study);
    // A power of ten, between a fiftieth and a fifth of the rows.
    const auto rows = static_cast<double>(m_workspace.contents().dataset.rows);
    m_sampleRows = std::llround(std::pow(10, std::floor(std::log10(rows / 5))));
    m_sample->setText(tr("Use a sample of %1 rows").arg(formatCount(m_sampleRows)));
    m_sample->setVisible(m_sampleRows >= 100 && resolveCommonOptions(m_study.shared).integer("sample") == 0);
    m_text->setText(tr("Timing the neural encoders…"));
    m_pause.start();
}

void EstimateLine::start() {
    m_job.start(
        tr("Estimate"),
        [this, study = m_study, pipeline = m_workspace.pipeline(),
         dataset = m_workspace.contents().dataset](const Progress& progress) {
            const Estimate local = estimateStudy(*pipeline, dataset, study, progress);
            const auto toSend = textsToSend(*pipeline, study.recipes(dataset), progress);
            const std::string estimate =
                withTextsToSend(local.texts > 0 || toSend.empty() ? local.describe() : "", toSend);
            return [this, estimate] { m_text->setText(QString::fromStdString(estimate)); };
        },
        [this](const QString& error) { m_text->setText(error); });
}

} // namespace phrasescope
