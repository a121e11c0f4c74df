#pragma once

#include "base/lists.h"
#include "document/open_document.h"
#include "widgets/form.h"
#include "widgets/sheet.h"

namespace sandtable::ui {

/// The way to one value in an open document. It holds ids, so it is safe to keep after the value has gone.
template <class T>
class Lens {
public:
    Lens(OpenDocument& document, std::function<T*(Document&)> find) : m_document(&document), m_find(std::move(find)) {}

    T get() const {
        Document copy = m_document->value();
        const T* value = m_find(copy);
        return value ? *value : T();
    }

    void edit(const std::function<void(T&)>& change) const {
        m_document->edit(OpenDocument::tr("Edit"), [&](Document& document, Selection&) { applyTo(document, change); });
    }

    /// As part of an edit that is under way.
    void applyTo(Document& document, const std::function<void(T&)>& change) const {
        if (T* value = m_find(document))
            change(*value);
    }

    template <class Member, class Owner>
    Lens<Member> operator/(Member Owner::* member) const {
        return {*m_document, [find = m_find, member](Document& document) {
                    T* value = find(document);
                    return value ? &(value->*member) : nullptr;
                }};
    }

    auto operator[](int index) const {
        return Lens<typename T::value_type>(*m_document, [find = m_find, index](Document& document) {
            T* list = find(document);
            return list && index >= 0 && index < list->size() ? &(*list)[index] : nullptr;
        });
    }

    /// Of a list of things with ids, or of a Store.
    auto withId(int id) const {
        const auto found = [find = m_find, id](Document& document) {
            T* all = find(document);
            if constexpr (requires { all->edit(id); })
                return all && all->contains(id) ? &all->edit(id) : nullptr;
            else
                return all && indexWithId(*all, id) >= 0 ? &(*all)[indexWithId(*all, id)] : nullptr;
        };
        return Lens<std::remove_pointer_t<std::invoke_result_t<decltype(found), Document&>>>(*m_document, found);
    }

    operator Binding<T>() const {
        return {[*this] { return get(); }, [*this](const T& now) { edit([&](T& value) { value = now; }); }};
    }

private:
    OpenDocument* m_document;
    std::function<T*(Document&)> m_find;
};

inline Lens<Document> lensOf(OpenDocument& document) {
    return {document, [](Document& value) { return &value; }};
}

inline Lens<Machine> machineLens(OpenDocument& document) {
    return (lensOf(document) / &Document::machines).withId(document.machine().id);
}

inline Lens<Scenario> scenarioLens(OpenDocument& document) {
    return (lensOf(document) / &Document::scenarios).withId(document.scenario().id);
}

/// Rows that are added with `fresh`, removed and reordered.
template <class T>
Rows rowsOf(const Lens<QList<T>>& list, const std::type_identity_t<std::function<T(const QList<T>&)>>& fresh,
            const QString& whenEmpty = {}) {
    return {.count = [=] { return countOf(list.get()); },
            .add = [=](int) { list.edit([&](QList<T>& all) { all << fresh(all); }); },
            .remove =
                [=](const QList<int>& rows) {
                    list.edit([&](QList<T>& all) {
                        for (const int row : rows)
                            all.removeAt(row);
                    });
                },
            .move = [=](int from, int to) { list.edit([&](QList<T>& all) { all.move(from, to); }); },
            .whenEmpty = whenEmpty};
}

/// How a value reads in a cell. `parse` gives nothing for text that `expected` then explains.
template <class Value>
struct CellFormat {
    std::function<QString(const Value&)> print;
    std::function<std::optional<Value>(const QString&)> parse;
    QString expected;
    std::function<QStringList()> choices;
    bool isFlag = false;
};

CellFormat<QString> textCell(const std::function<QStringList()>& choices = {});
CellFormat<QString> colorCell();
CellFormat<bool> flagCell();
CellFormat<double> numberCell(double low, double high);
CellFormat<int> integerCell(int low, int high);

/// `titles` are in the order of the enumerators.
template <class Enum>
CellFormat<Enum> keywordCell(const QStringList& titles) {
    return {[=](Enum value) { return titles.value(static_cast<int>(value)); },
            [=](const QString& text) {
                return titles.contains(text) ? std::optional(static_cast<Enum>(titles.indexOf(text))) : std::nullopt;
            },
            OpenDocument::tr("Choose one of: %1.").arg(titles.join(", ")), [=] { return titles; }};
}

template <class T, class Value>
Column columnOf(const Caption& caption, const Lens<QList<T>>& list, Value T::* member, const CellFormat<Value>& format,
                int width = 0) {
    const auto set = [=](int row, const QString& text) {
        const std::optional<Value> value = format.parse(text);
        if (value)
            list[row].edit([&](T& item) { item.*member = *value; });
        return value ? QString() : format.expected;
    };
    return {.heading = caption.label,
            .help = caption.help,
            .get = [=](int row) { return format.print(list.get().value(row).*member); },
            .set = set,
            .choices = format.choices,
            .isFlag = format.isFlag,
            .width = width};
}

/// A column of names that differ from each other, and that nothing refers to.
Column nameColumn(OpenDocument& document, const std::function<QStringList()>& names,
                  const std::function<void(Document&, int row, const QString&)>& rename, int width = 0);

/// Puts a sheet in a form, as tall as its rows.
void addSheet(Form& form, const QString& heading, std::vector<Column> columns, Rows rows);
void addSheet(Form& form, Sheet* sheet);

} // namespace sandtable::ui
