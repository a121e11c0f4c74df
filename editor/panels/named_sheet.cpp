#include "panels/named_sheet.h"

#include <QContextMenuEvent>
#include <QMenu>
#include <QTableView>

namespace sandtable::ui {

NamedSheet::NamedSheet(const QString& name, std::vector<Column> columns, Rows rows, RowSymbol symbolOf)
    : Sheet(name, std::move(columns), std::move(rows)), m_symbolOf(std::move(symbolOf)) {}

std::optional<edits::Symbol> NamedSheet::currentSymbol() const {
    const QModelIndex current = table().currentIndex();
    return current.isValid() ? std::optional(m_symbolOf(current.row())) : std::nullopt;
}

void NamedSheet::contextMenuEvent(QContextMenuEvent* event) {
    if (!currentSymbol())
        return;
    table().setFocus();
    QMenu::exec(window()->findChildren<QAction*>(findUsesCommand), event->globalPos());
}

Column symbolColumn(OpenDocument& document, const std::function<QStringList()>& names, const RowSymbol& symbolOf,
                    int width) {
    return symbolColumn(document, [=](int row) { return names().value(row); }, symbolOf, width);
}

Column symbolColumn(OpenDocument& document, const std::function<QString(int row)>& name, const RowSymbol& symbolOf,
                    int width) {
    return {
        .heading = OpenDocument::tr("Name"),
        .get = name,
        .set = [=, &document](int row, const QString& typed) { return renameSymbol(document, symbolOf(row), typed); },
        .width = width};
}

std::function<void(const QList<int>&)> removerOf(OpenDocument& document, const RowSymbol& symbolOf,
                                                 const std::function<void(Document&, int row)>& remove) {
    return [=, &document](const QList<int>& rows) {
        QList<edits::Symbol> symbols;
        std::ranges::transform(rows, std::back_inserter(symbols), symbolOf);
        const auto removeAll = [&](Document& value, Selection&) {
            for (const int row : rows)
                remove(value, row);
        };
        restructure(document, OpenDocument::tr("Delete"), removeAll, symbols);
    };
}

} // namespace sandtable::ui
