#pragma once

#include <QEvent>
#include <QTabBar>
#include <QTabWidget>

namespace sandtable::ui {

/// The window's pages. Where their tabs do not fit, they do without their icons.
class PageTabs : public QTabWidget {
public:
    /// Before any that is added as a plain tab, which always keeps its icon.
    void addPage(QWidget* page, const QIcon& icon, const QString& title) {
        m_icons << icon;
        addTab(page, icon, title);
    }

protected:
    bool event(QEvent* event) override {
        if (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest)
            fitTabs();
        return QTabWidget::event(event);
    }

private:
    void fitTabs() {
        const int present = tabBar()->sizeHint().width();
        const bool fits = present + m_spared <= width() - (cornerWidget() ? cornerWidget()->sizeHint().width() : 0);
        if (fits == (m_spared == 0))
            return;
        for (int tab = 0; tab < m_icons.size(); ++tab)
            setTabIcon(tab, fits ? m_icons[tab] : QIcon());
        m_spared = fits ? 0 : present - tabBar()->sizeHint().width();
    }

    QList<QIcon> m_icons;
    int m_spared = 0; ///< The width of the icons, while they are left out.
};

} // namespace sandtable::ui
