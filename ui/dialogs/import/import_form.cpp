#include "ui/dialogs/import/import_form.h"

#include "ui/widgets/ids.h"

#include <QComboBox>
#include <QGridLayout>
#include <QLabel>

#include <algorithm>

namespace phrasescope {

ImportForm::ImportForm(QWidget* parent)
    : QWidget(parent), m_format(new QComboBox), m_encoding(makeEncodingPicker()), m_header(new QComboBox),
      m_sheet(new QComboBox), m_keptLabel(new QComboBox) {
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    const auto addToGrid = [grid](QComboBox* box, const QString& id, const QString& name, int row, int column) {
        identify(box, id, name);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        grid->addWidget(new QLabel(name), row, 2 * column, Qt::AlignRight);
        grid->addWidget(box, row, 2 * column + 1);
        grid->setColumnStretch(2 * column + 1, 1);
    };
    addItemWithId(m_format, "automatic", tr("Automatic"), QString());
    for (const DatasetFormat& format : datasetFormats()) {
        addItemWithId(m_format, QString::fromStdString(format.name), QString::fromStdString(format.title),
                      QString::fromStdString(format.name));
    }
    m_format->setMaxVisibleItems(m_format->count());
    addItemWithId(m_header, "names-the-columns", tr("Names the columns"));
    addItemWithId(m_header, "is-a-row", tr("Is a row"));
    addToGrid(m_format, "format", tr("Format"), 0, 0);
    addToGrid(m_encoding, "encoding", tr("Encoding"), 0, 1);
    addToGrid(m_header, "first-line", tr("First line"), 0, 2);
    addToGrid(m_sheet, "sheet", tr("Sheet"), 0, 3);
    for (const auto& [id, name, role] : {std::tuple("text", tr("Text"), &ColumnMapping::text),
                                         {"label", tr("Label"), &ColumnMapping::label},
                                         {"head", tr("Head"), &ColumnMapping::head},
                                         {"tail", tr("Tail"), &ColumnMapping::tail}}) {
        auto* box = new QComboBox;
        addToGrid(box, id, name, 1, static_cast<int>(m_columns.size()));
        m_columns.emplace_back(box, role);
        connect(box, &QComboBox::activated, this, [this] {
            for (const auto& [each, own] : m_columns) { // so that one choice does not move the others
                if (each->currentIndex() >= 0) {
                    m_options.mapping.*own = each->currentData().toString().toStdString();
                }
            }
            Q_EMIT changed();
        });
    }
    addToGrid(m_keptLabel, "keep-as-a-class", tr("Keep as a class"), 2, 1);
    m_keptLabel->setToolTip(tr("A label such as NA or nan means that the row has no label, unless you choose it here"));
    connect(m_keptLabel, &QComboBox::activated, this, [this](int index) {
        m_options.keptLabels.clear();
        if (index > 0) {
            m_options.keptLabels.push_back(m_keptLabel->currentText().toStdString());
        }
        Q_EMIT changed();
    });
    connect(m_sheet, &QComboBox::activated, this, [this] {
        m_options = {
            .format = m_options.format, .encoding = m_options.encoding, .sheet = m_sheet->currentText().toStdString()};
        Q_EMIT changed();
    });
    connect(m_format, &QComboBox::activated, this, [this] {
        m_options = {.format = m_format->currentData().toString().toStdString(),
                     .encoding = m_options.encoding,
                     .sheet = m_options.sheet};
        Q_EMIT changed();
    });
    connect(m_encoding, &QComboBox::activated, this, [this] {
        m_options.encoding = chosenEncoding(*m_encoding);
        Q_EMIT changed();
    });
    connect(m_header, &QComboBox::activated, this, [this](int index) {
        m_options.header = index == 0;
        m_options.mapping = {};
        Q_EMIT changed();
    });
    reset();
}

void ImportForm::reset() {
    m_options = {};
    m_format->setCurrentIndex(0);
    m_encoding->setCurrentIndex(0);
    showReading({});
    showSheets({}, {});
}

void ImportForm::showSheets(const std::vector<std::string>& sheets, const std::string& read) {
    m_sheet->clear();
    for (const std::string& sheet : sheets) {
        m_sheet->addItem(QString::fromStdString(sheet));
    }
    m_sheet->setEnabled(!sheets.empty());
    m_sheet->setCurrentIndex(m_sheet->findText(QString::fromStdString(read.empty() ? m_options.sheet : read)));
}

void ImportForm::skipFaulty() {
    m_options.skipFaulty = true;
    Q_EMIT changed();
}

void ImportForm::showMissingLabels(const std::set<std::string>& marks) {
    m_keptLabel->clear();
    addItemWithId(m_keptLabel, "none", tr("(none)"));
    for (const std::string& mark : marks) {
        m_keptLabel->addItem(QString::fromStdString(mark));
        if (std::ranges::count(m_options.keptLabels, mark) > 0) {
            m_keptLabel->setCurrentIndex(m_keptLabel->count() - 1);
        }
    }
    m_keptLabel->setEnabled(!marks.empty() || !m_options.keptLabels.empty());
}

void ImportForm::showReading(const Reading& reading) {
    const int found = m_format->findData(QString::fromStdString(reading.options.format));
    m_format->setItemText(0, found > 0 && m_options.format.empty() ? tr("Automatic: %1").arg(m_format->itemText(found))
                                                                   : tr("Automatic"));
    showMissingLabels(reading.missingLabels);
    m_header->setEnabled(reading.options.header.has_value());
    m_header->setCurrentIndex(reading.options.header ? static_cast<int>(!*reading.options.header) : -1);
    for (const auto& [box, role] : m_columns) {
        box->clear();
        box->setEnabled(!reading.columns.empty());
        if (role != &ColumnMapping::text && box->isEnabled()) {
            addItemWithId(box, "none", tr("(none)"), QString());
        }
        for (const std::string& column : reading.columns) {
            box->addItem(QString::fromStdString(column), QString::fromStdString(column));
        }
        const std::optional<std::string>& column = reading.options.mapping.*role;
        box->setCurrentIndex(column ? box->findData(QString::fromStdString(*column)) : -1);
    }
}

QComboBox* makeEncodingPicker() {
    auto* box = new QComboBox;
    identify(box, "encoding", QObject::tr("Encoding"));
    box->setEditable(true);
    box->addItems(QStringList{"UTF-8", "Windows-1252", "ISO-8859-1", "Windows-1250", "Windows-1251", "macintosh",
                              "UTF-16LE", "GB18030", "Big5", "Shift_JIS", "EUC-KR"});
    return box;
}

std::string chosenEncoding(const QComboBox& picker) {
    const QString name = picker.currentText();
    return name == "UTF-8" ? "" : name.trimmed().toStdString();
}

} // namespace phrasescope
