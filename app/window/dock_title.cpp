#include "window/dock_title.h"

#include "panels/live_panel.h"
#include "widgets/look.h"

#include <QDockWidget>
#include <QLabel>
#include <QMainWindow>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {

DockTitle::DockTitle(QDockWidget& dock) : m_dock(dock) {
    auto* title = new QLabel(dock.windowTitle());
    title->setProperty("role", "dock");
    QToolButton* close = iconButton("x", tr("Close the panel"), [&dock] { dock.close(); });
    close->setIcon(icon("x", &render::Theme::muted));
    close->setFixedSize(20, 20);
    close->setFocusPolicy(Qt::NoFocus);
    close->setAccessibleName({});
    m_row = rowOf({title, nullptr, close});
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_row);
    connect(&dock, &QWidget::windowTitleChanged, title, &QLabel::setText);
    connect(&dock, &QDockWidget::visibilityChanged, this, &DockTitle::followTabs, Qt::QueuedConnection);
    connect(&dock, &QDockWidget::topLevelChanged, this, &DockTitle::followTabs, Qt::QueuedConnection);
}

void DockTitle::followTabs() {
    const auto* main = qobject_cast<QMainWindow*>(m_dock.parentWidget());
    for (QDockWidget* dock : main ? main->findChildren<QDockWidget*>() : QList{&m_dock}) {
        const bool hasTab =
            main && !dock->isFloating() && std::ranges::any_of(main->tabifiedDockWidgets(dock), &QWidget::isVisible);
        if (auto* title = qobject_cast<DockTitle*>(dock->titleBarWidget()))
            title->m_row->setVisible(!hasTab);
    }
}

} // namespace sandtable::ui
