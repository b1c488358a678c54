#pragma once

#include "core/formats/datasets/dataset_reader.h"

#include <QWidget>

class QComboBox;

namespace phrasescope {

/// The choices of how files are read. It shows what was recognised, until the user chooses otherwise.
class ImportForm : public QWidget {
    Q_OBJECT

public:
    explicit ImportForm(QWidget* parent = nullptr);

    /// The options that the user has chosen; the reader recognises the others.
    const ReadOptions& options() const { return m_options; }
    void reset();
    void showReading(const Reading& reading);
    /// Offers a workbook's sheets, or nothing if the list is empty. `read` is the one that was read, if that is known.
    void showSheets(const std::vector<std::string>& sheets, const std::string& read);
    /// Leaves out faulty records from now on, and emits `changed`.
    void skipFaulty();

Q_SIGNALS:
    void changed();

private:
    void showMissingLabels(const std::set<std::string>& marks);

    ReadOptions m_options;
    QComboBox* m_format;
    QComboBox* m_encoding;
    QComboBox* m_header;
    QComboBox* m_sheet;
    QComboBox* m_keptLabel;
    std::vector<std::pair<QComboBox*, std::optional<std::string> ColumnMapping::*>> m_columns;
};

/// A list of the usual encodings, in which any other can be typed.
QComboBox* makeEncodingPicker();
/// The name of the picker's encoding, or an empty one for UTF-8.
std::string chosenEncoding(const QComboBox& picker);

} // namespace phrasescope
