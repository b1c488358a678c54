#include "ui/dialogs/study/options_form.h"

#include "ui/dialogs/file_dialogs.h"
#include "ui/widgets/ids.h"

#include <QAction>
#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QStyle>

namespace phrasescope {

OptionsForm::OptionsForm(const std::vector<OptionSpec>& specs, QWidget* parent) : QWidget(parent) {
    auto* grid = new QGridLayout(this);
    grid->setVerticalSpacing(3);
    grid->setColumnStretch(2, 1);
    int row = 0;
    for (const OptionSpec& spec : specs) {
        QWidget* widget = m_fields.emplace_back(makeField(spec)).widget;
        const QString name = QString::fromStdString(spec.name);
        identify(widget, name, name);
        auto* help = new QLabel(QString::fromStdString(spec.help));
        help->setForegroundRole(QPalette::PlaceholderText);
        grid->addWidget(new QLabel(name), row, 0);
        grid->addWidget(widget, row, 1);
        grid->addWidget(help, row++, 2);
    }
    grid->setRowStretch(row, 1);
    setProfile(Profile::Default);
}

OptionsForm::Field OptionsForm::makeTypedField(const OptionSpec& spec) {
    auto* line = new QLineEdit;
    connect(line, &QLineEdit::textChanged, this, [this, name = spec.name](const QString& text) {
        m_chosen.values[name] = (name == "prompt" ? text : text.trimmed()).toStdString(); // as in "query: "
        std::erase_if(m_chosen.values, [](const auto& option) { return option.second.empty(); });
        Q_EMIT changed();
    });
    if (spec.kind == OptionSpec::Kind::Text) {
        line->setMinimumWidth(260);
    }
    if (spec.kind == OptionSpec::Kind::File) {
        QAction* browse = line->addAction(style()->standardIcon(QStyle::SP_DirOpenIcon), QLineEdit::TrailingPosition);
        browse->setToolTip(tr("Choose a file"));
        line->setMinimumWidth(200);
        connect(browse, &QAction::triggered, this, [this, line, name = QString::fromStdString(spec.name)] {
            askToOpen(this, tr("Choose the %1").arg(name), {tr("All files (*)")}, false,
                      [line](const Paths& files) { line->setText(toQString(files[0])); });
        });
    }
    return {spec, line, [line](const std::string& value) { line->setPlaceholderText(QString::fromStdString(value)); }};
}

OptionsForm::Field OptionsForm::makeField(const OptionSpec& spec) {
    if (spec.kind != OptionSpec::Kind::Integer && spec.choices.empty()) {
        return makeTypedField(spec);
    }
    const auto set = [this, name = spec.name](const std::string& value) {
        m_chosen.values[name] = value;
        Q_EMIT changed();
    };
    if (spec.kind == OptionSpec::Kind::Flag) {
        auto* box = new QCheckBox;
        connect(box, &QCheckBox::toggled, this, [set](bool on) { set(on ? "true" : "false"); });
        return {spec, box, [box](const std::string& value) { box->setChecked(value == "true"); }};
    }
    if (spec.kind == OptionSpec::Kind::Integer) {
        auto* box = new QSpinBox;
        box->setRange(static_cast<int>(spec.minimum), static_cast<int>(std::min<std::int64_t>(spec.maximum, INT_MAX)));
        connect(box, &QSpinBox::valueChanged, this, [set](int value) { set(std::to_string(value)); });
        return {spec, box, [box](const std::string& value) { box->setValue(std::stoi(value)); }};
    }
    auto* box = new QComboBox;
    for (const std::string& choice : spec.choices) {
        addItemWithId(box, QString::fromStdString(choice), QString::fromStdString(choice));
    }
    connect(box, &QComboBox::currentIndexChanged, this,
            [set, box](int index) { set(itemId(*box, index).toStdString()); });
    return {spec, box, [box](const std::string& value) {
                if (const int index = indexOfItem(*box, QString::fromStdString(value)); index >= 0) {
                    box->setCurrentIndex(index);
                }
            }};
}

void OptionsForm::set(std::string_view name, const std::string& value) {
    std::ranges::find(m_fields, name, [](const Field& field) { return field.spec.name; })->show(value);
}

void OptionsForm::setProfile(Profile profile) {
    for (const auto& [spec, widget, show] : m_fields) {
        if (!m_chosen.values.contains(spec.name)) {
            const QSignalBlocker quiet(widget);
            show(profile == Profile::Paper ? spec.paperValue : spec.defaultValue);
        }
    }
}

} // namespace phrasescope
