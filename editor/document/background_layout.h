#pragma once

#include "document/job.h"
#include "document/open_document.h"
#include "layout/layout.h"

namespace sandtable::ui {

/// Lays diagrams out in the background: when asked, and on opening for those that have no positions at all.
class BackgroundLayout : public QObject {
    Q_OBJECT

public:
    explicit BackgroundLayout(OpenDocument& document, layout::Options options = {});

    /// The current machine, as one undo step. With `only`, just those states move.
    void layOut(Direction direction, const QList<StateId>& only = {});
    void cancel();
    bool isBusy() const { return m_job.isRunning(); }

signals:
    void busyChanged();
    void arranged();

private:
    using Arrange = std::function<void(Document&, layout::Graphviz&)>;

    void start(const Arrange& arrange, const std::function<void(const Document&)>& apply);
    void completeOpened();

    OpenDocument& m_document;
    layout::Options m_options;
    Job<Document> m_job;
};

} // namespace sandtable::ui
