#include "panels/compare/conflict_side.h"

#include "base/lists.h"
#include "edits/owners.h"
#include "panels/compare/change_rows.h"
#include "panels/compare/stressed_words.h"
#include "panels/live_panel.h"
#include "widgets/curve_edit.h"
#include "widgets/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QTextEdit>

namespace sandtable::ui {
namespace {

constexpr int longestAnswer = 20'000;
constexpr int answerMargin = 8;

const Scenario* mappedScenarioOf(const Answer& answer) {
    const int scenario = answer.place.scenario;
    return scenario >= 0 && answer.document.scenarios[scenario].hasMap() ? &answer.document.scenarios[scenario]
                                                                         : nullptr;
}

bool isAboutCurve(const Answer& answer) {
    return answer.place.item && answer.place.item->part == Part::Curve;
}

/// Runs of cells in world units, or if there are very many, the box around them all.
QList<QRectF> cellsThatDiffer(const Map& map, const Map& other) {
    constexpr int mostRuns = 400;
    QList<QRectF> runs;
    QRectF all;
    for (int y = 0; y < std::min(map.height(), other.height()) && map.width() == other.width(); ++y) {
        const QString& row = map.rows[y];
        for (int x = row == other.rows[y] ? map.width() : 0; x < map.width(); ++x) {
            const int start = x;
            while (x < map.width() && row[x] != other.rows[y][x])
                ++x;
            const QRectF run(QPointF(start, y) * map.scale, QSizeF(x - start, 1) * map.scale);
            all |= x > start ? run : QRectF();
            if (x > start && runs.size() <= mostRuns)
                runs << run;
        }
    }
    return runs.size() > mostRuns ? QList{all} : runs;
}

std::optional<QRectF> areaOfPiece(const Answer& answer) {
    const Scenario* scenario = mappedScenarioOf(answer);
    const int index = scenario ? indexWithId(scenario->pieces, answer.place.piece) : -1;
    if (index < 0)
        return std::nullopt;
    const Piece& piece = scenario->pieces[index];
    const double reach = std::max(1.2 * scenario->map.scale, piece.type == PieceType::Zone ? piece.radius : 0);
    return QPolygonF(piece.allPoints()).boundingRect().adjusted(-reach, -reach, reach, reach);
}

/// A piece that this side lacks is marked where the other has it.
QList<QRectF> contestedAreas(const Answer& answer, const Answer& other) {
    for (const Answer* side : {&answer, &other})
        if (const std::optional<QRectF> area = areaOfPiece(*side))
            return {*area};
    return mappedScenarioOf(other) ? cellsThatDiffer(mappedScenarioOf(answer)->map, mappedScenarioOf(other)->map)
                                   : QList<QRectF>();
}

} // namespace

ConflictSide::ConflictSide(const QString& name, QAction* choose)
    : m_remark(hintLabel()), m_text(new QTextEdit), m_picture(new StillPicture),
      m_curve(new CurveEdit([](const QList<QPointF>&, bool) {})) {
    setProperty("role", "card");
    auto* heading = new QLabel(name);
    heading->setProperty("role", "title");
    heading->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);
    m_remark->setWordWrap(false);
    m_remark->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_text->setAccessibleName(name);
    m_text->setReadOnly(true);
    m_text->setFrameShape(QFrame::NoFrame);
    m_text->setFocusPolicy(Qt::ClickFocus);
    m_text->document()->setDocumentMargin(answerMargin);
    m_picture->setAccessibleName(tr("%1, drawn").arg(name));
    m_picture->setMinimumSize(120, 80);
    m_curve->setAttribute(Qt::WA_TransparentForMouseEvents);
    m_curve->setFocusPolicy(Qt::NoFocus);
    m_curve->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(1, 2, 1, 4);
    layout->setSpacing(1);
    layout->addWidget(rowOf({heading, m_remark, buttonFor(choose)}));
    for (QWidget* widget : std::initializer_list<QWidget*>{m_text, m_picture, m_curve})
        layout->addWidget(widget, 1);
}

void ConflictSide::display(const Answer& answer, const Answer& other, const QString& remark) {
    m_remark->setText(remark);
    m_texts = {answer.text.left(longestAnswer), other.text.left(longestAnswer)};
    showWords(m_texts[0], m_texts[1]);
    showPlace(answer, other);
    fitText();
}

void ConflictSide::showWords(const QString& text, const QString& other) {
    m_text->clear();
    QTextCursor cursor(m_text->document());
    QTextCharFormat absent;
    absent.setForeground(theme().muted);
    absent.setFontItalic(true);
    if (text.isEmpty())
        cursor.insertText(tr("Not there"), absent);
    QTextCharFormat stressed;
    stressed.setFontWeight(QFont::Bold);
    stressed.setBackground(render::mixed(theme().canvas, theme().live, 0.3));
    for (const Stretch& stretch : stressedAgainst(text, other.isEmpty() ? text : other))
        cursor.insertText(stretch.text, stretch.differs ? stressed : QTextCharFormat());
    m_text->moveCursor(QTextCursor::Start);
}

void ConflictSide::showPlace(const Answer& answer, const Answer& other) {
    const diff::Place& place = answer.place;
    const auto hasPicture = [](const Answer& side) { return side.place.machine >= 0 || mappedScenarioOf(side); };
    const bool isCurve = isAboutCurve(answer) || isAboutCurve(other);
    m_curve->setVisible(isAboutCurve(answer));
    m_picture->setVisible(isCurve ? !isAboutCurve(answer) : hasPicture(answer) || hasPicture(other));
    if (isAboutCurve(answer))
        m_curve->setPoints(edits::machineOfOwner(answer.document, place.machine).curves.value(place.item->id).points);
    if (isCurve || !hasPicture(answer)) {
        m_picture->showText({});
    } else if (mappedScenarioOf(answer)) {
        Document world = answer.document;
        world.machines.clear();
        m_picture->showPart(world, place.scenario, {.areas = contestedAreas(answer, other)});
    } else {
        m_picture->showPart(answer.document, place.machine,
                            {answer.marks.value(answer.document.machines[place.machine].id), answer.change});
    }
}

/// Above a picture it is as high as the longer of the two texts, within reason.
void ConflictSide::fitText() {
    constexpr int mostLines = 6;
    if (m_picture->isHidden() && m_curve->isHidden()) {
        m_text->setMaximumHeight(QWIDGETSIZE_MAX);
        return;
    }
    QFont bold = font();
    bold.setBold(true);
    const QFontMetrics metrics(bold);
    const QRect room(0, 0, width() - 2 * answerMargin - 4, 0);
    int needed = metrics.lineSpacing();
    for (const QString& text : std::as_const(m_texts))
        needed = std::max(needed, metrics.boundingRect(room, Qt::TextWordWrap, text.left(1000)).height());
    m_text->setFixedHeight(std::min(needed, mostLines * metrics.lineSpacing()) + 2 * answerMargin + 4);
}

void ConflictSide::resizeEvent(QResizeEvent* /*event*/) {
    fitText();
}

} // namespace sandtable::ui
