#pragma once

#include "formats/converted.h"
#include "model/document.h"

#include <atomic>

/// A document as one page of HTML, to be read and played in a browser.
namespace sandtable::design {

struct Request {
    int machine = noId; ///< The position of the one that the page is about, or `noId` for all of them.
    int scenario = 0;   ///< That of the scenario which plays first.
    QString folder;     ///< The document's, for the logs of its tests.
    const std::atomic<bool>* cancelled = nullptr;
    /// For each of the checks, the tests, the runs, the layouts and the sweeps. See TimeLimit.
    int timeLimitMs = 20'000;
};

/// Blocks, for seconds if there is much to simulate. The notices say what was cut short.
Exported designDocument(const Document& document, const Request& request = {});

} // namespace sandtable::design
