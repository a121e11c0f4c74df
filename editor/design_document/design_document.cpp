#include "design_document/design_document.h"

#include "base/cancelling.h"
#include "base/lists.h"
#include "base/tr.h"
#include "codegen/runtime_file.h"
#include "design_document/chapters/chapters.h"
#include "design_document/figures.h"

#include <QCryptographicHash>

namespace sandtable::design {
namespace {

QString pageFiles(const QStringList& names) {
    QString all = "\n";
    for (const QString& name : names)
        all += codegen::runtimeFile("html/" + name);
    return all;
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

Html pageSummary(const Document& document, const trials::TestReport& tests, const Findings& findings) {
    const auto figure = [](const QString& anchor, const QString& label, const Html& value, const char* verdict = "") {
        return element("a", {{"href", '#' + anchor}, {"class", verdict}}, element("strong", value) + label);
    };
    int states = 0;
    for (const Machine& machine : document.machines)
        states += countOf(statesInside(machine));
    QList<Html> figures{figure(Page::anchorOf(0), Tr::tr("Machines"), countOf(document.machines)),
                        figure(Page::anchorOf(0), Tr::tr("States"), states)};
    const auto passed = static_cast<int>(
        std::ranges::count_if(tests.results, [](const auto& result) { return result.passed() && result.runs > 0; }));
    if (const int count = countOf(tests.results); count > 0)
        figures << figure("tests", Tr::tr("Tests that pass"), fill(Tr::tr("%1 of %2"), {passed, count}),
                          tests.failed() > 0 ? "bad"
                          : passed < count   ? "poor"
                                             : "good");
    figures << figure("problems", Tr::tr("Problems"), countOf(findings.problems),
                      hasErrors(findings.problems) ? "bad"
                      : findings.problems.empty()  ? "good"
                                                   : "poor");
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
    const Findings findings = checkThoroughly(document, {.cancelled = request.cancelled});
    const trials::TestReport tests = runTestsInTime(page);
    const QList<RecordedRun> runs = recordRuns(page, tests);

    QList<Chapter> chapters{playerChapter(runs)};
    for (int machine = 0; machine < document.machines.size(); ++machine) {
        stopIfCancelled();
        chapters << machineChapter(page, machine);
    }
    chapters << commonChapter(page) << supplyChapter(page) << scenarioChapter(page, runs) << kindChapter(page)
             << testChapter(page, tests, runs) << sweepChapter(page) << problemChapter(page, findings);
    chapters << omissionChapter(page);

    const QString title = document.machines.value(0).name;
    const Html header = element("header", styled("div", {},
                                                 styled("p", "kicker", Tr::tr("Behaviour design document")) +
                                                     element("h1", title)) +
                                              pageSummary(document, tests, findings));
    const QString style = pageFiles({"page.css", "player.css"}) + page.palette.css();
    const QString script =
        pageFiles({"zoom.js", "run.js", "stage.js", "timeline.js", "lit_diagram.js", "player.js", "page.js"});
    const Html body = element("body", pageBody(header, chapters) + zoomTools() +
                                          element("script", {{"type", "module"}}, Html::trusted(script)));
    const Html html = element("html", {{"lang", "en"}}, pageHead(title, style, script) + body);
    return {"<!DOCTYPE html>\n" + html.markup().toUtf8() + '\n', page.notices()};
}

} // namespace sandtable::design
