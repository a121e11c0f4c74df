#pragma once

#include "bench/bench.h"
#include "window/main_window.h"

/// The real window, and how long its thread is held up.
namespace sandtable::bench {

/// It has come to rest.
std::shared_ptr<ui::MainWindow> windowOn(const Document& document);
/// Runs the event loop as the program does.
void waitUntil(const std::function<bool()>& condition);
void waitForRest(const ui::MainWindow& window);

/// In seconds: the processor time that this thread has had.
double threadTime();
/// In seconds: the longest for which the event loop does not come round, from `action` until `isOver`.
double longestStall(const Work& action, const std::function<bool()>& isOver);

} // namespace sandtable::bench
