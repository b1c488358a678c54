#pragma once

#include "core/review/results/result_kind.h"
#include "ui/state/app_state.h"
#include "ui/views/results/result_table_view.h"

class QComboBox;
class QLabel;
class QToolButton;

namespace phrasescope {

/// A page that answers one of an analyst's questions: controls, a summary, and the tables of a Result. It computes the
/// result while it is in sight, and the project remembers its space and its options. Choosing lines selects their rows.
class ResultPage : public QWidget {
    Q_OBJECT

public:
    struct Setup {
        QString id;
        QString title;             ///< as the report's dialog offers it
        ResultRequest request;     ///< with the options that the page always has
        QStringList tables;        ///< the names of the result's tables, in the order in which they are shown
        bool hasSpace = true;      ///< whether the user chooses one space
        bool followsFocus = false; ///< whether that is the space in focus, and not one of the page's own
        bool holdsStill = false;   ///< edits do not replace the result while the page is in sight
    };

    ResultPage(AppState& state, Setup setup);

    /// Puts the controls after the choice of a space, and the actions' buttons at the right. `companion`, if any, goes
    /// to the left of the tables; otherwise the first table does.
    void layOut(const QList<QWidget*>& controls, const QList<QWidget*>& actions, QWidget* companion = nullptr,
                double leftShare = 0.5);
    /// A list that sets one of the kind's options to its item's data.
    QComboBox* makeOptionPicker(const std::string& name, const QString& accessibleName,
                                const std::vector<std::pair<QString, QString>>& valuesAndCaptions);

    const QString& title() const { return m_setup.title; }
    ResultRequest request() const;
    /// The option as the user has set it, or else its default.
    std::string option(const std::string& name) const;
    /// Whether the option has been set for this dataset.
    bool isChosen(const std::string& name) const { return m_state.workspace.settings().contains(settingName(name)); }
    void setOption(const std::string& name, const std::string& value);
    /// The space that the user has chosen, or else the best; null if there is none.
    const Space* space() const;
    /// The result that is shown, or null.
    const std::shared_ptr<const Result>& result() const { return m_result; }
    /// Whether the page has ever shown a result for this dataset.
    bool hasBeenSeen() const { return isChosen("seen"); }
    ResultTableView& table(const QString& name) const;
    void reload();
    /// Says why there is no result to compute, or nothing if there is one.
    std::function<QString()> obstacle;

Q_SIGNALS:
    void resultChanged();
    /// Emitted when the options or the space may have changed.
    void requestChanged();
    /// Emitted when the page comes into sight.
    void shown();

protected:
    AppState& state() const { return m_state; }
    /// Changes the copy of a table that is about to be exported.
    virtual void amendExport(ResultTable& /*table*/) const {}
    void showEvent(QShowEvent* event) override;

private:
    std::string settingName(const std::string& option) const;
    /// All that the result depends on besides the request.
    std::string inputsKey() const;
    bool awaitsScores() const;
    void reloadIfStale();
    void present(std::shared_ptr<const Result> result, const QString& message);
    QWidget* titled(ResultTableView* view);
    void selectRowsOf(const ResultTableView& view);
    void askToExport();

    AppState& m_state;
    Setup m_setup;
    LatestJob m_job;
    std::shared_ptr<const Result> m_result;
    std::optional<std::string> m_loadedKey; ///< the `inputsKey` of what is shown or being computed
    QLabel* m_summary;
    QWidget* m_body = nullptr;
    QToolButton* m_export;
    std::vector<ResultTableView*> m_tables;
};

/// Queues a review's verdict on some rows, as decideRows takes them. The page's space is the first to be scored again.
void decideOnPage(AppState& state, const ResultPage& page, Verdict verdict,
                  const std::map<int, std::string>& labelOfRow);

} // namespace phrasescope
