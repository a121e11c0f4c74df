#include "document/background_layout.h"

namespace sandtable::ui {

BackgroundLayout::BackgroundLayout(OpenDocument& document, layout::Options options)
    : m_document(document), m_options(std::move(options)) {
    connect(&document, &OpenDocument::wasReset, this, &BackgroundLayout::completeOpened);
    connect(&document, &OpenDocument::selectionChanged, this, &BackgroundLayout::followSelection);
    connect(&document, &OpenDocument::layoutWanted, this,
            [this] { layOut(Direction::Automatic, {}, render::Keeping::Nothing); });
}

/// The view gives the shape, within reason: it may be only a strip for the moment, and the diagram is kept.
render::LayoutAim BackgroundLayout::aimFor(Direction direction, render::Keeping keeping) const {
    const QSizeF view = m_pane ? m_pane() : QSizeF();
    const double shape = view.isEmpty() ? render::usualPane.width() / render::usualPane.height()
                                        : std::clamp(view.width() / view.height(), 0.7, 2.2);
    const double height = std::sqrt(render::usualPane.width() * render::usualPane.height() / shape);
    return {.pane = {height * shape, height}, .direction = direction, .keeping = keeping};
}

void BackgroundLayout::layOut(Direction direction, const QList<StateId>& only, render::Keeping keeping) {
    if (!m_document.mayEditMachine())
        return;
    m_isAsked = true;
    start(
        [=, aim = aimFor(direction, keeping), index = m_document.selection().machine](Document& document,
                                                                                      layout::Graphviz& graphviz) {
            Machine& machine = document.machines[index];

            machine.diagram = only.isEmpty() ? render::layOut(machine, graphviz, aim)
                                             : render::layOutAmong(machine, only, graphviz, aim);
        },
        [this](const Document& arranged) {
            if (arranged == m_document.value())
                emit m_document.messageWanted(
                    tr("No better layout was found. Choose a direction in the Diagram menu to start afresh."));
            m_document.edit(tr("Lay out"), [&](Document& document, Selection&) { document = arranged; });
        });
}

void BackgroundLayout::completeOpened() {
    cancel();
    m_shown = m_document.machine().id;
    m_waitsUntilShown = isLarge(m_document.value());
    complete();
}

void BackgroundLayout::followSelection() {
    const int shown = m_document.machine().id;
    if (std::exchange(m_shown, shown) != shown && m_waitsUntilShown && !(isBusy() && m_isAsked))
        complete();
}

void BackgroundLayout::complete() {
    const auto isDue = [takesAll = !m_waitsUntilShown, shown = m_shown](const Machine& machine) {
        return (takesAll || machine.id == shown) && machine.library.isEmpty() && render::needsLayout(machine);
    };
    if (std::ranges::none_of(m_document.value().machines, isDue))
        return;
    m_isAsked = false;
    start(
        [isDue, aim = aimFor(Direction::Automatic, render::Keeping::Nothing)](Document& document,
                                                                              layout::Graphviz& graphviz) {
            for (Machine& machine : document.machines)
                if (isDue(machine))
                    machine.diagram = render::layOut(machine, graphviz, aim);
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
        const bool isOutdated = ownPartOf(m_document.value()) != ownPartOf(before);
        if (!isOutdated) {
            apply(m_document.withShelf(document));
            emit arranged();
        } else if (m_isAsked || !m_waitsUntilShown) {
            emit m_document.messageWanted(tr("The document changed while it was laid out, so nothing was moved."));
        }
        // The machine that is shown may still be waiting.
        if (m_waitsUntilShown && (m_isAsked || isOutdated))
            complete();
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
