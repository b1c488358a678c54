#include "ui/dialogs/figure/figure_dialog.h"

#include "core/base/files.h"
#include "core/base/format.h"
#include "core/base/text.h"
#include "ui/dialogs/figure/names_dialog.h"
#include "ui/dialogs/figure/print_preview.h"
#include "ui/dialogs/figure/style_form.h"
#include "ui/dialogs/file_dialogs.h"
#include "ui/figures/figure_kind.h"
#include "ui/figures/project_figures.h"
#include "ui/report/figure_page.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QPlainTextEdit>
#include <QPointer>
#include <QPushButton>
#include <QSettings>
#include <algorithm>
#include <utility>

namespace phrasescope {
namespace {

constexpr const char* kStyleSetting = "figureStyle";

QSizeF inMillimetres(QSize pixels) {
    return (QSizeF(pixels) * 25.4 / 96).toSize().boundedTo({1000, 1000}).expandedTo({30, 30});
}

} // namespace

FigureDialog::FigureDialog(AppState& state, Subject subject, QWidget* window)
    : QDialog(window), m_state(state), m_subject(std::move(subject)), m_job(state.jobs), m_redrawing(state.jobs),
      m_form(new StyleForm(firstStyle(), m_subject.figure, inMillimetres(m_subject.size))), m_preview(new PrintPreview),
      m_status(new QLabel), m_caption(new QPlainTextEdit), m_name(new QLineEdit) {
    const FigureRecord& saved = m_subject.saved;
    const QString name = QString::fromStdString(saved.name);
    if (name.isEmpty()) {
        setWindowTitle(tr("Export figure"));
    } else {
        setWindowTitle(saved.pinned() ? tr("%1 (pinned)").arg(name) : name);
    }
    setAttribute(Qt::WA_DeleteOnClose);
    m_form->setEnabled(!saved.pinned() && m_subject.description);
    m_form->setFixedWidth(std::max(300, m_form->minimumSizeHint().width()));
    identify(m_status, "status", tr("Status"));
    m_status->setTextFormat(Qt::PlainText);
    m_status->setWordWrap(true);
    identify(m_caption, "caption", tr("Caption"));
    m_caption->setReadOnly(true);
    m_caption->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    m_caption->setFixedHeight(4 * fontMetrics().lineSpacing() + 12);
    auto* grey = withId(new QCheckBox(tr("Preview in grey")), "preview-in-grey");
    auto* under = new QHBoxLayout;
    under->addWidget(m_status, 1);
    under->addWidget(grey);
    auto* right = new QVBoxLayout;
    right->addWidget(m_preview, 1);
    right->addLayout(under);
    right->addWidget(m_caption);
    auto* top = new QHBoxLayout;
    top->addWidget(m_form);
    top->addLayout(right, 1);
    auto* column = new QVBoxLayout(this);
    column->addLayout(top, 1);
    column->addLayout(makeButtons());
    resizeWithinScreen(*this, {1150, 680});

    connect(grey, &QCheckBox::toggled, m_preview, &PrintPreview::setGrey);
    connect(m_form, &StyleForm::changed, this, &FigureDialog::refresh);
    connect(m_form, &StyleForm::changed, this, [this] {
        QSettings().setValue(kStyleSetting, QString::fromStdString(toJson(m_form->figureStyle().general())));
    });
    connect(m_form, &StyleForm::namesWanted, this, [this] { askForNames(m_state.workspace, this); });
    connect(&state.workspace, &Workspace::givenNamesChanged, this, &FigureDialog::drawAgain);
    connect(m_preview, &PrintPreview::labelDragged, this, [this](std::size_t index, QPointF shift) {
        const Print::Label label = m_labels.at(index);
        m_form->placeLabel(label.key, label.placeAfter(shift * m_print->size.width()));
    });
    connect(m_preview, &PrintPreview::resized, this, &FigureDialog::refresh);
    connect(m_preview, &PrintPreview::clicked, this, [this](QPointF position) {
        if (const std::string point = m_print ? m_print->pointNameAt(position * m_print->size.width()) : "";
            !point.empty()) {
            callOut(point);
        }
    });
    connect(m_form, &StyleForm::selectionWanted, this, [this] {
        constexpr std::size_t kMostCalled = 12;
        const std::vector<int>& rows = m_state.selection.rows();
        for (const int row : std::span(rows).first(std::min(rows.size(), kMostCalled))) {
            if (!m_form->figureStyle().callouts.contains(rowPointName(row))) {
                callOut(rowPointName(row));
            }
        }
    });
    connect(this, &QDialog::finished, this, [this] {
        const FigureStyle& style = m_form->figureStyle();
        const std::string draft = style == style.general() ? "" : toJson(style);
        if (const std::string key = draftSetting(); !key.empty() && draft != m_state.workspace.setting(key)) {
            m_state.workspace.remember(key, draft);
        }
        m_form->disconnect(this); // an open editor may yet give up its text
        m_preview->disconnect(this);
        m_job.drop();
        m_redrawing.drop();
    });
    connect(&state.workspace, &Workspace::datasetChanged, this, [this] {
        m_subject.description.reset(); // its edits do not belong to what is open now
        reject();
    });
}

std::string FigureDialog::draftSetting() const {
    const std::optional<FigureDescription>& description = m_subject.description;
    if (!description || !m_subject.saved.name.empty()) {
        return {};
    }
    std::string name = "figure edits " + description->kind + ' ' + join(description->spaces, " ");
    for (const auto& [option, value] : description->options.values) {
        name += formatted(" {}={}", option, value);
    }
    return name;
}

FigureStyle FigureDialog::firstStyle() const {
    FigureStyle style;
    std::string json = draftSetting().empty() ? m_subject.saved.style : m_state.workspace.setting(draftSetting());
    if (json.empty()) {
        json = QSettings().value(kStyleSetting).toString().toStdString();
    }
    try {
        style = styleOfJson(json);
    } catch (const Error&) {
        presets()[1].applyTo(style); // on first use
    }
    if (style.width == 0) {
        const QSizeF size = inMillimetres(m_subject.size);
        std::tie(style.width, style.height) = std::pair(size.width(), size.height());
    }
    return style;
}

QLayout* FigureDialog::makeButtons() {
    const FigureRecord& saved = m_subject.saved;
    auto* row = new QHBoxLayout;
    identify(m_name, "name", tr("Name"));
    m_name->setPlaceholderText(tr("Name it, to keep it in the project"));
    m_name->setText(QString::fromStdString(saved.name));
    m_name->setReadOnly(saved.pinned());
    row->addWidget(m_name);
    QList<QPushButton*> keeping;
    if (saved.pinned()) {
        keeping << addButton(*row, "unpin", tr("Unpin"), [this] {
            askToChange(tr("Unpin"), tr("Unpin this figure? Its pinned files go for good."), tr("Unpinned %1"),
                        unpinFigure);
        });
    } else {
        keeping << addButton(*row, "save", tr("Save"), [this] { save(false); })
                << addButton(*row, "pin", tr("Pin"), [this] { save(true); });
        keeping[0]->setToolTip(tr("Keep it in the project, where it follows its data"));
        keeping[1]->setToolTip(tr("Keep its files in the project as they are now, whatever changes later"));
    }
    if (!saved.name.empty()) {
        keeping << addButton(*row, "delete", tr("Delete"), [this] {
            const QString question = m_subject.saved.pinned() ? tr("Delete this figure? Its pinned files go for good.")
                                                              : tr("Delete this figure?");
            askToChange(tr("Delete"), question, tr("Deleted %1"), deleteFigure);
        });
    }
    const auto enable = [this, keeping] {
        for (QPushButton* button : keeping) {
            button->setEnabled((m_subject.description || button->objectName() == "delete") &&
                               m_state.workspace.writable() && !m_name->text().trimmed().isEmpty());
        }
    };
    connect(m_name, &QLineEdit::textChanged, this, enable);
    enable();
    row->addStretch();
    addButton(*row, "copy", tr("Copy"), [this] { copy(); });
    addButton(*row, "copy-caption", tr("Copy caption"),
              [this] { QGuiApplication::clipboard()->setText(m_caption->toPlainText()); });
    addButton(*row, "export", tr("Export…"), [this] { exportFile(); });
    addButton(*row, "close", tr("Close"), [this] { reject(); });
    return row;
}

MakeFigureFile FigureDialog::fileMaker() const {
    if (m_subject.saved.pinned()) {
        return [name = m_subject.saved.name, pipeline = m_state.workspace.pipeline()](const std::string& extension) {
            return FigureFile{pinnedFigureFile(pipeline->project(), name, extension)};
        };
    }
    return [subject = m_subject, style = m_form->figureStyle(),
            pipeline = m_state.workspace.pipeline()](const std::string& extension) {
        if (extension == ".html") {
            return FigureFile{figureAsHtml(*pipeline, subject.dataset, subject.description, subject.figure, style)};
        }
        return figureFile(Print(subject.figure, style), extension);
    };
}

void FigureDialog::refresh() {
    const auto show = [this](const QImage& picture, const QString& caption, const QString& status) {
        m_preview->setPicture(picture);
        m_caption->setPlainText(caption.trimmed());
        m_status->setText(status);
    };
    const auto ofPinned = [show, make = fileMaker(), pin = m_subject.saved.pin](const Progress&) {
        return std::bind_front(show, QImage::fromData(make(".png").bytes), QString::fromUtf8(make(".txt").bytes),
                               tr("Pinned. %1").arg(QString::fromStdString(pin)));
    };
    const auto ofLive = [this, show, figure = m_subject.figure, style = m_form->figureStyle(),
                         room = QSizeF(m_preview->size()) * devicePixelRatio()](const Progress& progress) {
        const auto print = std::make_shared<const Print>(figure, style);
        progress.check();
        QStringList problems;
        const QImage picture = figureImage(
            *print, 2 * std::min(room.width() / print->size.width(), room.height() / print->size.height()), &problems);
        const QSizeF size = print->millimetres();
        QStringList sentences{tr("%1 × %2 mm.").arg(size.width(), 0, 'f', 1).arg(size.height(), 0, 'f', 1)};
        sentences << problems.mid(0, 2);
        if (problems.size() > 2) {
            sentences << tr("And %1 more.").arg(problems.size() - 2);
        }
        const QString status = sentences.join(' ');
        return [this, show, print, picture, status, labels = print->labels()] {
            m_print = print;
            m_labels = labels;
            std::vector<QRectF> boxes;
            const QTransform toPage = QTransform::fromScale(1 / print->size.width(), 1 / print->size.width());
            std::ranges::transform(labels, std::back_inserter(boxes),
                                   [&](const Print::Label& label) { return toPage.mapRect(label.box); });
            m_preview->setLabels(boxes);
            show(picture, print->caption, status.trimmed());
        };
    };
    m_job.start(tr("Preview"), m_subject.saved.pinned() ? JobRunner::Work(ofPinned) : JobRunner::Work(ofLive),
                [this](const QString& error) { m_status->setText(error); });
}

void FigureDialog::drawAgain() {
    if (!m_subject.description || m_subject.saved.pinned()) {
        return;
    }
    const auto work = [this, description = *m_subject.description, dataset = m_subject.dataset,
                       pipeline = m_state.workspace.pipeline()](const Progress& progress) {
        return [this, figure = makeFigure(*pipeline, dataset, description, progress)] {
            m_subject.figure = figure;
            m_form->showSeriesOf(figure);
            refresh();
        };
    };
    m_redrawing.start(tr("Draw the figure"), work, [this](const QString& error) { m_status->setText(error); });
}

void FigureDialog::callOut(const std::string& point) {
    const Workspace::Contents& contents = m_state.workspace.contents();
    std::string text = point;
    const bool ofRows =
        m_subject.description && !m_subject.saved.pinned() && findFigureKind(m_subject.description->kind).pointsAreRows;
    if (const int id = point.starts_with("row ") ? parseNumber<int>(point.substr(4)).value_or(-1) : -1;
        ofRows && id >= 0 && contents.rows && contents.dataset.id == m_subject.dataset.id &&
        id < std::ssize(contents.rows->rows)) {
        const Row& row = contents.rows->rows[id];
        text = row.hasMentions() ? row.head + " – " + row.tail : quotedBriefly(row.text);
    }
    m_form->toggleCallout(point, QString::fromStdString(text));
}

void FigureDialog::exportFile() {
    const auto write = [this](const std::filesystem::path& path) {
        m_state.jobs.startSaving(tr("Export the figure"), [path, make = fileMaker(), style = m_form->figureStyle(),
                                                           jobs = &m_state.jobs,
                                                           status = QPointer(m_status)](const Progress&) {
            const QByteArray bytes = writeFigure(path, style, make).bytes;
            return [jobs, status,
                    report =
                        tr("Wrote %1, %2").arg(toQString(path), QString::fromStdString(describeBytes(bytes.size())))] {
                Q_EMIT jobs->reported(report);
                if (status) {
                    status->setText(report);
                }
            };
        });
    };
    const QString kind = QString::fromStdString(m_subject.description.value_or(FigureDescription{"figure"}).kind);
    askToSave(this, tr("Export figure"),
              {tr("PDF (*.pdf)"), tr("SVG (*.svg)"), tr("PNG (*.png)"), tr("Web page (*.html)"),
               tr("LaTeX figure with its caption, and the PDF beside it (*.tex)"), tr("Its numbers (*.csv)"),
               tr("Its caption (*.txt)")},
              m_name->text().isEmpty() ? kind : m_name->text().replace('/', '-'), true, write);
}

void FigureDialog::copy() {
    m_state.jobs.start(tr("Copy the figure"), [make = fileMaker(), status = QPointer(m_status)](const Progress&) {
        return [status, picture = QImage::fromData(make(".png").bytes), pdf = make(".pdf").bytes,
                svg = make(".svg").bytes] {
            auto* formats = new QMimeData;
            formats->setImageData(picture);
            formats->setData("application/pdf", pdf);
            formats->setData("image/svg+xml", svg);
            QGuiApplication::clipboard()->setMimeData(formats);
            if (status) {
                status->setText(tr("Copied."));
            }
        };
    });
}

void FigureDialog::save(bool pin) {
    const std::string name = m_name->text().trimmed().toStdString();
    if (name != m_subject.saved.name &&
        std::ranges::count(m_state.workspace.contents().figures, name, &FigureRecord::name) > 0) {
        m_status->setText(tr("Another figure has that name."));
        return;
    }
    m_state.workspace.change(tr("Save the figure"), [name, pin, subject = m_subject, style = m_form->figureStyle()](
                                                        Pipeline& pipeline, const Progress&) {
        // A figure that was still in the write queue at the check above may have taken the name since.
        if (name != subject.saved.name &&
            std::ranges::count(listFigures(pipeline.project()), name, &FigureRecord::name) > 0) {
            throw Error(tr("Another figure has that name.").toStdString());
        }
        const Print print(subject.figure, style);
        keepFigure(pipeline, subject.dataset, name, subject.description.value_or(FigureDescription()), style,
                   pin ? &print : nullptr);
        return (pin ? tr("Pinned %1; it is in File, Saved figures") : tr("Saved %1; it is in File, Saved figures"))
            .arg(QString::fromStdString(name))
            .toStdString();
    });
    if (pin) {
        accept();
    } else {
        m_subject.saved.name = name;
        m_status->setText(tr("It is kept as “%1”, under File, Saved figures.").arg(QString::fromStdString(name)));
    }
}

void FigureDialog::askToChange(const QString& verb, const QString& question, const QString& report,
                               void (*change)(Project&, const std::string&)) {
    auto* box = new QMessageBox(QMessageBox::Question, verb, question, QMessageBox::Cancel, this);
    box->setAttribute(Qt::WA_DeleteOnClose);
    connect(withId(box->addButton(verb, QMessageBox::AcceptRole), "confirm"), &QPushButton::clicked, this, [=, this] {
        m_state.workspace.change(verb,
                                 [change, report, name = m_subject.saved.name](Pipeline& pipeline, const Progress&) {
                                     change(pipeline.project(), name);
                                     return report.arg(QString::fromStdString(name)).toStdString();
                                 });
        QMetaObject::invokeMethod(this, &QDialog::accept, Qt::QueuedConnection);
    });
    box->open();
}

} // namespace phrasescope
