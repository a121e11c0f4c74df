#pragma once

#include "base/lists.h"
#include "document/open_document.h"
#include "widgets/form.h"

namespace sandtable::ui {

/// What `value` points to, or else a default one.
template <class T>
const T& orDefault(const T* value) {
    static const T absent{};
    return value ? *value : absent;
}

/// Null if the list has no such entry.
template <class List>
auto* entryAt(List& list, int index) {
    return index >= 0 && index < list.size() ? &list[index] : nullptr;
}

/// The way to one value in an open document. It holds ids, so it is safe to keep after the value has gone.
template <class T>
class Lens {
public:
    /// `find` gives a pointer into a document, or null. It is also called with a const one, since the way to a value
    /// that can be written copies every shared list that it passes.
    template <class Find>
    Lens(OpenDocument& document, const Find& find)
        : m_document(&document), m_finders(std::make_shared<const Finders>(Finders{find, find})) {}

    /// A default value if it has gone. The reference holds until the next edit.
    const T& get() const { return orDefault(find(m_document->value())); }

    void edit(const std::function<void(T&)>& change) const {
        m_document->edit(OpenDocument::tr("Edit"), [&](Document& document, Selection&) { applyTo(document, change); });
    }

    /// As part of an edit that is under way.
    void applyTo(Document& document, const std::function<void(T&)>& change) const {
        if (T* value = find(document))
            change(*value);
    }

    template <class Member, class Owner>
    Lens<Member> operator/(Member Owner::* member) const {
        return then([member](auto& owner) { return &(owner.*member); });
    }

    auto operator[](int index) const {
        return then([index](auto& list) { return entryAt(list, index); });
    }

    /// Of a list of things with ids, or of a Store.
    auto withId(int id) const {
        return then([id](auto& all) {
            if constexpr (requires { all.first(); })
                return entryAt(all, indexWithId(all, id));
            else if constexpr (requires { all.edit(id); })
                return all.contains(id) ? &all.edit(id) : nullptr;
            else
                return all.contains(id) ? &all[id] : nullptr;
        });
    }

    operator Binding<T>() const {
        return {[*this] { return get(); }, [*this](const T& now) { edit([&](T& value) { value = now; }); }};
    }

private:
    struct Finders {
        std::function<const T*(const Document&)> toRead;
        std::function<T*(Document&)> toWrite;
    };

    const T* find(const Document& document) const { return m_finders->toRead(document); }
    T* find(Document& document) const { return m_finders->toWrite(document); }

    template <class Step>
    auto then(const Step& step) const {
        using Next = std::remove_pointer_t<std::invoke_result_t<Step, T&>>;
        return Lens<Next>(*m_document, [outer = *this, step](auto& document) {
            auto* value = outer.find(document);
            return value ? step(*value) : nullptr;
        });
    }

    OpenDocument* m_document;
    std::shared_ptr<const Finders> m_finders;
};

inline Lens<Document> lensOf(OpenDocument& document) {
    return {document, [](auto& value) { return &value; }};
}

inline Lens<Machine> machineLens(OpenDocument& document) {
    return (lensOf(document) / &Document::machines).withId(document.machine().id);
}

inline Lens<Scenario> scenarioLens(OpenDocument& document) {
    return (lensOf(document) / &Document::scenarios).withId(document.scenario().id);
}

} // namespace sandtable::ui
