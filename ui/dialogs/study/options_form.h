#pragma once

#include "core/base/options.h"
#include "core/corpus/mentions.h"

#include <QWidget>

namespace phrasescope {

/// A form with a field for each declared option. A field's id is its option's name.
class OptionsForm : public QWidget {
    Q_OBJECT

public:
    explicit OptionsForm(const std::vector<OptionSpec>& specs, QWidget* parent = nullptr);

    /// The options that the user has set.
    const Options& chosen() const { return m_chosen; }
    bool empty() const { return m_fields.empty(); }
    /// Sets an option as if the user had entered the value.
    void set(std::string_view name, const std::string& value);
    /// Shows this profile's defaults in the fields that the user has not set.
    void setProfile(Profile profile);

Q_SIGNALS:
    void changed();

private:
    struct Field {
        OptionSpec spec;
        QWidget* widget;
        std::function<void(const std::string&)> show;
    };

    Field makeField(const OptionSpec& spec);
    Field makeTypedField(const OptionSpec& spec);

    std::vector<Field> m_fields;
    Options m_chosen;
};

} // namespace phrasescope
