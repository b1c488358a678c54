#pragma once

#include "ui/state/workspace.h"

#include <QGroupBox>

class QCheckBox;
class QGridLayout;
class QTabWidget;

namespace phrasescope {

class OptionsForm;

/// A check box for each embedder. It also makes tabs with the shared options and with each ticked embedder's own.
class MethodPicker : public QGroupBox {
    Q_OBJECT

public:
    /// The tab of shared options has fields for `shared`, the tokenizer and the word frequencies.
    MethodPicker(const Workspace& workspace, std::vector<OptionSpec> shared);

    /// The tabs of options, which the dialog must add to its layout.
    QTabWidget* tabs() const { return m_tabs; }

    /// Adds a check box for each name of imported vectors, replacing those offered before.
    void offerImported(const std::vector<std::string>& names);

    std::vector<Method> methods() const;
    Options shared() const;
    void setShared(std::string_view option, const std::string& value);
    /// What is wrong with a typed value, or which weights are missing, if anything.
    QString problem() const;
    /// Checks again which models are on this machine.
    void refresh();

Q_SIGNALS:
    void changed();
    /// Emitted when the user asks for the catalogue, with the name of the first model that is missing, if any.
    void catalogueWanted(const QString& name);

private:
    struct EmbedderFields {
        std::string name;
        QCheckBox* tick;
        OptionsForm* options;
    };

    QCheckBox* addTick(const std::string& id, const std::string& title, const QString& tip);
    /// The name by which its model can be downloaded, if it is missing. Throws Error for a folder or a file that will
    /// not do.
    std::string missingModel(const Method& method) const;

    const Workspace& m_workspace;

    QGridLayout* m_ticks;
    QTabWidget* m_tabs;
    OptionsForm* m_shared = nullptr;
    std::vector<EmbedderFields> m_embedders;
    std::map<std::string, QCheckBox*> m_imported;
};

} // namespace phrasescope
