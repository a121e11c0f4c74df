#include "panels/inspector/forms.h"

#include "debug/curve_readings.h"
#include "edits/curves.h"
#include "playback/playback.h"
#include "widgets/curve_edit.h"
#include "widgets/look.h"
#include "widgets/scale.h"

#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QTableView>
#include <QToolButton>

namespace sandtable::ui {
namespace {

struct CurveText {
    Q_DECLARE_TR_FUNCTIONS(Inspector)
};
using Points = QList<QPointF>;

/// Shows the shape that it gives.
class PresetButton : public QToolButton {
public:
    PresetButton(edits::Preset preset, const QString& title, const QString& help)
        : m_shape(edits::presetPoints(preset, {})) {
        setText(title);
        setAccessibleName(title);
        setToolTip(help);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        setFixedHeight(44);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        if (underMouse() || hasFocus()) {
            painter.setPen(Qt::NoPen);
            painter.setBrush(
                render::mixed(theme().window, isDown() ? theme().accent : theme().text, isDown() ? 0.2 : 0.08));
            painter.drawRoundedRect(rect(), 5, 5);
        }
        painter.setPen(QPen(theme().accent, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        painter.drawPolyline(QTransform(24, 0, 0, -16, width() / 2.0 - 12, 22).map(m_shape));
        painter.setPen(theme().muted);
        painter.setFont(render::fontFor(render::TextStyle::Small));
        painter.drawText(rect().adjusted(0, 0, 0, -3), Qt::AlignHCenter | Qt::AlignBottom, text());
    }

private:
    QPolygonF m_shape;
};

QWidget* presetRow(const Lens<Points>& points) {
    auto* row = new QWidget;
    auto* layout = new QHBoxLayout(row);
    layout->setContentsMargins({});
    layout->setSpacing(2);
    const auto add = [&](edits::Preset preset, const QString& title, const QString& help) {
        auto* button = new PresetButton(preset, title, help);
        QObject::connect(button, &QToolButton::clicked, button, [=] {
            commitTyping();
            points.edit([&](Points& present) { present = edits::presetPoints(preset, present); });
        });
        layout->addWidget(button, 1);
    };
    add(edits::Preset::Linear, CurveText::tr("Linear"), CurveText::tr("Rise evenly over the present ranges"));
    add(edits::Preset::Square, CurveText::tr("Square"), CurveText::tr("Rise slowly at first, and then steeply"));
    add(edits::Preset::S, CurveText::tr("S"), CurveText::tr("Rise most steeply in the middle"));
    add(edits::Preset::Step, CurveText::tr("Step"), CurveText::tr("Jump in the middle"));
    add(edits::Preset::Inverse, CurveText::tr("Inverse"), CurveText::tr("Fall evenly over the present ranges"));
    return row;
}

Column coordinateColumn(const Lens<Points>& points, bool isX) {
    const auto set = [=](int row, const QString& text) {
        const CellFormat<double> format = numberCell({-largestAmount, largestAmount});
        const std::optional<double> number = format.parse(text);
        if (!number)
            return format.expected;
        Points edited = points.get();
        if (!isX) {
            edited[row].setY(*number);
        } else if (const double y = edited.takeAt(row).y(); edits::insertPoint(edited, {*number, y}) < 0) {
            return CurveText::tr("Another point has that x.");
        }
        points.edit([&](Points& present) { present = edited; });
        return QString();
    };
    const auto get = [=](int row) {
        return numberText(isX ? points.get().value(row).x() : points.get().value(row).y());
    };
    return {.heading = isX ? "x" : "y",
            .help = isX ? CurveText::tr("What it is given") : CurveText::tr("What it gives"),
            .get = get,
            .set = set};
}

void addPointSheet(Form& form, const Lens<Points>& points, CurveEdit& chart) {
    Rows rows = rowsOf(points, {}, CurveText::tr("None yet."));
    rows.add = [=](int current) {
        points.edit([&](Points& all) { edits::insertPoint(all, edits::pointAfter(all, current)); });
    };
    rows.addsBelowCurrent = true;
    rows.remove = [=, remove = rows.remove](const QList<int>& removed) {
        remove(removed.first(std::min(removed.size(), points.get().size() - 1)));
    };
    rows.move = {};
    rows.chosen = [&chart](int row) { chart.setCurrent(row); };
    auto* sheet = new Sheet(captionOf(&Curve::points).label,
                            {coordinateColumn(points, true), coordinateColumn(points, false)}, rows);
    QObject::connect(&chart, &CurveEdit::currentChanged, sheet, &Sheet::showRow);
    addSheet(form, sheet);
}

/// Where the curve stands in a program. The curve of a machine that runs inside states is there once for each, with
/// their names before its own.
QSet<int> positionsIn(const engine::Program& program, const Curve& curve, int ownerId) {
    QSet<int> positions;
    for (int index = 0; index < program.curves.size(); ++index) {
        const Curve& other = program.curves[index];
        const int owner = index < program.machine.curves.size() ? program.machine.id : commonId;
        if (owner == ownerId
                ? other.name == curve.name
                : ownerId != commonId && other.name.endsWith('/' + curve.name) && other.points == curve.points)
            positions << index;
    }
    return positions;
}

void showReadings(CurveEdit& chart, QLabel& legend, const Playback& playback, const Curve& curve, int ownerId) {
    constexpr int mostListed = 4;
    const int agent = playback.followed();
    const sim::Debuggee* run = playback.debuggee();
    const engine::Program* program = playback.followedProgram();
    QList<CurveEdit::Dot> dots;
    QStringList lines;
    for (const debug::CurveReading& reading :
         program ? debug::readCurves(*run, agent, positionsIn(*program, curve, ownerId))
                 : QList<debug::CurveReading>()) {
        const QString user = describe(program->machine, reading.user);
        dots << CurveEdit::Dot{reading.at,
                               reading.member.isEmpty() ? user : CurveText::tr("%1 (%2)").arg(user, reading.member)};
        lines << CurveText::tr("%1: %2 gives %3")
                     .arg(dots.last().label, shortNumber(reading.at.x()), shortNumber(reading.at.y()));
    }
    if (lines.size() > mostListed)
        lines = lines.first(mostListed - 1) << CurveText::tr("And %1 more.").arg(lines.size() - mostListed + 1);
    chart.setDots(dots);
    legend.setText(lines.isEmpty() ? CurveText::tr("Once the followed agent's machine calls it, dots show its values.")
                                   : CurveText::tr("Now, for %1:\n%2").arg(run->nameOf(agent), lines.join('\n')));
}

} // namespace

void buildCurveForm(Form& form, OpenDocument& document, const Playback& playback, Item item) {
    const Lens<Curve> curve = ownedLens(document, item, &Machine::curves, &Document::curves);
    const Lens<Points> points = curve / &Curve::points;
    addDeclarationHead(form, document, item, titleOf(item.part), CurveText::tr("Turns one number into another."));
    addOwnerField(form, document, item);

    auto* chart = new CurveEdit([=, &form, &document, merging = -1](const Points& moved, bool continues) mutable {
        merging = continues ? merging : document.newMerging();
        const auto change = [&](Document& value, Selection&) {
            points.applyTo(value, [&](Points& all) { all = moved; });
        };
        document.edit(CurveText::tr("Shape a curve"), change, merging);
        if (points.get() != moved)
            form.refresh();
    });
    form.add({{},
              CurveText::tr("Drag a point; Shift is finer. A double-click adds or removes one.\n"
                            "Left and Right choose a point, Ctrl+arrow keys move it, Insert adds one.")},
             chart, [=] { chart->setPoints(points.get()); });
    form.add({}, presetRow(points));

    QLabel* legend = hintLabel();
    legend->setAccessibleName(CurveText::tr("Present values"));
    const bool isCommon = edits::ownedItem(document.value(), document.selection().machine, item).owner == commonId;
    const auto read = [=, &playback, ownerId = isCommon ? commonId : document.machine().id] {
        showReadings(*chart, *legend, playback, curve.get(), ownerId);
    };
    form.add({}, legend, read);
    QObject::connect(&playback, &Playback::advanced, chart, [=] {
        if (chart->isVisible())
            read();
    });
    addPointSheet(form, points, *chart);
    addNote(form, curve);
}

} // namespace sandtable::ui
