#include "render/map_search.h"
#include "sim/simulation.h"
#include "support/shapes.h"
#include "support/test.h"

#include <QPainter>

using namespace sandtable;

class PathSearchTest : public QObject {
    Q_OBJECT

    static constexpr int side = 100;
    static constexpr int zoom = 6;

    /// The share of the picture that the first unit's search marks.
    static double shareMarked(const Document& document) {
        sim::Simulation simulation(sim::makeSetup(document, document.scenarios[0]).setup, 1);
        simulation.step();
        QImage image(side * zoom, side * zoom, QImage::Format_Alpha8);
        image.fill(0);
        QPainter painter(&image);
        render::PathSearch(simulation.world().setup, simulation.world().units[0])
            .paint(painter, render::Theme::light(), QTransform::fromScale(zoom, zoom), image.size());
        const std::span pixels(image.constBits(), image.sizeInBytes());
        return 1 - std::ranges::count(pixels, 0) / static_cast<double>(pixels.size());
    }

private slots:
    void jumpsAreLines() {
        const double share = shareMarked(test::shapes::detour(side, 1));
        QVERIFY(share > 0.005 && share < 0.05);
    }

    void aSearchOverCostsIsAnArea() {
        const double share = shareMarked(test::shapes::errands(side, 1));
        QVERIFY(share > 0.2 && share < 0.99);
    }
};

SANDTABLE_TEST(PathSearchTest)
#include "path_search_test.moc"
