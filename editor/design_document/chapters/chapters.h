#pragma once

#include "analysis/proofs.h"
#include "design_document/page.h"
#include "design_document/runs/recorded_run.h"
#include "trials/testing.h"

namespace sandtable::design {

// machine_chapters.cpp
Chapter machineChapter(Page& page, int machine, const TimeLimit& forLayout);
/// The document's functions and curves; on a page about one machine, those that it uses.
Chapter commonChapter(const Page& page);
QString typeText(const Declaration& declaration);
/// "Hit(damage: number)"
Html signatureCode(const QString& name, const QList<Declaration>& parameters);

// supply_chapter.cpp
Chapter supplyChapter(const Page& page);

// world_chapters.cpp
Chapter scenarioChapter(Page& page, const QList<RecordedRun>& runs);
/// With the skills and the items.
Chapter kindChapter(const Page& page);

// trial_chapters.cpp
/// By test. One that there was no time for has no runs and no error.
trials::TestReport runTestsInTime(Page& page);
Chapter testChapter(const Page& page, const trials::TestReport& report, const QList<RecordedRun>& runs);
/// It runs them.
Chapter sweepChapter(Page& page);

// library_chapter.cpp
Chapter libraryChapter(const Page& page);

// problem_chapter.cpp
/// `whole` is the document as it was given, without a scenario that was made for the page.
Findings checkInTime(const Page& page, const Document& whole);
Chapter problemChapter(Page& page, const Findings& findings);

// player_chapter.cpp
/// The player's controls, and the runs for its script.
Chapter playerChapter(const QList<RecordedRun>& runs);
/// A link that plays the run at this position, if there is a script to do it.
Html playLink(int run);

} // namespace sandtable::design
