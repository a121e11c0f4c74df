#include "document/consent.h"

#include "base/lists.h"
#include "edits/library.h"
#include "edits/rename.h"
#include "edits/size_limits.h"

#include <QApplication>
#include <QMessageBox>
#include <QPushButton>

namespace sandtable::ui {
namespace {

QString bulletsOf(edits::Consequences consequences) {
    constexpr int mostShown = 10;
    constexpr int longestLine = 300;
    consequences.removeIf([](const edits::Consequence& one) { return one.isAskedFor; });
    QStringList lines;
    for (const edits::Consequence& one : consequences.mid(0, mostShown))
        lines << (one.text.size() > longestLine ? one.text.left(longestLine) + "…" : one.text).toHtmlEscaped();
    if (consequences.size() > mostShown)
        lines << OpenDocument::tr("And %1 more.").arg(consequences.size() - mostShown);
    const QString row = "<tr><td>•</td><td>%1</td></tr>";
    QString rows;
    for (const QString& line : std::as_const(lines))
        rows += row.arg(line);
    return "<table cellspacing='5'>" + rows + "</table>";
}

bool isWanted(const QString& title, const edits::Consequences& consequences) {
    QMessageBox box(QMessageBox::NoIcon, QCoreApplication::applicationName(), {}, QMessageBox::Cancel,
                    QApplication::activeWindow());
    box.setObjectName("consequences");
    box.setTextFormat(Qt::RichText);
    box.setText("<b>" + OpenDocument::tr("%1 anyway?").arg(title).toHtmlEscaped() + "</b>" + bulletsOf(consequences));
    const QPushButton* goAhead = box.addButton(title, QMessageBox::AcceptRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == goAhead;
}

} // namespace

bool editWithConsent(OpenDocument& document, const QString& title, const Change& change, const Explanation& explain) {
    const Document before = document.value();
    const Selection selectedBefore = document.selection();
    Document after = before;
    Selection selected = selectedBefore;
    change(after, selected);
    if (after == before)
        return false;
    // An edit that is too large is refused below, without a question.
    if (edits::whyTooLarge(before, after).isEmpty()) {
        const edits::Consequences consequences = explain(after);
        if (edits::surprises(consequences) && (document.isDrafting() || !isWanted(title, consequences)))
            return false;
    }
    // While the question was open, a layout may have come in, or the file been loaded again.
    if (!behavesAlike(before, document.value()) || document.selection() != selectedBefore)
        return false;
    const Document present = document.value();
    document.edit(title, change);
    return document.value() != present;
}

bool restructure(OpenDocument& document, const QString& title, const Change& change,
                 const QList<edits::Symbol>& removed) {
    return editWithConsent(document, title, change, [&](const Document& after) {
        return edits::consequencesOf(document.value(), after, removed);
    });
}

bool restructureMachine(OpenDocument& document, const QString& title, const std::function<void(Machine&)>& change) {
    return restructure(document, title,
                       [&](Document& value, Selection& selected) { change(value.machines[selected.machine]); });
}

QString renameSymbol(OpenDocument& document, const edits::Symbol& symbol, const QString& name) {
    QString refusal;
    document.edit(OpenDocument::tr("Rename"),
                  [&](Document& value, Selection&) { refusal = edits::rename(value, symbol, name); });
    return refusal;
}

QString renameItem(OpenDocument& document, Item item, const QString& name) {
    return renameSymbol(document, edits::symbolOf(document.value(), document.selection().machine, item), name);
}

} // namespace sandtable::ui
