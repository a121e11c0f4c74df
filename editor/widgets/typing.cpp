#include "widgets/typing.h"

#include <QWidget>

namespace sandtable::ui {
namespace {

constexpr const char* typingName = "typing";
constexpr const char* outOfDrafts = "outOfDrafts";

/// A child of its field.
struct Typing : QObject {
    std::function<bool()> isPending;
    std::function<void()> write;

    const QWidget* field() const { return static_cast<const QWidget*>(parent()); }
};

QList<const Typing*> pendingIn(const QWidget& area) {
    QList<const Typing*> pending;
    for (const QObject* child : area.findChildren<QObject*>(typingName))
        if (const auto* typing = dynamic_cast<const Typing*>(child);
            typing && typing->field()->isVisibleTo(&area) && typing->isPending())
            pending << typing;
    return pending;
}

bool isOutOfDrafts(const QWidget* widget) {
    return widget && (widget->property(outOfDrafts).toBool() || isOutOfDrafts(widget->parentWidget()));
}

} // namespace

void trackTyping(QWidget& field, const std::function<bool()>& isPending, const std::function<void()>& write) {
    auto* typing = new Typing;
    typing->isPending = isPending;
    typing->write = write;
    typing->setObjectName(typingName);
    typing->setParent(&field);
}

void keepOutOfDrafts(QWidget& panel) {
    panel.setProperty(outOfDrafts, true);
}

bool isTypingIn(const QWidget& area) {
    return !pendingIn(area).isEmpty();
}

void writeTyping(const QWidget& area) {
    for (const Typing* typing : pendingIn(area))
        if (!isOutOfDrafts(typing->field()))
            typing->write();
}

} // namespace sandtable::ui
