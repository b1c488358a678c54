#pragma once

#include "ui/views/legend/legend_actions.h"

#include <QTreeWidget>

namespace phrasescope {

/// What the maps' colours stand for, each with a bar of its number of rows; topics as a tree. Pointing at an entry
/// lifts it on the maps, and choosing entries selects their rows.
class LegendTree : public QTreeWidget {
    Q_OBJECT

public:
    explicit LegendTree(AppState& state);

    /// The topics that the tree has, or null if the maps are coloured by something else.
    const Topics* topics() const;
    /// The level of the topics that the maps name. The tree has them, under those of the next level.
    int level() const;
    /// Lists only the entries that have this text in their names.
    void search(const QString& text);
    LegendChoice choice() const;

    /// As high as its entries.
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {100, 44}; }

Q_SIGNALS:
    void filled();

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool viewportEvent(QEvent* event) override;

private:
    void fill();
    void addTopics(QTreeWidgetItem& parent, int level, std::optional<int> parentTopic);
    /// Brings the counts, the colours and what is hidden up to date.
    void refresh();
    void selectRows();

    AppState& m_state;

    int m_level = 0; ///< as the tree was last filled
    QString m_search;
    std::string m_filledFor;         ///< says what the entries stand for, which an edit does not change
    std::vector<int> m_selectedRows; ///< those that the tree last selected
};

} // namespace phrasescope
