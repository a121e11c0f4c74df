#pragma once

#include <QMap>
#include <QObject>

class QDockWidget;
class QMainWindow;

namespace sandtable::ui {

/// What most of the window is given to.
enum class Activity { Drawing, Playing, Debugging };

/// Arranges the window's docks: as they are at first, or for one activity, from which there is a way back.
class PanelLayout : public QObject {
    Q_OBJECT

public:
    /// The docks are by their object names.
    PanelLayout(QMainWindow& window, const QMap<QString, QDockWidget*>& docks) : m_window(window), m_docks(docks) {}

    /// Without a map, the preview shows most of what Watch does, and gets more of the room.
    void reset(bool hasMap);
    /// For the activity that has the room already, it brings back the user's own arrangement.
    void toggle(Activity activity);
    std::optional<Activity> activity() const { return m_activity; }
    /// As QMainWindow::saveState() gives it.
    QByteArray ownState() const;
    /// As far as the page above can spare it.
    void growTimeline(int pixels);
    void growTo(const QString& name, int height);
    /// The bottom panels shrink, as far as they can, until the page above is this high.
    void lendToPage(int height);
    /// Unless they have been given another height since.
    void takeBackFromPage();

signals:
    void changed();

private:
    void rearrange(std::optional<Activity> activity, const std::function<void()>& arrange);
    void place(Qt::DockWidgetArea area, const QStringList& names);
    void placeAll(bool showsWhyApart);
    void hide(const QStringList& names);
    void resize(Qt::Orientation orientation, const QList<std::pair<QString, int>>& sizes);
    int heightOf(const QString& name) const;
    void setHeight(const QString& name, int height);
    void arrangeFor(Activity activity);
    /// The name of the one in front, or nothing.
    QString shownBottomDock() const;
    int sideWidth() const;
    int tall() const;

    QMainWindow& m_window;
    const QMap<QString, QDockWidget*>& m_docks;
    std::optional<Activity> m_activity;
    QByteArray m_own; ///< While an activity has the room.
    int m_heightBeforeLending = 0;
    int m_heightAfterLending = 0;
};

} // namespace sandtable::ui
