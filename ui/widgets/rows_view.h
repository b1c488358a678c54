#pragma once

#include "core/inspect/topics.h"
#include "ui/figures/paint/label_palette.h"

#include <QTableView>

#include <memory>

namespace phrasescope {

/// The topics of one level.
struct TopicColumn {
    std::shared_ptr<const Topics> topics{};
    std::size_t level = 0; ///< past the last level, the last

    /// Empty if the row has none.
    std::string_view nameOf(int row) const;
};

/// A dataset's rows with all their columns, and with the mentions marked in the text.
class RowsView : public QTableView {
    Q_OBJECT

public:
    /// The dataset's other columns follow these. One that would be empty is hidden.
    enum Column : std::uint8_t { Id, Label, Head, Tail, Text, Note, TopicName, FirstOther };

    explicit RowsView(QWidget* parent = nullptr);

    /// `dataset` may be null. With `only`, just those rows are shown.
    void setRows(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const LabelPalette> palette,
                 std::optional<std::vector<int>> only = {});

    /// Shows just these rows, in this order, with a note on some.
    void setLines(std::vector<int> rows, std::map<int, QString> notes);
    /// Adds a column with each row's topic or, if there are none, removes it.
    void setTopics(const TopicColumn& topics);
    int rowOfLine(int line) const;
    /// The line of the table that shows a row of the dataset, or -1 if none does.
    int lineOfRow(int row) const;
    /// Tints the rows whose entry is not 0. `rows` has an entry for each row of the dataset, or is null.
    void setTinted(std::shared_ptr<const std::vector<char>> rows);

    /// The item data role that holds the marked mentions of a text, as a QList<QTextLayout::FormatRange>.
    static constexpr int kMarksRole = Qt::UserRole;

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    class Model;

    /// Gives the text what the other columns leave, unless that is too little to read.
    void fitText();

    Model* m_model;
};

/// Sorts rows by a column of a RowsView. Numbers are sorted by value, and come before other texts.
void sortRows(std::vector<int>& rows, const Dataset& dataset, const TopicColumn& topics,
              const std::map<int, QString>& notes, int column, Qt::SortOrder order);

} // namespace phrasescope
