#include "base/limits.h"
#include "edits/paste.h"
#include "edits/size_limits.h"
#include "edits/structure.h"
#include "edits/terrain.h"
#include "support/test.h"

using namespace sandtable;

class SizeLimitsTest : public QObject {
    Q_OBJECT

    /// Growing to the limit is fine, one more is refused, and so is nothing that makes matters no worse.
    static void verifyLimit(int limit, const std::function<void(Document&, int size)>& growTo) {
        const Document blank = blankDocument();
        Document full = blank;
        growTo(full, limit);
        Document past = blank;
        growTo(past, limit + 1);
        QCOMPARE(edits::whyTooLarge(blank, full), "");
        const QString why = edits::whyTooLarge(full, past);
        QVERIFY2(why.contains(QString("limit of %1").arg(limit)), qPrintable(why));
        Document same = past;
        same.machines[0].note = same.scenarios[0].note = "Still too large";
        QCOMPARE(edits::whyTooLarge(past, same), "");
    }

private slots:
    void states() {
        verifyLimit(limits::states, [](Document& document, int size) {
            for (int count = 1; count < size; ++count)
                addState(document.machines[0], rootState, QString::number(count));
            edits::group(document.machines[0], {1}, "Group");
        });
    }

    void levels() {
        verifyLimit(limits::stateLevels, [](Document& document, int size) {
            Machine& machine = document.machines[0];
            for (StateId parent = rootState; parent < size - 1;)
                parent = addState(machine, parent, QString::number(parent));
            edits::paste(document, 0, {.machines = {edits::extract(machine, {size - 1})}}, size - 1);
        });
    }

    void functionsAndCurves() {
        verifyLimit(limits::functions, [](Document& document, int size) { document.functions.resize(size); });
        verifyLimit(limits::functions, [](Document& document, int size) { document.machines[0].curves.resize(size); });
        verifyLimit(limits::curvePoints,
                    [](Document& document, int size) { document.curves << Curve{"C", QList<QPointF>(size)}; });
        verifyLimit(limits::arguments, [](Document& document, int size) {
            document.machines[0].functions << FunctionDefinition{"F", QList<Declaration>(size)};
        });
    }

    void values() {
        verifyLimit(limits::arguments, [](Document& document, int size) {
            document.machines[0].actions << Action{"Go", QList<Declaration>(size)};
        });
        verifyLimit(limits::arguments, [](Document& document, int size) {
            document.machines[0].events << Event{"go", QList<Declaration>(size)};
        });
    }

    void units() {
        verifyLimit(limits::units,
                    [](Document& document, int size) { document.scenarios[0].pieces[0].count = size - 1; });
        verifyLimit(limits::units, [](Document& document, int size) {
            document.scenarios[0].pieces = {{.type = PieceType::Army, .troops = QStringList(size, "Hero")}};
        });
    }

    void terrains() {
        verifyLimit(limits::terrains, [](Document& document, int size) {
            while (document.scenarios[0].map.terrain.size() < size)
                edits::addTerrain(document.scenarios[0].map, QString::number(document.scenarios[0].map.terrain.size()));
        });
    }

    void coordinates() {
        verifyLimit(1'000'000'000,
                    [](Document& document, int size) { document.scenarios[0].pieces[2].points[0].ry() = -size; });
        QVERIFY(!std::holds_alternative<QPointF>(parseLiteral("1000000001, 0", expr::Base::Position).value()));
    }
};

SANDTABLE_TEST(SizeLimitsTest)
#include "size_limits_test.moc"
