#include "ui/views/rows/extraction_example.h"

#include "ui/figures/captions.h"
#include "ui/views/common/figure_canvas.h"
#include "ui/views/common/plain_document.h"

#include <QHelpEvent>
#include <QTextDocument>
#include <QToolTip>

namespace phrasescope {
namespace {

QString exampleOf(Extraction extraction, const AppState& state, const Theme& theme) {
    QTextDocument document;
    QTextCursor cursor(&document);
    addParagraph(cursor, 0, QString::fromStdString(extraction.name()), coloured(theme.text, true));
    cursor.insertText(": " + explainExtraction(extraction), coloured(theme.text));
    const std::vector<Row>& rows = state.workspace.contents().rows->rows;
    const int selected = state.selection.selectedRow();
    const auto row = selected != Selection::kNoRow && rows[selected].hasMentions()
                         ? rows.begin() + selected
                         : std::ranges::find_if(rows, &Row::hasMentions);
    if (row != rows.end()) {
        const LocatedText located = locateMentions(*row, Profile::Default);
        addMarkedText(cursor, located, extract(located, extraction, Profile::Default).pieces, theme);
    }
    return document.toHtml();
}

class Explainer : public QObject {
public:
    Explainer(QWidget& widget, const AppState& state, std::function<std::optional<Extraction>(QPoint)> extractionAt)
        : QObject(&widget), m_widget(widget), m_state(state), m_extractionAt(std::move(extractionAt)) {}

    bool eventFilter(QObject*, QEvent* event) override {
        if (event->type() != QEvent::ToolTip || !m_state.workspace.contents().rows) {
            return false;
        }
        const auto* help = static_cast<QHelpEvent*>(event);
        const std::optional<Extraction> extraction = m_extractionAt(help->pos());
        if (extraction) {
            QToolTip::showText(help->globalPos(), exampleOf(*extraction, m_state, themeOf(m_widget)), &m_widget);
        }
        return extraction.has_value();
    }

private:
    QWidget& m_widget;
    const AppState& m_state;
    std::function<std::optional<Extraction>(QPoint)> m_extractionAt;
};

} // namespace

void addMarkedText(QTextCursor& cursor, const LocatedText& located, const std::vector<Range>& pieces,
                   const Theme& theme) {
    const std::string& text = located.text;
    addParagraph(cursor, 2);
    const int start = cursor.position();
    // Each character is replaced by one character, so that offsets stay valid.
    cursor.insertText(QString::fromStdString(text).replace('\r', ' ').replace('\n', ' '), coloured(theme.text));
    const auto mark = [&](Range range, const QTextCharFormat& format) {
        const auto position = [&](std::size_t bytes) {
            return start + static_cast<int>(QString::fromUtf8(std::string_view(text).substr(0, bytes)).size());
        };
        QTextCursor marked(cursor);
        marked.setPosition(position(range.begin));
        marked.setPosition(position(range.end), QTextCursor::KeepAnchor);
        marked.mergeCharFormat(format);
    };
    QTextCharFormat extracted;
    extracted.setBackground(theme.dark ? QColor(0x5A4A12) : QColor(0xFFF0B3));
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        const bool adjoins = i > 0 && pieces[i - 1].end + 1 == pieces[i].begin;
        mark({pieces[i].begin - (adjoins ? 1 : 0), pieces[i].end}, extracted);
    }
    if (located.mentions) {
        QTextCharFormat mention = coloured(theme.text, true);
        mention.setFontUnderline(true);
        mark(located.mentions->first, mention);
        mark(located.mentions->second, mention);
    }
}

void explainExtractions(QWidget& widget, const AppState& state,
                        const std::function<std::optional<Extraction>(QPoint)>& extractionAt) {
    widget.installEventFilter(new Explainer(widget, state, extractionAt));
}

} // namespace phrasescope
