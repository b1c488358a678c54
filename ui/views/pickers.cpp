#include "ui/views/pickers.h"

#include <QAbstractItemView>

namespace phrasescope {

QComboBox* makeSpacePicker(AppState& state, std::size_t side) {
    auto* box = new QComboBox;
    box->setAccessibleName(side == 0 ? "Left space" : "Right space");
    box->setToolTip(box->accessibleName());
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(10);
    box->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    const auto refill = [box, side, &state] {
        if (box->view()->isVisible()) {
            return; // not under the user's hand
        }
        box->clear();
        if (side > 0) {
            box->addItem("(no second space)", QString());
        }
        for (const Space& space : state.workspace.contents().spaces) {
            if (space.usable()) {
                box->addItem(QString::fromStdString(space.name()), QString::fromStdString(space.keys.space));
            }
        }
        const std::vector<Space>& shown = state.selection.shownSpaces();
        box->setCurrentIndex(side < shown.size() ? box->findData(QString::fromStdString(shown[side].keys.space)) : 0);
        box->setEnabled(!shown.empty());
    };
    QObject::connect(&state.workspace, &Workspace::spacesChanged, box, refill);
    QObject::connect(&state.selection, &Selection::shownSpacesChanged, box, refill);
    QObject::connect(box, &QComboBox::activated, box, [box, side, &state] {
        state.selection.showSpace(side, box->currentData().toString().toStdString());
    });
    refill();
    return box;
}

QComboBox* makeColourPicker(AppState& state) {
    auto* box = new QComboBox;
    box->setAccessibleName("Colour");
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMinimumContentsLength(18);
    box->hide();
    QObject::connect(&state.workspace, &Workspace::datasetChanged, box, [box, &state] {
        box->clear();
        box->addItem("Colour by label", QString());
        if (const auto& dataset = state.workspace.contents().rows) {
            for (const std::string& column : dataset->columns) {
                box->addItem("Colour by " + QString::fromStdString(column), QString::fromStdString(column));
            }
        }
        box->setVisible(box->count() > 1);
    });
    QObject::connect(box, &QComboBox::activated, box,
                     [box, &state] { state.selection.colourBy(box->currentData().toString().toStdString()); });
    return box;
}

QComboBox* makeScorePicker(AppState& state) {
    auto* box = new QComboBox;
    box->setAccessibleName("Score");

    for (const ScoreSpec& score : scoreSpecs()) {
        box->addItem(QString::fromUtf8(score.title));
        box->setItemData(box->count() - 1, QString::fromUtf8(score.help), Qt::ToolTipRole);
    }
    const auto follow = [box, &state] {
        box->setCurrentIndex(static_cast<int>(&state.selection.score() - scoreSpecs().data()));
        box->setToolTip(QString::fromUtf8(state.selection.score().help));
    };
    QObject::connect(&state.selection, &Selection::scoreChanged, box, follow);
    QObject::connect(box, &QComboBox::activated, box,
                     [&state](int index) { state.selection.setScore(scoreSpecs()[index]); });
    follow();
    return box;
}

} // namespace phrasescope
