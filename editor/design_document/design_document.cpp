#include "design_document/design_document.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/runtime_file.h"
#include "design_document/chapters/chapters.h"
#include "design_document/figures.h"

#include <QCryptographicHash>
#include <QRegularExpression>

namespace sandtable::design {
namespace {

/// Modules are joined into one, so each must come after those that it imports from.
QString pageFiles(const QStringList& names) {
    static const QRegularExpression imports("^import .*\n", QRegularExpression::MultilineOption);
    QString all = "\n";
    for (const QString& name : names)
        all += codegen::runtimeFile("html/" + name).remove(imports);
    return all;
}

/// "Monster and Player"
QString pageTitle(const Page& page) {
    constexpr int mostNamed = 3;
    QStringList names;
    for (const int position : page.subject.machines)
        if (const Machine& machine = page.document.machines[position];
            names.isEmpty() || (page.request.machine == noId && machine.library.isEmpty()))
            names << machine.name;
    if (names.size() > mostNamed)
        return Tr::tr("%1 and %2 more machines").arg(names.first(), QString::number(names.size() - 1));
    const QString last = names.isEmpty() ? Tr::tr("A document without machines") : names.takeLast();
    return names.isEmpty() ? last : Tr::tr("%1 and %2").arg(names.join(", "), last);
}

/// The browser runs no script but this one, and fetches nothing.
Html pageHead(const QString& title, const QString& style, const QString& script) {
    const auto hashOf = [](const QString& text) {
        return QString::fromLatin1(QCryptographicHash::hash(text.toUtf8(), QCryptographicHash::Sha256).toBase64());
    };
    const QString policy = QString("default-src 'none'; img-src data:; style-src 'sha256-%1'; script-src 'sha256-%2'; "
                                   "base-uri 'none'; form-action 'none'")
                               .arg(hashOf(style), hashOf(script));
    return element("head",
                   voidElement("meta", {{"charset", "utf-8"}}) +
                       voidElement("meta", {{"http-equiv", "Content-Security-Policy"}, {"content", policy}}) +
                       voidElement("meta", {{"name", "viewport"}, {"content", "width=device-width, initial-scale=1"}}) +
                       element("title", Tr::tr("%1: design document").arg(title)) +
                       element("style", Html::trusted(style)));
}

Html pageSummary(const Page& page, const trials::TestReport& tests, const Findings& findings) {
    const auto figure = [](const QString& anchor, const QString& label, const Html& value, const char* verdict = "") {
        return element("a", {{"href", '#' + anchor}, {"class", verdict}}, element("strong", value) + label);
    };
    int states = 0;
    const QList<int>& machines = page.subject.machines;
    for (const int machine : machines)
        states += countOf(statesInside(page.document.machines[machine]));
    QList<Html> figures;
    if (!machines.isEmpty())
        figures << figure(Page::anchorOf(machines.first()),
                          machines.size() == 1 ? Tr::tr("Machine") : Tr::tr("Machines"), countOf(machines))
                << figure(Page::anchorOf(machines.first()), states == 1 ? Tr::tr("State") : Tr::tr("States"), states);
    const auto passed = static_cast<int>(
        std::ranges::count_if(tests.results, [](const auto& result) { return result.passed() && result.runs > 0; }));
    if (const int count = countOf(tests.results); count > 0)
        figures << figure("tests", Tr::tr("Tests that pass"), fill(Tr::tr("%1 of %2"), {passed, count}),
                          tests.failed() > 0 ? "bad"
                          : passed < count   ? "poor"
                                             : "good");
    figures << figure("problems", findings.problems.size() == 1 ? Tr::tr("Problem") : Tr::tr("Problems"),
                      countOf(findings.problems),
                      hasErrors(findings.problems) ? "bad"
                      : findings.problems.empty()  ? "good"
                                                   : "poor");
    if (!page.notices().isEmpty())
        figures << figure("left-out", Tr::tr("Left out"), countOf(page.notices()));
    return listOf("ul", figures, "summary");
}

Chapter omissionChapter(const Page& page) {
    QList<Html> items;
    for (const QString& notice : page.notices())
        items << notice;
    return {"left-out", Tr::tr("What is left out"), listOf("ul", items)};
}

Html pageBody(const Html& header, const QList<Chapter>& chapters) {
    QList<Html> contents;
    Html sections;
    for (const Chapter& chapter : chapters) {
        if (chapter.body.isEmpty())
            continue;
        contents << linkTo(chapter.anchor, chapter.title) + listOf("ul", chapter.entries);
        sections += element("section", {{"id", chapter.anchor}},
                            element("header", styled("p", "kicker", chapter.kicker) + element("h2", chapter.title)) +
                                chapter.body);
    }
    return header +
           element("nav", {{"aria-label", Tr::tr("Contents")}},
                   styled("p", "kicker", Tr::tr("Contents")) + listOf("ol", contents)) +
           element("main", sections + element("footer", Tr::tr("Made with Sandtable. This file needs no network.")));
}

} // namespace

Exported designDocument(const Document& document, const Request& request) {
    Page page(document, request);
    const Findings findings = checkInTime(page, document);
    const trials::TestReport tests = runTestsInTime(page);
    const QList<RecordedRun> runs = recordRuns(page, tests);

    QList<Chapter> chapters{playerChapter(runs)};
    for (const TimeLimit forLayout = page.startTimeLimit(); const int machine : page.subject.machines) {
        stopIfCancelled();
        chapters << machineChapter(page, machine, forLayout);
    }
    chapters << commonChapter(page) << supplyChapter(page) << scenarioChapter(page, runs) << kindChapter(page)
             << libraryChapter(page) << testChapter(page, tests, runs) << sweepChapter(page)
             << problemChapter(page, findings);
    chapters << omissionChapter(page);

    const QString title = pageTitle(page);
    const Html header = element(
        "header", styled("div", {}, styled("p", "kicker", Tr::tr("Behaviour design document")) + element("h1", title)) +
                      pageSummary(page, tests, findings));
    const QString style = pageFiles({"page.css", "player.css"}) + page.palette.css();
    const QString script = pageFiles({"dom.js", "zoom.js", "run.js", "map_stage.js", "plot_stage.js", "timeline.js",
                                      "lit_diagram.js", "why_panel.js", "player.js", "page.js"});
    const Html body = element("body", pageBody(header, chapters) + zoomTools() +
                                          element("script", {{"type", "module"}}, Html::trusted(script)));
    const Html html = element("html", {{"lang", "en"}}, pageHead(title, style, script) + body);
    return {"<!DOCTYPE html>\n" + html.markup().toUtf8() + '\n', page.notices()};
}

} // namespace sandtable::design
