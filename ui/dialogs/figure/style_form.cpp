#include "ui/dialogs/figure/style_form.h"

#include "core/base/error.h"
#include "ui/dialogs/figure/series_table.h"
#include "ui/figures/paint/typesetting.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/ids.h"

#include <QCheckBox>
#include <QComboBox>
#include <QFontDatabase>
#include <QFormLayout>
#include <QHeaderView>
#include <QLabel>
#include <QLineEdit>
#include <QSpinBox>
#include <QTableWidget>
#include <algorithm>
#include <utility>

namespace phrasescope {
namespace {

template <class Field>
Field* addField(QFormLayout& form, const QString& id, const QString& name) {
    auto* field = new Field;
    identify(field, id, name);
    form.addRow(name, field);
    return field;
}

/// The range as the user would type it. An axis of names has none.
QString rangeInWords(const Axis& axis) {
    if (!axis.groups.empty() || (!axis.ticks.empty() && std::ranges::all_of(axis.ticks, &Tick::isName))) {
        return {};
    }
    const auto number = [&](double value) {
        return QString::number(axis.logarithmic ? std::pow(10, value) : value, 'g', 3);
    };
    return number(axis.low) + ", " + number(axis.high);
}

/// Sets the value of the panel with this number, counted from 1, or with 0 of all panels.
void setForPanel(std::vector<std::string>& values, int number, std::size_t panels, const std::string& value) {
    if (number == 0) {
        values = {value};
        return;
    }
    const std::string others = values.size() == 1 ? values[0] : "";
    values.resize(panels, others);
    values.at(number - 1) = value;
}

} // namespace

StyleForm::StyleForm(FigureStyle style, const Figure& figure, QSizeF window)
    : m_style(std::move(style)), m_window(window), m_items(itemsOf(figure)) {
    identify(this, "style", tr("Style"));
    setUsesScrollButtons(false);
    addSizePage();
    // Small multiples have the titles of their series, and no axes.
    const std::vector<Panel> panels = figure.arrangement.multiples ? std::vector<Panel>() : figure.panels;
    addPartsPage(panels);
    addAxesPage(panels);
    addSeriesPage();
    addCalloutsPage();
    showStyle();
}

QFormLayout* StyleForm::addPage(const QString& id, const QString& title) {
    auto* page = new QWidget;
    addTabWithId(this, page, id, title);
    return new QFormLayout(page);
}

void StyleForm::edit(const std::function<void(FigureStyle&)>& change) {
    if (!m_showing) {
        change(m_style);
        showStyle();
        Q_EMIT changed();
    }
}

void StyleForm::showStyle() {
    m_showing = true;
    for (const auto& follow : m_followers) {
        follow();
    }
    m_showing = false;
}

template <class Box, class Value>
Box* StyleForm::addNumber(QFormLayout& form, const QString& id, const QString& name, Value FigureStyle::* member,
                          Value least, Value most, const QString& suffix) {
    auto* box = addField<Box>(form, id, name);
    box->setRange(least, most);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    connect(box, &Box::valueChanged, this, [this, member](Value value) {
        edit([&](FigureStyle& style) {
            // A step up from the height that the panels need, or down to it, passes over those that are too small.
            const double before = style.height;
            style.*member = value;
            if (style.height > 0 && style.height < FigureStyle::kLeastSide) {
                style.height = before == 0 ? 60 : 0;
            }
        });
    });
    m_followers.emplace_back([this, box, member] { box->setValue(m_style.*member); });
    return box;
}

void StyleForm::addSwitch(QFormLayout& form, const QString& id, const QString& name, bool FigureStyle::* member) {
    auto* box = withId(new QCheckBox(name), id);
    form.addRow(box);
    connect(box, &QCheckBox::toggled, this,
            [this, member](bool on) { edit([&](FigureStyle& style) { style.*member = on; }); });
    m_followers.emplace_back([this, box, member] { box->setChecked(m_style.*member); });
}

void StyleForm::addSizePage() {
    QFormLayout& form = *addPage("size", tr("Size"));
    auto* preset = addField<QComboBox>(form, "preset", tr("Preset"));
    preset->setPlaceholderText(tr("Your own"));
    for (const Preset& own : presets()) {
        addItemWithId(preset, QString::fromUtf8(own.name), QString::fromUtf8(own.title));
    }
    addItemWithId(preset, "as-in-the-window", tr("As in the window"));
    connect(preset, &QComboBox::activated, this, [this](int index) {
        edit([&](FigureStyle& style) {
            if (index < std::ssize(presets())) {
                presets()[index].applyTo(style);
            } else {
                const FigureStyle plain;
                Preset{{}, {}, m_window.width(), m_window.height(), plain.points, {}}.applyTo(style);
                style.details = style.counts = true;
                style.explained = false;
                style.dpi = plain.dpi;
            }
        });
    });
    m_followers.emplace_back([this, preset] {
        const auto found = std::ranges::find(presets(), m_style.width, &Preset::width);
        preset->setCurrentIndex(found != presets().end() || m_style.width == m_window.width()
                                    ? static_cast<int>(found - presets().begin())
                                    : -1);
    });
    addNumber<QDoubleSpinBox>(form, "width", tr("Width"), &FigureStyle::width, FigureStyle::kLeastSide,
                              FigureStyle::kMostSide, tr(" mm"));
    auto* height = addNumber<QDoubleSpinBox>(form, "height", tr("Height"), &FigureStyle::height, 0.0,
                                             FigureStyle::kMostSide, tr(" mm"));
    height->setSpecialValueText(tr("What it needs"));
    auto* font = addField<QComboBox>(form, "font", tr("Font"));
    font->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    addItemWithId(font, "system", tr("The system's"), QString());
    for (const QString& family : QFontDatabase::families()) {
        font->addItem(family, family);
    }
    connect(font, &QComboBox::activated, this, [this, font](int index) {
        edit([&](FigureStyle& style) { style.font = font->itemData(index).toString().toStdString(); });
    });
    m_followers.emplace_back([this, font] {
        font->setCurrentIndex(std::max(0, font->findData(installedFamily(QString::fromStdString(m_style.font)))));
    });
    addNumber<QDoubleSpinBox>(form, "type-size", tr("Type size"), &FigureStyle::points, 4.0, 48.0, tr(" pt"))
        ->setSingleStep(0.5);
    addNumber<QSpinBox>(form, "resolution", tr("Resolution"), &FigureStyle::dpi, 72, 1200, tr(" dpi"))
        ->setToolTip(tr("Of a PNG, and of a map of more than 5,000 points"));
    addSwitch(form, "draw-all-points-as-vectors", tr("Draw all points as vectors"), &FigureStyle::allVector);
    addNumber<QSpinBox>(form, "panels-across", tr("Panels across"), &FigureStyle::columns, 0, 8, {})
        ->setSpecialValueText(tr("As many as fit"));
    auto* legend = addField<QComboBox>(form, "legend", tr("Legend"));
    // In the order of LegendPosition.
    addItemWithId(legend, "where-it-fits-best", tr("Where it fits best"));
    addItemWithId(legend, "below", tr("Below"));
    addItemWithId(legend, "at-the-right", tr("At the right"));
    addItemWithId(legend, "none", tr("None"));
    connect(legend, &QComboBox::activated, this, [this](int index) {
        edit([&](FigureStyle& style) { style.legend = static_cast<LegendPosition>(index); });
    });
    m_followers.emplace_back([this, legend] { legend->setCurrentIndex(static_cast<int>(m_style.legend)); });
}

void StyleForm::addPartsPage(const std::vector<Panel>& panels) {
    QFormLayout& form = *addPage("parts", tr("Parts"));
    addSwitch(form, "titles", tr("Titles"), &FigureStyle::titles);
    if (panels.size() == 1) {
        addSwitch(form, "lone-title", tr("A title over a single panel too"), &FigureStyle::loneTitle);
    }
    addSwitch(form, "letters", tr("Letters: (a), (b)"), &FigureStyle::letters);
    addSwitch(form, "details-under-the-titles", tr("Details under the titles"), &FigureStyle::details);
    addSwitch(form, "shared-axes", tr("Shared axes"), &FigureStyle::sharedAxes);
    addSwitch(form, "counts-in-the-legend", tr("Counts in the legend"), &FigureStyle::counts);
    addSwitch(form, "note-on-the-data", tr("Note on the data"), &FigureStyle::note);
    addSwitch(form, "explain", tr("The caption explains the marks"), &FigureStyle::explained);
    m_style.titleTexts.resize(panels.size());
    for (std::size_t i = 0; i < panels.size(); ++i) {
        auto* field = addField<QLineEdit>(form, QString("title-%1").arg(i + 1), tr("Title %1").arg(i + 1));
        field->setPlaceholderText(panels[i].title);
        field->setText(QString::fromStdString(m_style.titleTexts[i]));
        connect(field, &QLineEdit::textChanged, this, [this, i](const QString& text) {
            edit([&](FigureStyle& style) { style.titleTexts[i] = text.toStdString(); });
        });
    }
}

void StyleForm::addAxesPage(const std::vector<Panel>& panels) {
    QFormLayout& form = *addPage("axes", tr("Axes"));
    form.parentWidget()->setEnabled(std::ranges::any_of(panels, [](const Panel& panel) {
        return !panel.x.hidden &&
               (std::holds_alternative<ChartPlot>(panel.plot) || std::holds_alternative<ScatterPlot>(panel.plot));
    }));
    auto* which = addField<QComboBox>(form, "panel", tr("Panel"));
    addItemWithId(which, "all", tr("All"));
    for (std::size_t number = 1; number <= panels.size() && panels.size() > 1; ++number) {
        addItemWithId(which, QString::number(number), tr("Panel %1").arg(number));
    }
    connect(which, &QComboBox::currentIndexChanged, this, &StyleForm::showStyle);
    const auto add = [&](const QString& id, const QString& name, std::vector<std::string> FigureStyle::* member,
                         Axis Panel::* axis) {
        auto* field = addField<QLineEdit>(form, id, name);
        const bool range = id.endsWith("range");
        QStringList own;
        std::ranges::transform(panels, std::back_inserter(own), [&](const Panel& panel) {
            return range ? rangeInWords(panel.*axis) : (panel.*axis).title;
        });
        connect(field, &QLineEdit::textEdited, this, [=, this](const QString& text) {
            FigureStyle wanted = m_style;
            setForPanel(wanted.*member, which->currentIndex(), own.size(), text.toStdString());
            try {
                wanted.check();
            } catch (const Error&) { // a range that is still being typed
                setForPanel(wanted.*member, which->currentIndex(), own.size(), {});
            }
            m_style = wanted;
            Q_EMIT changed();
        });
        m_followers.emplace_back([=, this] {
            const std::vector<std::string>& values = m_style.*member;
            const auto panel = static_cast<std::size_t>(std::max(0, which->currentIndex() - 1));
            const std::size_t index = values.size() == 1 ? 0 : panel;
            field->setText(index < values.size() ? QString::fromStdString(values[index]) : QString());
            field->setPlaceholderText(own.value(panel));
        });
    };
    add("x-title", tr("X title"), &FigureStyle::xTitles, &Panel::x);
    add("x-range", tr("X range"), &FigureStyle::xRanges, &Panel::x);
    add("y-title", tr("Y title"), &FigureStyle::yTitles, &Panel::y);
    add("y-range", tr("Y range"), &FigureStyle::yRanges, &Panel::y);
    form.addRow(makeMutedLabel(tr("A range is two numbers, as in 0, 0.5")));
}

void StyleForm::addSeriesPage() {
    QFormLayout& form = *addPage("series", tr("Series"));
    addNumber<QDoubleSpinBox>(form, "marker-size", tr("Size of all markers"), &FigureStyle::markerSize,
                              SeriesEdit::kLeastSize, SeriesEdit::kMostSize, tr(" ×"))
        ->setSingleStep(0.1);
    auto* table = new SeriesTable;
    auto* buttons = new QHBoxLayout;
    addButton(*buttons, "earlier", tr("Earlier"), [table] { table->moveCurrent(-1); });
    addButton(*buttons, "later", tr("Later"), [table] { table->moveCurrent(1); });
    addButton(*buttons, "reset", tr("Reset"), [this] {
        edit([](FigureStyle& style) {
            style.series.clear();
            style.order.clear();
        });
    });
    auto* everywhere = new QHBoxLayout;
    addButton(*everywhere, "names-in-every-figure", tr("Names in every figure…"), [this] { Q_EMIT namesWanted(); });
    form.addRow(table);
    form.addRow(buttons);
    form.addRow(everywhere);
    connect(table, &SeriesTable::itemEdited, this, [this](const std::string& key, const SeriesEdit& change) {
        edit([&](FigureStyle& style) {
            style.series[key] = change;
            std::erase_if(style.series, [](const auto& entry) { return entry.second == SeriesEdit(); });
        });
    });
    connect(table, &SeriesTable::reordered, this,
            [this](const std::vector<std::string>& keys) { edit([&](FigureStyle& style) { style.order = keys; }); });
    m_followers.emplace_back([this, table] { table->showItems(m_items, m_style); });
}

void StyleForm::showSeriesOf(const Figure& figure) {
    m_items = itemsOf(figure);
    showStyle();
}

void StyleForm::placeLabel(const std::string& label, const std::array<double, 2>& place) {
    edit([&](FigureStyle& style) { style.places[label] = place; });
}

void StyleForm::addCalloutsPage() {
    QFormLayout& form = *addPage("call-outs", tr("Call-outs"));
    auto* hint = new QLabel(tr(
        "Click a point in the preview to call it out, and edit its text here. Drag any label on a plot to move it."));
    hint->setWordWrap(true);
    auto* table = new QTableWidget(0, 1);
    identify(table, "call-outs", tr("Call-outs"));
    table->setTabKeyNavigation(false);
    table->horizontalHeader()->hide();
    table->horizontalHeader()->setStretchLastSection(true);
    auto* buttons = new QHBoxLayout;
    addButton(*buttons, "add-the-selected-rows", tr("Add the selected rows"), [this] { Q_EMIT selectionWanted(); });
    addButton(*buttons, "remove", tr("Remove"), [this, table] {
        if (const QTableWidgetItem* name = table->verticalHeaderItem(std::max(0, table->currentRow()))) {
            toggleCallout(name->text().toStdString(), {});
        }
    });
    form.addRow(hint);
    form.addRow(table);
    form.addRow(buttons);
    auto* back = new QHBoxLayout;
    addButton(*back, "put-the-labels-back", tr("Put the moved labels back"),
              [this] { edit([](FigureStyle& style) { style.places.clear(); }); });
    form.addRow(back);
    connect(table, &QTableWidget::itemChanged, this, [this, table](const QTableWidgetItem* item) {
        if (!m_showing) {
            m_style.callouts[table->verticalHeaderItem(item->row())->text().toStdString()] = item->text().toStdString();
            Q_EMIT changed();
        }
    });
    m_followers.emplace_back([this, table] {
        table->setRowCount(static_cast<int>(m_style.callouts.size()));
        for (int row = 0; const auto& [name, text] : m_style.callouts) {
            table->setVerticalHeaderItem(row, new QTableWidgetItem(QString::fromStdString(name)));
            table->setItem(row++, 0, new QTableWidgetItem(QString::fromStdString(text)));
        }
    });
}

void StyleForm::toggleCallout(const std::string& point, const QString& text) {
    edit([&](FigureStyle& style) {
        if (style.callouts.erase(point) == 0) {
            style.callouts[point] = text.toStdString();
        } else {
            std::erase_if(style.places, [&](const auto& place) { return place.first.ends_with(':' + point); });
        }
    });
    setCurrentIndex(count() - 1);
}

} // namespace phrasescope
