// The longest for which the real window does not answer.

#include "bench/window.h"

#include "base/files.h"
#include "diagram/diagram_view.h"
#include "formats/sandtable/document_file.h"
#include "support/shapes.h"

#include <QClipboard>
#include <QDeadlineTimer>
#include <QGuiApplication>
#include <QTemporaryDir>

namespace sandtable::bench {
namespace {

double opening(const Document& document) {
    const QTemporaryDir folder;
    const QString path = folder.filePath("large.sandtable");
    writeFile(path, writeDocument(document));
    const auto window = windowOn(blankDocument());
    const double stall = longestStall([&] { window->files().open(path); }, [&] { return !window->isBusy(); });
    require(window->files().path() == path && window->playback().run(), "it is open, and ready to run");
    return stall;
}

double pasting(const Machine& piece, const Document& into) {
    const auto window = windowOn(into);
    const qsizetype before = statesInside(window->document().machine()).size();
    QGuiApplication::clipboard()->setText(QString::fromUtf8(writeDocument({{piece}})));
    const double stall =
        longestStall([&] { window->findChild<ui::DiagramView*>()->paste(); }, [&] { return !window->isBusy(); });
    require(statesInside(window->document().machine()).size() == before + 1000, "it is pasted");
    return stall;
}

/// For some seconds, and then it pauses and goes back.
double playing(const Document& document) {
    const auto window = windowOn(document);
    ui::Playback& playback = window->playback();
    const QDeadlineTimer end(5000);
    const auto rests = [&] { return !window->isBusy(); };
    const double playing =
        longestStall([&] { playback.play(); }, [&] { return end.hasExpired() && playback.hasBegun(); });
    require(playback.isPlaying(), "it plays");
    const QDeadlineTimer explained(5000);
    const double pausing = longestStall([&] { playback.pause(); }, [&] { return rests() || explained.hasExpired(); });
    const double seeking = longestStall([&] { playback.seek(0); }, rests);
    require(!playback.hasBegun(), "it goes back");
    return std::max({playing, pausing, seeking});
}

void addStall(const QString& what, const std::function<double()>& measure) {
    figure("stall: " + what, measure);
    bench::target("stall: " + what, {}, 0.1);
}

} // namespace

void addStalls() {
    addStall("opening 20,000 states", [] { return opening({{gridChart(20'000)}}); });
    addStall("opening 20,000 states side by side, not laid out", [] { return opening({{chart(20'000, 20'000, 0)}}); });
    addStall("opening a map of 4,096²", [] { return opening(test::shapes::detour(4096, 10)); });
    addStall("pasting 1,000 states", [] { return pasting(chart(1000, 1000, 0), blankDocument()); });
    addStall("pasting 1,000 states among 19,000", [] { return pasting(gridChart(1000), {{gridChart(19'000)}}); });
    addStall("playing long searches on 4,096²", [] { return playing(test::shapes::errands(4096, 10)); });
    addStall("playing 20,000 states", [] { return playing({{gridChart(20'000)}}); });
    addStall("playing the crowd example", [] { return playing(readDocument(readFile(":/examples/crowd.sandtable"))); });
    addStall("playing 200,000 units", [] { return playing(test::shapes::crowd(200'000)); });
}

} // namespace sandtable::bench
