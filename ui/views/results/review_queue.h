#pragma once

#include "core/review/space_labels.h"
#include "ui/views/results/result_page.h"

namespace phrasescope {

class ReviewCard;

/// The doubtful or the unlabelled rows, one after another. One key decides a row and moves on. The ranking holds still
/// until the user asks for another, or leaves the page.
class ReviewQueue : public ResultPage {
    Q_OBJECT

public:
    explicit ReviewQueue(AppState& state);

protected:
    void amendExport(ResultTable& table) const override;

private:
    QWidget* makeDesk();
    QAction* addKey(const QString& id, const QString& text, Qt::Key key, const std::function<void()>& act);
    int rowOf(std::size_t line) const;
    /// The label id in a column of a line.
    int labelIn(std::size_t line, std::string_view column) const;
    Verdict verdictOn(int row) const;
    QString describeDecision(int row) const;
    /// Decides the chosen lines and their duplicates. `label` is for Verdict::Relabelled.
    void decide(Verdict verdict, const std::string& label = {});
    void moveOn();
    void followEdits();
    void showChosen();
    void enable();

    ResultTableView& m_list;
    ReviewCard* m_card;
    QLabel* m_count;
    LatestJob m_asking;
    std::shared_ptr<const SpaceLabels> m_labels; ///< those of the result, once the first witnesses have been found
    std::vector<int> m_further;                  ///< the labels that the digits give the row on the card
    std::map<int, Verdict> m_verdicts;           ///< the project's, and those that are on their way to it
    QList<QAction*> m_keys;
    QList<QAction*> m_digits;
};

} // namespace phrasescope
