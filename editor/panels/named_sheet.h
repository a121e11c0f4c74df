#pragma once

#include "document/consent.h"
#include "panels/field_editors.h"

namespace sandtable::ui {

using RowSymbol = std::function<edits::Symbol(int row)>;

/// A sheet whose rows are things that the document can name. Its context menu offers to find their uses.
class NamedSheet : public Sheet {
public:
    NamedSheet(const QString& name, std::vector<Column> columns, Rows rows, RowSymbol symbolOf);

    std::optional<edits::Symbol> currentSymbol() const;

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    RowSymbol m_symbolOf;
};

/// The object name of the window's command.
inline constexpr QLatin1StringView findUsesCommand("findUses");

/// A column of names that every use follows.
Column symbolColumn(OpenDocument& document, const std::function<QStringList()>& names, const RowSymbol& symbolOf,
                    int width = 0);
/// The same for rows that may be too many to list for each cell.
Column symbolColumn(OpenDocument& document, const std::function<QString(int row)>& name, const RowSymbol& symbolOf,
                    int width = 0);

/// For Rows::remove: it says first what still uses them. `remove` gets the rows in descending order.
std::function<void(const QList<int>&)> removerOf(OpenDocument& document, const RowSymbol& symbolOf,
                                                 const std::function<void(Document&, int row)>& remove);

template <class T>
Rows namedRowsOf(OpenDocument& document, const Lens<QList<T>>& list, const RowSymbol& symbolOf,
                 const std::type_identity_t<std::function<T(const QList<T>&)>>& fresh, const QString& whenEmpty = {}) {
    Rows rows = rowsOf(list, fresh, whenEmpty);
    rows.remove = removerOf(document, symbolOf, [=](Document& value, int row) {
        list.applyTo(value, [&](QList<T>& all) { all.removeAt(row); });
    });
    rows.move = [=, &document](int from, int to) {
        restructure(document, OpenDocument::tr("Reorder"), [&](Document& value, Selection&) {
            list.applyTo(value, [&](QList<T>& all) { all.move(from, to); });
        });
    };
    return rows;
}

} // namespace sandtable::ui
