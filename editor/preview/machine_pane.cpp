#include "preview/machine_pane.h"

#include "preview/live_controls.h"
#include "preview/live_widgets.h"
#include "preview/transcript_list.h"
#include "render/position_plot.h"
#include "widgets/look.h"
#include "widgets/typing.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QScrollArea>
#include <QToolButton>

namespace sandtable::ui {
namespace {

class PositionPlot : public QWidget {
public:
    PositionPlot(const Playback& playback, const debug::Trail& trail) : m_playback(playback), m_trail(trail) {
        setAccessibleName(MachinePane::tr("Positions"));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        if (const sim::Simulation* run = m_playback.simulation(); run && run->programOf(m_playback.followed()))
            render::paintPositions(painter, rect(), *run->programOf(m_playback.followed()), m_trail, theme());
        painter.fillRect(0, height() - 1, width(), 1, theme().border);
    }

private:
    const Playback& m_playback;
    const debug::Trail& m_trail;
};

} // namespace

MachinePane::MachinePane(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_keys(new BoundKeys(document, playback, this)),
      m_states(new StateChips), m_play(iconButton("play-fill", tr("Start"), [this] { m_playback.play(); })),
      m_plot(new PositionPlot(playback, m_trail)), m_transcript(new TranscriptList(playback)), m_area(new QScrollArea),
      m_below(new QVBoxLayout), m_status(hintLabel()) {
    setAccessibleName(tr("Preview"));
    setFocusPolicy(Qt::StrongFocus);
    keepOutOfDrafts(*this);
    m_keys->listenTo(*this);
    m_play->setIcon(icon("play-fill", &render::Theme::accent));
    m_play->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    m_play->setToolTip(tr("Let the machine run"));
    m_area->setWidgetResizable(true);
    m_area->setFrameShape(QFrame::NoFrame);
    m_area->setFocusPolicy(Qt::NoFocus);
    m_area->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_transcript->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_status->setAccessibleName(tr("Preview status"));
    m_status->setWordWrap(false);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_status->setContentsMargins(10, 3, 4, 3);

    auto* header = new QHBoxLayout;
    header->setContentsMargins(10, 0, 4, 0);
    header->addWidget(m_states, 1);
    header->addWidget(m_play);
    m_below->addWidget(m_transcript, 1);
    m_below->addWidget(m_area, 1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(2, 2, 2, 2);
    layout->setSpacing(1);
    layout->addLayout(header);
    layout->addWidget(m_plot, 100);
    layout->addLayout(m_below, 1);
    layout->addWidget(m_status);
    followRun();
}

void MachinePane::followRun() {
    connect(&m_playback, &Playback::advanced, this, &MachinePane::refresh);
    connect(&m_playback, &Playback::jumped, this, [this] { m_trail.clear(); });
    connect(&m_playback, &Playback::ticked, this, [this] {
        if (isVisible())
            m_trail.follow(*m_playback.recording(), m_playback.followed());
    });
    connect(&m_playback, &Playback::playingChanged, this, [this] {
        if (m_playback.isPlaying() && isVisible() && !isAncestorOf(window()->focusWidget()) && !m_keys->all().isEmpty())
            setFocus();
    });
    connect(m_keys, &BoundKeys::heldChanged, this, &MachinePane::refresh);
    // Also from a map, while this is hidden.
    connect(m_keys, &BoundKeys::eventWanted, this, [this](const QString& event) {
        renewControls();
        if (m_controls)
            m_controls->send(event);
    });
}

const engine::Program* MachinePane::program() const {
    return m_playback.simulation() ? m_playback.simulation()->programOf(m_playback.followed()) : nullptr;
}

void MachinePane::refresh() {
    // The pane is still showing for a moment after a scenario with a map has been chosen.
    if (!isVisible() || m_document.scenario().hasMap()) {
        m_trail.clear();
        return;
    }
    if (m_playback.recording())
        m_trail.follow(*m_playback.recording(), m_playback.followed());
    renewControls();
    if (m_controls)
        m_controls->refresh();
    m_plot->setVisible(program() && render::hasPositions(*program()));
    m_plot->update();
    m_play->setVisible(program() && !m_playback.isPlaying());
    m_play->setText(m_playback.hasBegun() ? tr("Go on") : tr("Start"));
    fitControls();
    m_transcript->refresh(nextStep());
    showStates();
    showStatus();
}

void MachinePane::renewControls() {
    if (m_controls && m_controls->isOutdated()) {
        // One of its buttons may be in the middle of a click.
        m_area->takeWidget()->deleteLater();
        m_controls = nullptr;
    }
    if (!m_controls && program())
        m_area->setWidget(m_controls = new LiveControls(m_document, m_playback, *m_keys, m_trail));
}

/// Under the transcript, the controls get the height that they need, up to half of the pane.
void MachinePane::fitControls() {
    constexpr int sideBySideWidth = 680;
    const bool isWide = width() >= sideBySideWidth;
    const int needed = m_controls ? m_controls->sizeHint().height() : 0;
    m_below->setDirection(isWide ? QBoxLayout::LeftToRight : QBoxLayout::TopToBottom);
    m_area->setMaximumHeight(isWide ? QWIDGETSIZE_MAX : std::min(needed, height() / 2));
    m_below->setStretchFactor(m_area, isWide ? 1 : 100);
    m_plot->setMaximumHeight(std::max(60, std::min(height() * (isWide ? 50 : 30) / 100, width() / 2)));
}

void MachinePane::showStates() {
    QList<StateChips::Chip> chips;
    if (const engine::Program* machine = program())
        engine::forEachActive(*machine, m_playback.simulation()->memoryOf(m_playback.followed()), [&](int state) {
            chips << StateChips::Chip{machine->nameOf(state),
                                      render::stateColor(machine->machine, machine->states[state].id),
                                      machine->isLeaf(state)};
        });
    m_states->setChips(m_playback.hasBegun() ? chips : QList<StateChips::Chip>(),
                       program() ? tr("Not started") : QString());
}

QString MachinePane::nextStep() const {
    if (m_document.machine().states[rootState].children.isEmpty())
        return tr(
            "Double-click the diagram to add a state.\n\nThe events that its arrows wait for become buttons here, "
            "its inputs become switches, and its actions are listed as they happen.");
    if (m_playback.waitsToBeAsked())
        return Playback::howToPrepare();
    if (!m_playback.simulation())
        return m_playback.errors().empty() ? tr("The run is not ready yet.")
                                           : tr("The machine cannot run yet. Problems lists what is missing.");
    if (!program())
        return tr("No agent runs a machine here. Select the scenario, and add one in the inspector.");
    return tr("Press Start. Events, changes of state and actions are listed here as they happen.");
}

void MachinePane::showStatus() {
    const bool hasKeys = !m_keys->all().isEmpty();
    QString status;
    if (program() && engine::hasEnded(*program(), m_playback.simulation()->memoryOf(m_playback.followed())))
        status = tr("The machine has ended. Click a line to go back, or restart.");
    else if (hasKeys && !hasFocus())
        status = tr("Click here to play with the keys.");
    else if (hasKeys)
        status = m_playback.isPlaying() ? tr("The keys go to the machine. F5 pauses.")
                                        : tr("Press one of its keys to play from here.");
    else if (program() && m_playback.hasBegun())
        status = m_playback.isPlaying() ? tr("Use the controls, or click the button on an arrow.")
                                        : tr("Paused. An event or an arrow's button goes on by one think.");
    m_status->setText(status);
}

void MachinePane::paintEvent(QPaintEvent* /*event*/) {
    if (!hasFocus() || m_keys->all().isEmpty())
        return;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(theme().accent, 2));
    painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 4, 4);
}

void MachinePane::showEvent(QShowEvent* /*event*/) {
    refresh();
}

void MachinePane::resizeEvent(QResizeEvent* /*event*/) {
    fitControls();
}

void MachinePane::focusInEvent(QFocusEvent* event) {
    QWidget::focusInEvent(event);
    showStatus();
}

void MachinePane::focusOutEvent(QFocusEvent* event) {
    QWidget::focusOutEvent(event);
    showStatus();
}

} // namespace sandtable::ui
