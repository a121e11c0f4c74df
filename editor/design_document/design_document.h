#pragma once

#include "formats/converted.h"

#include <atomic>

/// The whole document as one page of HTML, to be read and played in a browser.
namespace sandtable::design {

struct Request {
    int machine = 0;  ///< The position of the one whose agent is followed first,
    int scenario = 0; ///< and of the scenario that plays first.
    QString folder;   ///< The document's, for the logs of its tests.
    const std::atomic<bool>* cancelled = nullptr;
};

/// Blocks, for seconds if there is much to simulate. The notices say what was cut short.
Exported designDocument(const Document& document, const Request& request = {});

} // namespace sandtable::design
