#include "ui/widgets/welcome_bar.h"

#include "core/base/files.h"
#include "core/sources/default_model.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/flat_style.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>

namespace phrasescope {

WelcomeBar::WelcomeBar(const Workspace& workspace) : m_text(new QLabel) {
    QPalette tinted;
    tinted.setColor(QPalette::Window, QColor(60, 130, 220, 40));
    setPalette(tinted);
    setAutoFillBackground(true);
    identify(m_text, "welcome", tr("Welcome"));
    m_text->setWordWrap(true);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(8, 4, 4, 4);
    row->addWidget(m_text, 1);
    m_last = addButton(*row, "open-the-last-project", tr("Open the last project"),
                       [this] { Q_EMIT projectWanted(m_lastProject); });
    FlatStyle::withLook(addButton(*row, "map-your-own-file", tr("Map your own file…"), [this] { Q_EMIT fileWanted(); }),
                        FlatStyle::Look::Primary);
    m_download = addButton(*row, "download-the-model", tr("Download the model…"),
                           [this] { Q_EMIT downloadWanted(QString::fromUtf8(kDefaultSentenceModel)); });
    addButton(*row, "close-the-welcome", tr("Close"), [this] { hide(); });
    connect(&workspace, &Workspace::projectChanged, this,
            [this, &workspace] { setVisible(!isHidden() && workspace.isSample()); });
    hide();
}

void WelcomeBar::greet(const std::filesystem::path& lastProject) {
    m_lastProject = lastProject;
    m_last->setText(tr("Open “%1” again").arg(menuText(baseName(lastProject))));
    m_last->setToolTip(toQString(lastProject).toHtmlEscaped());
    m_last->setVisible(!lastProject.empty());
    const bool hasModel = isModelHere(kDefaultSentenceModel);
    m_download->setVisible(!hasModel);
    m_text->setText(hasModel ? tr("This is a sample. Each point is a sentence, and its colour says how two names in it "
                                  "are related. In Compare, "
                                  "whole sentences mix the colours, while the words around the names sort them.")
                             : tr("There is no sentence model on this machine, so maps like these will be poor."));
    show();
}

} // namespace phrasescope
