#include "base/tr.h"
#include "design_document/chapters/chapters.h"
#include "design_document/runs/run_json.h"

namespace sandtable::design {
namespace {

Html playerIcon(const QString& name, const QString& path) {
    return element("svg", {{"class", name}, {"viewBox", "0 0 16 16"}, {"aria-hidden", "true"}},
                   voidElement("path", {{"d", path}}));
}

Html playerButton(const QString& anchor, const QString& help, const Html& icon) {
    return element("button", {{"id", anchor}, {"type", "button"}, {"title", help}, {"aria-label", help}}, icon);
}

Html playerChoice(const QString& anchor, const QString& label, const Html& options) {
    return element("label", element("span", label) + element("select", {{"id", anchor}}, options));
}

/// For the script to fill.
Html playerSlot(const char* name, const QString& anchor, const QString& classes = {}) {
    return element(name, {{"id", anchor}, {"class", classes}}, {});
}

Html transport() {
    Html speeds;
    for (const QString& speed : QStringList{"0.25", "0.5", "1", "2", "4", "8", "16"})
        speeds += element("option", {{"value", speed}, {"selected", speed == "1" ? "selected" : ""}}, speed + "×");
    return styled(
        "div", "bar",
        playerButton("previous", Tr::tr("Previous change (Page Up)"), playerIcon({}, "M3 3h2v10H3zM13 3v10L6 8z")) +
            playerButton("play", Tr::tr("Play or pause (Space)"),
                         playerIcon("when-paused", "M4.5 2.5v11l9-5.5z") +
                             playerIcon("when-playing", "M4 3h3v10H4zM9 3h3v10H9z")) +
            playerButton("next", Tr::tr("Next change (Page Down)"), playerIcon({}, "M11 3h2v10h-2zM3 3v10l7-5z")) +
            element("span", {{"id", "clock"}, {"data-text", Tr::tr("%1 of %2 s")}}, {}) +
            playerChoice("speed", Tr::tr("Speed"), speeds));
}

Html whyPanel() {
    const Html heading = element("h3",
                                 {{"id", "why-title"},
                                  {"data-change", Tr::tr("At %1 s, %2 goes from %4 to %3")},
                                  {"data-start", Tr::tr("At %1 s, %2 starts in %3")},
                                  {"data-none", Tr::tr("It has not started yet.")}},
                                 {});
    const auto list = [](const QString& anchor, const QString& title) {
        return element("div", element("h4", title) + playerSlot("ul", anchor));
    };
    return element("div", {{"id", "why"}},
                   heading + styled("div", "why-lists",
                                    list("causes", Tr::tr("Why")) + list("misses", Tr::tr("Why not otherwise")) +
                                        list("deeds", Tr::tr("What it did")) +
                                        list("orders", Tr::tr("The designer's latest orders"))));
}

} // namespace

Chapter playerChapter(const QList<RecordedRun>& runs) {
    if (runs.isEmpty())
        return {};
    Html titles;
    for (const RecordedRun& run : runs)
        titles += element("option", run.title);
    const Html timeline = element("div",
                                  {{"id", "timeline"},
                                   {"role", "slider"},
                                   {"tabindex", "0"},
                                   {"aria-label", Tr::tr("Time")},
                                   {"aria-valuemin", "0"}},
                                  element("canvas", Html()) + playerSlot("div", "playhead"));
    const Html player = element(
        "div", {{"id", "player"}, {"hidden", "hidden"}},
        styled("div", "bar",
               playerChoice("runs", Tr::tr("Run"), titles) + playerChoice("agents", Tr::tr("Follow"), {})) +
            styled("div", "views",
                   element("div", {{"id", "world"}}, playerSlot("figure", "stage") + playerSlot("dl", "values")) +
                       playerSlot("figure", "lit-diagram")) +
            transport() + styled("div", "lanes", playerSlot("div", "lane-names") + timeline) + whyPanel() +
            playerSlot("p", "run-notes", "cut"));
    const Html withoutScript = element(
        "noscript", element("p", fill(Tr::tr("Playing a run needs JavaScript. Without it, each run is told under %1."),
                                      {linkTo("scenarios", Tr::tr("Scenarios"))})));
    return {"watch", Tr::tr("Watch it run"),
            player + withoutScript +
                element("script", {{"id", "recording"}, {"type", "application/json"}}, runsJson(runs))};
}

Html playLink(int run) {
    return element("a", {{"href", "#watch"}, {"data-run", QString::number(run)}, {"hidden", "hidden"}},
                   Tr::tr("Play this run"));
}

} // namespace sandtable::design
