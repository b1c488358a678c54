#pragma once

#include "ui/figures/label_palette.h"

#include <QTableView>

#include <memory>

namespace phrasescope {

/// A dataset's rows with all their columns, and with the mentions marked in the text.
class RowsView : public QTableView {
    Q_OBJECT

public:
    explicit RowsView(QWidget* parent = nullptr);

    /// `dataset` may be null. With `only`, just those rows are shown.
    void setRows(std::shared_ptr<const Dataset> dataset, std::shared_ptr<const LabelPalette> palette,
                 std::optional<std::vector<int>> only = {});

    /// The role of a text's marks: a QList<QTextLayout::FormatRange>.
    static constexpr int kMarksRole = Qt::UserRole;

private:
    class Model;
    Model* m_model;
};

} // namespace phrasescope
