#pragma once

#include "ui/state/app_state.h"

#include <QLineEdit>

namespace phrasescope {

/// Finds rows by words, by a pattern, by a column or by meaning, selects them, and opens the table. Words that no row
/// has are taken for a meaning, and so is a text that starts with kByMeaning.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    static constexpr QChar kByMeaning = u'~';

    explicit SearchBox(AppState& state);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void search(Selection::Mode mode);
    void offerMenu();

    AppState& m_state;
    LatestJob m_job;
};

} // namespace phrasescope
