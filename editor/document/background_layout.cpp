#include "document/background_layout.h"

#include "render/auto_layout.h"

namespace sandtable::ui {

BackgroundLayout::BackgroundLayout(OpenDocument& document, layout::Options options)
    : m_document(document), m_options(std::move(options)) {
    connect(&document, &OpenDocument::wasReset, this, &BackgroundLayout::completeOpened);
    connect(&document, &OpenDocument::layoutWanted, this, [this] { layOut(m_document.machine().diagram.direction); });
}

void BackgroundLayout::layOut(Direction direction, const QList<StateId>& only) {
    start(
        [=, index = m_document.selection().machine](Document& document, layout::Graphviz& graphviz) {
            Machine& machine = document.machines[index];
            machine.diagram.direction = direction;
            machine.diagram =
                only.isEmpty() ? render::layOut(machine, graphviz) : render::layOutAmong(machine, only, graphviz);
        },
        [this](const Document& arranged) {
            m_document.edit(tr("Lay out"), [&](Document& document, Selection&) { document = arranged; });
        });
}

void BackgroundLayout::completeOpened() {
    cancel();
    if (std::ranges::none_of(m_document.value().machines, render::needsLayout))
        return;
    start(
        [](Document& document, layout::Graphviz& graphviz) {
            for (Machine& machine : document.machines)
                if (render::needsLayout(machine))
                    machine.diagram = render::layOut(machine, graphviz);
        },
        [this](const Document& arranged) { m_document.prepare(arranged); });
}

void BackgroundLayout::start(const Arrange& arrange, const std::function<void(const Document&)>& apply) {
    const Document before = m_document.value();
    const auto work = [=, shared = m_options](const std::atomic<bool>& cancelled) {
        layout::Options options = shared;
        options.cancelled = &cancelled;
        layout::Graphviz graphviz(options);
        Document document = before;
        arrange(document, graphviz);
        return document;
    };
    const auto done = [=, this](const Document& document) {
        emit busyChanged();
        if (m_document.value() != before) {
            emit m_document.messageWanted(tr("The document changed while it was laid out, so nothing was moved."));
        } else {
            apply(document);
            emit arranged();
        }
    };
    m_job.start(work, done, [this](const QString& cause) {
        emit busyChanged();
        emit m_document.messageWanted(tr("The diagram is left as it was. %1").arg(cause));
    });
    emit busyChanged();
}

void BackgroundLayout::cancel() {
    m_job.cancel();
    emit busyChanged();
}

} // namespace sandtable::ui
