#pragma once

#include "ui/dialogs/file_dialogs.h"
#include "ui/state/workspace.h"

#include <QGroupBox>

class QComboBox;

namespace phrasescope {

/// Chooses a study's word vectors: learned, the project's, or files, of which several are concatenated.
class WordVectorsPicker : public QGroupBox {
    Q_OBJECT

public:
    explicit WordVectorsPicker(QWidget* parent = nullptr);

    /// Offers the project's tables, with the dataset's own chosen.
    void refill(const Workspace::Contents& contents);
    /// Adds the catalogue's tables that are on this machine.
    void offerDownloaded();
    WordSources chosen() const;

private:
    void choose(const Paths& sources);
    void addFiles(const Paths& files, bool append);

    QComboBox* m_sources;
    QComboBox* m_encoding;
};

} // namespace phrasescope
