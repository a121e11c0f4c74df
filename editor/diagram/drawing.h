#pragma once

#include "document/job.h"
#include "render/dense_machines.h"
#include "render/versions/change_overlay.h"

#include <QImage>
#include <QObject>

namespace sandtable::ui {

/// A machine as it is drawn. A large one is measured on another thread, and until that is done the last version stays.
class Drawing : public QObject {
    Q_OBJECT

public:
    const Machine& machine() const { return m_shown.machine; }
    const std::shared_ptr<const render::Figure>& figure() const { return m_figure; }
    const render::ChangeOverlay& overlay() const { return m_overlay; }
    /// Another for a figure that is being dragged into shape.
    render::ChangeOverlay overlayOn(const render::Figure& figure) const;
    /// All of a figure that has too many states to draw in each frame. Otherwise null.
    const QImage& sketch() const { return m_shown.sketch; }
    const QImage& thumbnail();

    /// With `top`, only that state is drawn.
    void show(const Machine& machine, StateId top);
    /// A dense machine is drawn with the arrows of these. Gives whether that has changed the figure.
    bool select(const QList<Item>& items);
    const render::SelectedArrows& selectedArrows() const { return m_arrows; }
    /// What to mark, on whichever machine is shown.
    void setChanges(const render::DiagramChanges& changes);
    /// Forgets what is drawn, as its ids no longer mean what they did.
    void clear();
    /// Whether it shows an earlier version than it was last given.
    bool isBehind() const { return isWorking() || m_hasFailed; }
    bool isWorking() const { return m_wanted || m_job.isRunning(); }
    /// Runs `work` once it has caught up. Gives false, and does nothing, if it has.
    bool defers(const std::function<void()>& work);

signals:
    void changed();
    void failed(const QString& cause);

private:
    struct Version {
        Machine machine;
        std::shared_ptr<const render::Figure> figure =
            std::make_shared<const render::Figure>(render::makeFigure(Machine()));
        QImage sketch;
        QImage thumbnail;
    };

    static Version measured(const Machine& machine, StateId top, const Version& earlier, const render::Theme& theme);
    void measureInBackground();
    void take(const Version& version);
    render::SelectedArrows arrowsWanted() const;
    void complete();

    Version m_shown;
    std::shared_ptr<const render::Figure> m_figure =
        m_shown.figure; ///< With the selection's arrows, or room for the ghosts.
    QList<Item> m_selection;
    render::SelectedArrows m_arrows;
    render::DiagramChanges m_changes;
    render::ChangeOverlay m_overlay;
    std::optional<std::pair<Machine, StateId>> m_wanted; ///< That no thread has begun on.
    QList<std::function<void()>> m_deferred;
    bool m_hasFailed = false;
    Job<Version> m_job;
    Job<bool> m_discarding;
};

} // namespace sandtable::ui
