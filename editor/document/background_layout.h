#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "render/auto_layout.h"

namespace sandtable::ui {

/// Lays diagrams out in the background: when asked, and on opening for those that have no positions at all. In a large
/// document, each of those waits until it is shown.
class BackgroundLayout : public QObject {
    Q_OBJECT

public:
    explicit BackgroundLayout(OpenDocument& document, layout::Options options = {});

    /// The current machine, as one undo step. With `only`, just those states move.
    void layOut(Direction direction = Direction::Automatic, const QList<StateId>& only = {},
                render::Keeping keeping = render::Keeping::Places);
    /// Gives the size of the view that diagrams are to fill, or an empty one if that is not known.
    void setPane(const std::function<QSizeF()>& pane) { m_pane = pane; }
    void cancel();
    bool isBusy() const { return m_job.isRunning(); }

signals:
    void busyChanged();
    void arranged();

private:
    using Arrange = std::function<void(Document&, layout::Graphviz&)>;

    void start(const Arrange& arrange, const std::function<void(const Document&)>& apply);
    void completeOpened();
    void followSelection();
    void complete();
    render::LayoutAim aimFor(Direction direction, render::Keeping keeping) const;

    OpenDocument& m_document;
    layout::Options m_options;
    std::function<QSizeF()> m_pane;
    Job<Document> m_job;
    int m_shown = noId;             ///< The current machine's id.
    bool m_waitsUntilShown = false; ///< Whether the document was large when it was opened.
    bool m_isAsked = false;         ///< Whether the job is one that the user has asked for.
};

} // namespace sandtable::ui
