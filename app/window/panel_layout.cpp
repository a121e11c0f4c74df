#include "window/panel_layout.h"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>

namespace sandtable::ui {
namespace {

/// In a narrower window, as on a laptop, the panels give the diagram all that they can spare.
constexpr int roomyWidth = 1500;

QStringList bottomDocks() {
    return {"timeline", "problems", "log", "breakpoints", "uses", "compare"};
}

} // namespace

void PanelLayout::reset(bool hasMap) {
    rearrange({}, [&] {
        placeAll(false);
        const bool isRoomy = m_window.width() >= roomyWidth;
        resize(Qt::Horizontal, {{"outline", sideWidth()}, {"map", m_window.width() * (isRoomy ? 31 : 26) / 100}});
        const int map = tall() * (!hasMap ? 76 : isRoomy ? 60 : 54) / 100;
        resize(Qt::Vertical, {{"outline", tall() * 38 / 100},
                              {"inspector", tall() * 62 / 100},
                              {"map", map},
                              {"watch", tall() - map},
                              {"timeline", tall() / (isRoomy ? 4 : 5)}});
    });
}

void PanelLayout::toggle(Activity activity) {
    if (m_activity == activity) {
        rearrange({}, [this] { m_window.restoreState(m_own); });
        return;
    }
    m_own = ownState();
    rearrange(activity, [&] { arrangeFor(activity); });
}

QByteArray PanelLayout::ownState() const {
    return m_activity ? m_own : m_window.saveState();
}

void PanelLayout::growTimeline(int pixels) {
    const int height = heightOf("timeline");
    setHeight("timeline", std::max(height, std::min(height + pixels, tall() / 2)));
}

void PanelLayout::growTo(const QString& name, int height) {
    setHeight(name, std::max(heightOf(name), std::min(height, tall() / 3)));
}

void PanelLayout::lendToPage(int height) {
    m_window.layout()->activate();
    const QString name = shownBottomDock();
    const int lacking = height - m_window.centralWidget()->height();
    if (name.isEmpty() || lacking <= 0)
        return;
    m_heightBeforeLending = heightOf(name);
    setHeight(name, std::max(1, m_heightBeforeLending - lacking));
    m_heightAfterLending = heightOf(name);
}

void PanelLayout::takeBackFromPage() {
    const int height = std::exchange(m_heightBeforeLending, 0);
    if (height == 0)
        return;
    if (const QString name = shownBottomDock(); !name.isEmpty() && heightOf(name) == m_heightAfterLending)
        setHeight(name, height);
}

/// With the changes that the layout has yet to carry out.
int PanelLayout::heightOf(const QString& name) const {
    m_window.layout()->activate();
    return m_docks[name]->height();
}

void PanelLayout::setHeight(const QString& name, int height) {
    resize(Qt::Vertical, {{name, height}});
    // Qt takes the room for a dock's tabs out of the height that it is given.
    if (const int lacking = height - heightOf(name); lacking > 0)
        resize(Qt::Vertical, {{name, height + lacking}});
    m_window.layout()->activate();
}

QString PanelLayout::shownBottomDock() const {
    for (const QString& name : bottomDocks()) {
        QDockWidget* dock = m_docks[name];
        // Those behind another's tab are moved out of the window.
        if (dock->isVisible() && !dock->isFloating() && m_window.dockWidgetArea(dock) == Qt::BottomDockWidgetArea &&
            m_window.rect().intersects(dock->geometry()))
            return name;
    }
    return {};
}

void PanelLayout::arrangeFor(Activity activity) {
    placeAll(activity == Activity::Debugging);
    switch (activity) {
    case Activity::Drawing:
        hide(bottomDocks() << "map" << "watch" << "why");
        resize(Qt::Horizontal, {{"outline", sideWidth()}});
        resize(Qt::Vertical, {{"outline", tall() * 30 / 100}, {"inspector", tall() * 70 / 100}});
        break;
    case Activity::Playing:
        hide(bottomDocks() << "outline" << "inspector");
        resize(Qt::Horizontal, {{"map", m_window.width() * 62 / 100}});
        resize(Qt::Vertical, {{"map", tall() * 82 / 100}, {"watch", tall() * 18 / 100}});
        break;
    case Activity::Debugging:
        hide({"outline", "inspector"});
        resize(Qt::Horizontal, {{"why", sideWidth() + 20}, {"map", m_window.width() * 26 / 100}});
        resize(Qt::Vertical,
               {{"map", tall() * 42 / 100}, {"watch", tall() * 58 / 100}, {"timeline", tall() * 32 / 100}});
        break;
    }
}

void PanelLayout::rearrange(std::optional<Activity> activity, const std::function<void()>& arrange) {
    // Taking a dock out would pass the focus on to some other panel.
    QWidget* focused = m_window.focusWidget();
    if (focused)
        focused->clearFocus();
    m_activity = activity;
    arrange();
    (focused && focused->isVisible() ? focused : m_window.centralWidget())->setFocus();
    emit changed();
}

/// Several become tabs.
void PanelLayout::place(Qt::DockWidgetArea area, const QStringList& names) {
    for (const QString& name : names) {
        m_window.removeDockWidget(m_docks[name]);
        m_docks[name]->setFloating(false);
        m_window.addDockWidget(area, m_docks[name]);
        m_docks[name]->show();
        if (name != names.first())
            m_window.tabifyDockWidget(m_docks[names.first()], m_docks[name]);
    }
    if (names.size() > 1)
        m_docks[names.first()]->raise();
}

void PanelLayout::placeAll(bool showsWhyApart) {
    place(Qt::LeftDockWidgetArea, {"outline"});
    place(Qt::LeftDockWidgetArea, {"inspector"});
    place(Qt::RightDockWidgetArea, {"map"});
    if (showsWhyApart)
        place(Qt::LeftDockWidgetArea, {"why"});
    place(Qt::RightDockWidgetArea, showsWhyApart ? QStringList{"watch"} : QStringList{"watch", "why"});
    place(Qt::BottomDockWidgetArea, bottomDocks());
}

void PanelLayout::hide(const QStringList& names) {
    for (const QString& name : names)
        m_docks[name]->hide();
}

void PanelLayout::resize(Qt::Orientation orientation, const QList<std::pair<QString, int>>& sizes) {
    QList<QDockWidget*> docks;
    QList<int> pixels;
    for (const auto& [name, size] : sizes) {
        docks << m_docks[name];
        pixels << size;
    }
    m_window.resizeDocks(docks, pixels, orientation);
}

int PanelLayout::sideWidth() const {
    return m_window.width() < roomyWidth ? 250 : std::min(m_window.width() / 5, 340);
}

/// Below the menus and the toolbar.
int PanelLayout::tall() const {
    return m_window.height() - 90;
}

} // namespace sandtable::ui
