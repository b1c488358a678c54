#include "ui/views/rows/search_box.h"

#include "core/base/text.h"
#include "core/inspect/search.h"
#include "core/spaces/pipeline.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/ids.h"

#include <QKeyEvent>
#include <QMenu>
#include <QToolButton>

namespace phrasescope {
namespace {

constexpr int kMostByMeaning = 50;

ListedRows nearestRows(Pipeline& pipeline, const Space& space, const std::string& text, const Progress& progress) {
    ListedRows nearest;
    for (const SimilarRow& found : findByMeaning(pipeline, space, text, kMostByMeaning, progress)) {
        nearest.rows.push_back(found.row);
        nearest.notes[found.row] = SearchBox::tr("similarity %1").arg(found.similarity, 0, 'f', 2);
    }
    return nearest;
}

Selection::Mode modeOfKeys(Qt::KeyboardModifiers keys) {
    if (keys.testFlag(Qt::AltModifier)) {
        return Selection::Mode::Narrow;
    }
    if (keys.testFlag(Qt::ControlModifier)) {
        return Selection::Mode::Subtract;
    }
    return keys.testFlag(Qt::ShiftModifier) ? Selection::Mode::Add : Selection::Mode::Replace;
}

} // namespace

SearchBox::SearchBox(AppState& state) : m_state(state), m_job(state.jobs) {
    identify(this, "search", tr("Search"));
    setPlaceholderText(tr("Search by words or by meaning"));
    setToolTip(tr("words, \"a phrase\", prefix*, -absent\n~ a meaning\n/a regular expression/\n"
                  "column: part, column = value, column >= 3\nThe magnifying glass has more."));
    setAcceptDrops(false);
    setClearButtonEnabled(true);
    setEnabled(false);
    QAction* ways = addAction(iconNamed("search"), LeadingPosition);
    ways->setText(tr("Ways to search"));
    connect(ways, &QAction::triggered, this, &SearchBox::offerMenu);
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] {
        m_job.drop();
        clear();
        setEnabled(m_state.workspace.contents().rows != nullptr);
    });
    connect(&state.selection, &Selection::meaningWanted, this, [this] {
        setText(kByMeaning + QString(' ') + text());
        search(Selection::Mode::Replace);
    });
    connect(this, &QLineEdit::textEdited, this, [this](const QString& typed) {
        if (typed.isEmpty() && !m_state.selection.ranking().title.isEmpty()) { // the selection is that of the search
            search(Selection::Mode::Replace);
        }
    });
}

void SearchBox::offerMenu() {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    const auto addWay = [&](const QString& id, const QString& caption, const QString& before, const QString& after) {
        withId(menu->addAction(caption, this,
                               [this, before, after] {
                                   static const QRegularExpression marks("^(~ *|/)|/$");
                                   setText(before + text().remove(marks) + after);
                                   setCursorPosition(static_cast<int>(text().size() - after.size()));
                                   setFocus();
                                   if (text() != before + after) {
                                       search(Selection::Mode::Replace);
                                   }
                               }),
               id);
    };
    addWay("by-words", tr("By words"), "", "");
    addWay("by-meaning", tr("By meaning"), kByMeaning + QString(' '), "");
    addWay("by-pattern", tr("By a regular expression"), "/", "/");
    menu->addSeparator();
    for (const auto& [mode, caption] :
         {std::pair(Selection::Mode::Add, tr("Add the hits to the selection\tShift+Enter")),
          {Selection::Mode::Subtract, tr("Take the hits from the selection\tCtrl+Enter")},
          {Selection::Mode::Narrow, tr("Search within the selection\tAlt+Enter")}}) {
        menu->addAction(caption, this, [this, how = mode] { search(how); })
            ->setEnabled(!text().isEmpty() && !m_state.selection.rows().empty());
    }
    menu->popup(mapToGlobal(rect().bottomLeft()));
}

void SearchBox::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        search(modeOfKeys(event->modifiers()));
    } else {
        QLineEdit::keyPressEvent(event);
    }
}

void SearchBox::search(Selection::Mode mode) {
    m_job.drop();
    const bool meaningOnly = text().trimmed().startsWith(kByMeaning);
    const std::string typed = text().trimmed().mid(meaningOnly ? 1 : 0).trimmed().toStdString();
    if (typed.empty()) {
        m_state.selection.select(Selection::kNoRow);
        m_state.insight.ask({});
        return;
    }
    const auto show = [this, mode](const ListedRows& hits, const std::string& sentence) {
        if (mode == Selection::Mode::Replace) {
            m_state.selection.selectRanked(hits);
            m_state.insight.ask(sentence);
        } else {
            m_state.selection.select(hits.rows, mode);
        }
        Q_EMIT m_state.selection.tableWanted();
    };
    m_job.start(tr("Search"),
                [show, typed, meaningOnly, mode, spaces = m_state.selection.focusAndRival(),
                 pipeline = m_state.workspace.pipeline(), contents = m_state.workspace.contents().dataset,
                 dataset = m_state.workspace.contents().rows](const Progress& progress) -> JobRunner::Finish {
                    const Search search = parseSearch(typed, *dataset);
                    const QString quoted = QString::fromStdString(quotedBriefly(typed));
                    ListedRows hits{meaningOnly ? std::vector<int>() : findRows(*pipeline, contents, search, progress)};
                    const bool plainWords = search.value == typed && typed.find_first_of("\"*") == std::string::npos;
                    hits.title = tr("with %1").arg(quoted);
                    hits.hasMeaning = plainWords && !spaces.empty() && !spaces[0].recipe.method.imported;
                    if (meaningOnly && spaces.empty()) {
                        throw Error(tr("A search by meaning needs a space. Run a study first.").toStdString());
                    }
                    const bool instead = hits.hasMeaning && hits.rows.empty() && mode == Selection::Mode::Replace;
                    if (!meaningOnly && !instead) {
                        return [show, hits] { show(hits, {}); };
                    }
                    hits = nearestRows(*pipeline, spaces[0], typed, progress);
                    hits.title = (meaningOnly ? tr("nearest in meaning to %1")
                                              : tr("nearest in meaning to %1, since none has all those words"))
                                     .arg(quoted);
                    return [show, hits, typed] { show(hits, typed); };
                });
}

} // namespace phrasescope
