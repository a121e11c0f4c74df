#include "window/arrow_buttons.h"

#include "playback/debug_commands.h"
#include "widgets/look.h"

#include "render/placing/paths.h"
#include <QPainter>
#include <QToolButton>

namespace sandtable::ui {
namespace {

class ArrowButton : public QToolButton {
public:
    explicit ArrowButton(QWidget* parent) : QToolButton(parent) {
        setFocusPolicy(Qt::NoFocus);
        setCursor(Qt::PointingHandCursor);
        setToolTip(ArrowButtons::tr("Make its condition true"));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(theme().canvas, 1.5));
        painter.setBrush(render::mixed(theme().accent, theme().text, underMouse() ? 0.3 : 0));
        painter.drawEllipse(rect().adjusted(1, 1, -1, -1));
        ui::icon("play-fill", &render::Theme::canvas).paint(&painter, rect().adjusted(3, 3, -3, -3));
    }
};

/// Near its tail, where it hides neither the label nor the arrow's handles.
QPointF spotOnArrow(const QPolygonF& pixels, const QRectF& label, int side) {
    constexpr double fromTail = 24;
    const double length = render::lengthOf(pixels);
    const double usual = std::min(0.4 * length, fromTail);
    for (const double gone : {usual, usual / 2, usual + 15, usual + 30, usual + 45})
        if (const QPointF spot = render::pointAlong(pixels, gone);
            gone < length - side && !render::grown(label, side / 2.0 - 2).contains(spot))
            return spot;
    return render::pointAlong(pixels, usual);
}

} // namespace

ArrowButtons::ArrowButtons(OpenDocument& document, Playback& playback, DiagramView& diagram)
    : QObject(&diagram), m_document(document), m_playback(playback), m_diagram(diagram) {
    connect(&playback, &Playback::advanced, this, &ArrowButtons::place);
    connect(&diagram, &ZoomView::viewChanged, this, &ArrowButtons::place);
    document.onChange(Section::CurrentLogic | Section::CurrentDiagram, this, [this] { place(); });
}

QSet<TransitionId> ArrowButtons::offered() const {
    QSet<TransitionId> ids;
    const int agent = m_playback.agentOfMachine();
    if (agent == engine::none || !m_playback.hasBegun() || m_document.scenario().hasMap())
        return ids;
    const engine::Program& program = *m_playback.followedProgram();
    const debug::Origins origins(*m_playback.debuggee(), agent);
    const StateId use = origins.presentUseOf(m_document.machine().id);
    for (const engine::TransitionCode& transition : program.transitions)
        if (const Item item{Part::Transition, transition.id};
            engine::isActive(program, m_playback.simulation()->memoryOf(agent), transition.source) &&
            origins.useOf(item) == use)
            ids << origins.of(item).item.id;
    return ids;
}

QToolButton* ArrowButtons::buttonFor(TransitionId transition) {
    QToolButton*& button = m_buttons[transition];
    if (!button) {
        button = new ArrowButton(&m_diagram);
        connect(button, &QToolButton::clicked, this,
                [=, this] { makeConditionTrue(m_document, m_playback, transition); });
    }
    return button;
}

void ArrowButtons::place() {
    const QSet<TransitionId> wanted = offered();
    const int side = std::clamp(qRound(24 * m_diagram.zoom()), 14, 20);
    QSet<TransitionId> shown;
    for (const render::ArrowShape& arrow : m_diagram.figure().arrows) {
        if (!wanted.contains(arrow.id) || arrow.path.size() < 2 || !m_document.machine().transitions.contains(arrow.id))
            continue;
        QToolButton* button = buttonFor(arrow.id);
        button->setAccessibleName(tr("Take %1").arg(describe(m_document.machine(), {Part::Transition, arrow.id})));
        button->setFixedSize(side, side);
        button->move(
            spotOnArrow(m_diagram.view().map(arrow.path), m_diagram.view().mapRect(arrow.label), side).toPoint() -
            button->rect().center());
        shown << arrow.id;
    }
    for (auto button = m_buttons.begin(); button != m_buttons.end(); ++button)
        (*button)->setVisible(shown.contains(button.key()));
}

} // namespace sandtable::ui
