#include "panels/live_panel.h"

#include "widgets/look.h"

#include <QBoxLayout>

namespace sandtable::ui {

LivePanel::LivePanel() {
    m_timer.setSingleShot(true);
    m_timer.setInterval(100);
    connect(&m_timer, &QTimer::timeout, this, [this] { invalidate(); });
    onThemeChange(*this, [this] { invalidate(); });
}

void LivePanel::invalidate(bool isThrottled) {
    if (!isVisible() || (isThrottled && m_timer.isActive()))
        return;
    if (isThrottled)
        m_timer.start();
    else
        refresh();
}

void LivePanel::stack(const QList<QWidget*>& widgets, QWidget* main) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    for (QWidget* widget : widgets)
        layout->addWidget(widget, widget == main ? 1 : 0);
    setFocusProxy(main);
}

void LivePanel::showEvent(QShowEvent* /*event*/) {
    refresh();
}

QWidget* rowOf(const QList<QWidget*>& widgets) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins(8, 3, 6, 3);
    layout->setSpacing(6);
    for (QWidget* widget : widgets)
        widget ? layout->addWidget(widget) : layout->addStretch();
    return row;
}

} // namespace sandtable::ui
