// The Designer's steps through the inspector's forms.
#include "app/designer.h"

#include "base/lists.h"
#include "base/text.h"
#include "edits/comparison.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QTableView>
#include <QToolButton>
#include <QTreeWidget>

namespace sandtable::test {
namespace {

template <class Widget>
Widget* shownIn(const QWidget& area, const std::function<bool(const Widget&)>& isWanted) {
    const QList<Widget*> all = area.findChildren<Widget*>();
    const auto found = std::ranges::find_if(all, [&](const Widget* one) { return one->isVisible() && isWanted(*one); });
    return found == all.end() ? nullptr : *found;
}

QString childrenSheetOf(StateKind kind) {
    return kind == StateKind::Sequence   ? "Steps, in order"
           : kind == StateKind::Priority ? "Rules; a tie goes to the earlier"
           : kind == StateKind::Parallel ? "Regions, in the order they run"
                                         : "States inside";
}

} // namespace

void Designer::set(const Fields& fields) {
    const QWidget& inspector = control("Inspector");
    for (const auto& field : fields) {
        const auto find = [&] {
            return shownIn<QWidget>(inspector, [&](const QWidget& one) { return one.accessibleName() == field.first; });
        };
        while (!find()) {
            const auto* folded = shownIn<QToolButton>(inspector, [](const QToolButton& one) {
                return one.property("role") == "section" && !one.isChecked();
            });
            if (!folded)
                qFatal("The inspector has no field called %s", qPrintable(field.first));
            clickButton(folded->text());
        }
        if (qobject_cast<QComboBox*>(find()))
            choose(field.first, field.second);
        else if (const auto* box = qobject_cast<QCheckBox*>(find()); !box)
            fill(field.first, field.second);
        else if (box->isChecked() != (field.second == "yes"))
            clickOn(control(field.first));
    }
}

void Designer::pick(const QString& name) {
    press(Qt::CTRL | Qt::Key_F);
    type(name);
    auto& outline = the<QTreeWidget>("Outline");
    QTreeWidgetItem* item = outline.findItems(name, Qt::MatchExactly).value(0);
    if (!item)
        qFatal("The outline has nothing called %s", qPrintable(name));
    outline.scrollToItem(item);
    clickOn(*outline.viewport(), outline.visualItemRect(item).center());
    press(Qt::CTRL | Qt::Key_F);
    press(Qt::Key_Backspace);
}

void Designer::declare(const QString& entry, const QString& name, const Fields& fields, const Fields& takes) {
    menu("Add", entry);
    type(name + '\n');
    const QString sheet = "Values that it takes";
    for (int row = 0; row < takes.size(); ++row) {
        addRow(sheet);
        fillCell(sheet, row, 0, takes[row].first);
        fillCell(sheet, row, 1, takes[row].second);
    }
    set(fields);
}

void Designer::addCurve(const QString& name, const QList<QPointF>& points) {
    declare("Curve", name);
    const QAbstractItemModel& sheet = *the<QTableView>("Points").model();
    const auto xAt = [&](int row) { return sheet.index(row, 0).data().toString(); };
    const auto rowOf = [&](double x) {
        return sheet.match(sheet.index(0, 0), Qt::DisplayRole, numberText(x), 1, Qt::MatchExactly).value(0).row();
    };
    const auto spareRow = [&] {
        for (int row = 0; row < sheet.rowCount(); ++row)
            if (std::ranges::none_of(points, [&](QPointF point) { return numberText(point.x()) == xAt(row); }))
                return row;
        return -1;
    };
    for (const QPointF point : points) {
        while (rowOf(point.x()) < 0 && spareRow() < 0)
            addRow("Points");
        if (rowOf(point.x()) < 0)
            fillCell("Points", spareRow(), 0, numberText(point.x()));
        fillCell("Points", rowOf(point.x()), 1, numberText(point.y()));
    }
    while (spareRow() >= 0) {
        auto& table = the<QTableView>("Points");
        clickOn(*table.viewport(), table.visualRect(sheet.index(spareRow(), 0)).center());
        press(Qt::Key_Delete);
    }
}

void Designer::addChild(const QString& parent, const QString& name, const Fields& fields) {
    pick(parent);
    const QString sheet = childrenSheetOf(state(parent).kind);
    const State first = machine().states[state(parent).children.value(0, noId)];
    if (state(parent).children.size() != 1 || !first.name.startsWith("Step") || !edits::isBlank(first))
        addRow(sheet);
    fillCell(sheet, countOf(state(parent).children) - 1, 0, name);
    pick(name);
    set(fields);
}

void Designer::mark(const QString& field, const QString& part) {
    auto& edit = the<QPlainTextEdit>(field);
    const qsizetype begin = edit.toPlainText().indexOf(part);
    if (begin < 0)
        qFatal("%s does not hold %s", qPrintable(field), qPrintable(part));
    clickOn(edit);
    press(Qt::CTRL | Qt::Key_Home);
    for (qsizetype step = 0; step < begin + part.size(); ++step)
        press(step < begin ? QKeyCombination(Qt::Key_Right) : Qt::SHIFT | Qt::Key_Right);
}

void Designer::extractFunction(const QString& field, const QString& part, const QString& name) {
    mark(field, part);
    inDialog([this] { press(Qt::CTRL | Qt::SHIFT | Qt::Key_E); }, [&] { type(name + '\n'); });
    settle();
}

} // namespace sandtable::test
