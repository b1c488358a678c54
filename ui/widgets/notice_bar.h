#pragma once

#include "ui/state/app_state.h"

#include <QFrame>

namespace phrasescope {

/// Shows what jobs have noted, such as an import's warnings, until the user dismisses it or turns to another dataset.
class NoticeBar : public QFrame {
    Q_OBJECT

public:
    explicit NoticeBar(AppState& state, QWidget* parent = nullptr);

private:
    void showAllNotes();

    QStringList m_notes;
};

} // namespace phrasescope
