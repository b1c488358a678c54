#pragma once

#include "core/review/label_doubts.h"
#include "ui/state/app_state.h"

#include <QTextEdit>

namespace phrasescope {

/// Shows a row that is up for review: its text, its label, the suggestion, and the neighbours that argue for each.
class ReviewCard : public QTextEdit {
    Q_OBJECT

public:
    struct Case {
        int row = 0;
        int label = kUnlabelled;
        int suggested = kUnlabelled;
        Witnesses witnesses{}; ///< with row ids; it has no voters until they have been found
    };

    explicit ReviewCard(const AppState& state);

    void showCase(const Case& shown);
    void showMessage(const QString& text);

protected:
    void changeEvent(QEvent* event) override;

private:
    void addLabel(QTextCursor& cursor, const QString& role, int label, int votes, const std::vector<int>& rows) const;

    const AppState& m_state;
    std::optional<Case> m_case;
    int m_voters = 0;
};

} // namespace phrasescope
