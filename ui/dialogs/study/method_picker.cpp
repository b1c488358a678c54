#include "ui/dialogs/study/method_picker.h"

#include "core/embed/embedder.h"
#include "core/sources/model_files.h"
#include "core/spaces/auto_precision.h"
#include "core/spaces/method_files.h"
#include "core/spaces/neural_vectors.h"
#include "core/spaces/remote_spaces.h"
#include "ui/dialogs/study/options_form.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QGridLayout>
#include <QPushButton>
#include <QTabWidget>

#include <algorithm>
#include <utility>

namespace phrasescope {

namespace {

constexpr const char* kOwnTokenizer = "automatic";
constexpr int kTicksAcross = 7;

/// A field in which a range of layers can be typed too.
OptionSpec layersField() {
    return OptionSpec::text(
        "layer", "", [](std::string_view value) { return std::string(value); },
        MethodPicker::tr("One layer, or a range such as 0..6; MiniLM has 6, and BERT 12. Empty for the last")
            .toStdString());
}

/// An embedder with these options, once for each layer that they name. A faulty layer is kept, for `problem` to report.
std::vector<Method> methodsOf(const std::string& embedder, const Options& options) {
    std::vector<Method> methods{{embedder, {}}};
    if (options.values.contains("layer") && options.text("layer").find_first_of(":,") == std::string::npos) {
        try {
            methods = parseMethods(embedder + ":layer=" + options.text("layer"));
        } catch (const UsageError&) {
            return {{embedder, options}};
        }
    }
    for (Method& method : methods) {
        method.options.values.insert(options.values.begin(), options.values.end());
    }
    return methods;
}

} // namespace

MethodPicker::MethodPicker(const Workspace& workspace, std::vector<OptionSpec> shared)
    : QGroupBox(tr("Embedders")), m_workspace(workspace), m_ticks(new QGridLayout), m_tabs(new QTabWidget) {
    auto* row = new QHBoxLayout(this);
    row->addLayout(m_ticks, 1);
    QPushButton* catalogue = addButton(*row, "catalogue", tr("Catalogue…"), [this] {
        std::string first;
        for (const Method& method : methods()) {
            try {
                if (first.empty()) {
                    first = missingModel(method);
                }
            } catch (const Error&) {
                continue; // the dialog shows that problem
            }
        }
        Q_EMIT catalogueWanted(QString::fromStdString(first));
    });
    catalogue->setToolTip(tr("Download weights for the embedders that are in italics"));
    row->setAlignment(catalogue, Qt::AlignBottom);
    const OptionSpec tokenizer = tokenizerOption();
    std::vector<std::string> choices{kOwnTokenizer};
    choices.insert(choices.end(), tokenizer.choices.begin(), tokenizer.choices.end());
    shared.insert(
        shared.begin() + 1,
        {OptionSpec::choice(
             tokenizer.name, choices,
             tr("%1; automatic is each embedder's default").arg(QString::fromStdString(tokenizer.help)).toStdString()),
         frequenciesOption()});
    m_shared = new OptionsForm(shared);
    addTabWithId(m_tabs, m_shared, "options", tr("Options"));
    m_ticks->setVerticalSpacing(3);
    for (const Embedder& embedder : embedders()) {
        std::vector<OptionSpec> own = embedder.options;
        std::erase_if(
            own, [&](const OptionSpec& spec) { return std::ranges::count(shared, spec.name, &OptionSpec::name) > 0; });
        std::ranges::replace_if(own, [](const OptionSpec& spec) { return spec.name == "layer"; }, layersField());
        const EmbedderFields& fields = m_embedders.emplace_back(
            embedder.name, addTick(embedder.name, embedder.title, QString::fromStdString(embedder.summary)),
            new OptionsForm(own));
        if (std::ranges::count(own, "precision", &OptionSpec::name) > 0) {
            fields.options->set("precision", std::string(kAutoPrecision));
        }
        addTabWithId(m_tabs, fields.options, QString::fromStdString(embedder.name), fields.tick->text());
        connect(fields.options, &OptionsForm::changed, this, &MethodPicker::changed);
    }
    for (const Method& method : sampleStudy().methods) {
        std::ranges::find(m_embedders, method.embedder, &EmbedderFields::name)->tick->setChecked(true);
    }
    connect(m_shared, &OptionsForm::changed, this, &MethodPicker::refresh);
}

QCheckBox* MethodPicker::addTick(const std::string& id, const std::string& title, const QString& tip) {
    auto* tick = withId(new QCheckBox(menuText(title)), QString::fromStdString(id));
    tick->setToolTip(tip);
    m_ticks->addWidget(tick, m_ticks->count() / kTicksAcross, m_ticks->count() % kTicksAcross);
    connect(tick, &QCheckBox::toggled, this, &MethodPicker::refresh);
    return tick;
}

void MethodPicker::offerImported(const std::vector<std::string>& names) {
    for (const auto& [name, tick] : std::exchange(m_imported, {})) {
        delete tick;
    }
    for (const std::string& name : names) {
        m_imported[name] =
            addTick("imported:" + name, name,
                    tr("Imported sentence vectors; only for the extractions that they were imported for"));
    }
}

std::vector<Method> MethodPicker::methods() const {
    std::vector<Method> chosen;
    for (const EmbedderFields& fields : m_embedders) {
        if (fields.tick->isChecked()) {
            std::ranges::move(methodsOf(fields.name, fields.options->chosen()), std::back_inserter(chosen));
        }
    }
    for (const auto& [name, tick] : m_imported) {
        if (tick->isChecked()) {
            chosen.push_back({name, {}, true});
        }
    }
    return chosen;
}

Options MethodPicker::shared() const {
    Options options = m_shared->chosen();
    std::erase_if(options.values, [](const auto& option) { return option.second == kOwnTokenizer; });
    return options;
}

void MethodPicker::setShared(std::string_view option, const std::string& value) {
    m_shared->set(option, value);
}

std::string MethodPicker::missingModel(const Method& method) const {
    if (!isNeural(method) || isRemote(method)) {
        return {};
    }
    const std::string model = withModels({method}, shared(), {})[0].options.text(modelOption().name);
    try {
        locateModel(m_workspace.contents().wordTables, model);
    } catch (const NotDownloaded& missing) {
        return missing.name;
    }
    return {};
}

QString MethodPicker::problem() const {
    for (const Method& method : methods()) {
        try {
            if (const Method all = method.resolved(shared()); isRemote(all) && !all.obstacle(false).empty()) {
                return tr("Enter the server's address on the tab Remote.");
            }
            if (const std::string name = missingModel(method); !name.empty()) {
                return tr("%1 needs its weights. Download %2 from the catalogue, or name a model on its tab.")
                    .arg(QString::fromStdString(method.title()), QString::fromStdString(name));
            }
        } catch (const Error& error) {
            return QString::fromStdString(method.title() + ": " + error.what());
        }
    }
    return {};
}

void MethodPicker::refresh() {
    m_shared->setProfile(profileOf(shared()));
    for (const EmbedderFields& fields : m_embedders) {
        fields.options->setProfile(profileOf(shared()));
        QFont font = this->font();
        try {
            font.setItalic(!missingModel(methodsOf(fields.name, fields.options->chosen())[0]).empty());
        } catch (const Error&) {
            font.setItalic(true);
        }
        fields.tick->setFont(font);
        const QString summary = QString::fromStdString(findEmbedder(fields.name).summary);
        fields.tick->setToolTip(font.italic() ? tr("%1. It needs its weights.").arg(summary) : summary);
        m_tabs->setTabVisible(m_tabs->indexOf(fields.options), fields.tick->isChecked() && !fields.options->empty());
    }
    Q_EMIT changed();
}

} // namespace phrasescope
