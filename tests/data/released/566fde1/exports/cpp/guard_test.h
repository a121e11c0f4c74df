// A self-test of Guard, exported from Sandtable. It replays a run of Sandtable's own engine, with saving and
// loading on the way. To run it:
//   const std::string failure = GuardSelfTest::run();
// That is empty if the machine did the same.

#pragma once

#include "guard.h"

#include <algorithm>
#include <optional>

namespace GuardSelfTest {

// A number, a text, or the end of a row.
struct Cell {
    constexpr Cell() : isEnd(true) {}
    constexpr Cell(int value) : number(value) {}
    constexpr Cell(double value) : number(value) {}
    constexpr Cell(const char* value) : text(value) {}

    double number = 0;
    const char* text = "";
    bool isEnd = false;
};

inline constexpr Cell tape[] = {
    "start", {},
    "active", "Patrol", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "patrol", "Yard", "=", {},
    "think", 0.0, {},
    "active", "Patrol", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "do", "patrol", "Yard", "=", {},
    "think", 0.2, {},
    "active", "Patrol", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "send", "alarm", 1, 6, 6, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "do", "message", "Halt!", "=", {},
    "ask", "allies", 30.0, "=", 1, 3, {},
    "ask", "positionOf", 1.0, "=", 1, 6, 3, {},
    "do", "tell", 1, 3, "alarm", 1, 6, 3, "=", {},
    "think", 1.655, {},
    "active", "Chase", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "send", "noise", 1, 6, 2, {},
    "send", "alarm", 1, 6, 14, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 0, 0, 0, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 0, 1, {},
    "do", "attack", 1.0, "=", {},
    "think", 1.903, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 0, 1, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 13, 9, {},
    "do", "attack", 0, "=", {},
    "think", 1.487, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "send", "noise", 1, 9, 15, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "positionOf", 4.0, "=", 1, 17, 15, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 17, 15, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 17, 15, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 9, 1, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 9, 1, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 2, 10, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 2, 10, {},
    "send", "noise", 1, 2, 9, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 2, 10, {},
    "send", "noise", 1, 13, 12, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "positionOf", 3.0, "=", 1, 6, 19, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 6, 19, {},
    "send", "noise", 1, 6, 10, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 2, 7, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 2, 7, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "positionOf", 2.0, "=", 1, 14, 19, {},
    "do", "attack", 2.0, "=", {},
    "think", 1.786, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 19, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 19, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.825, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 19, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 19, {},
    "send", "noise", 1, 19, 12, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 6, 18, {},
    "do", "attack", 0, "=", {},
    "think", 0.517, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 6, 18, {},
    "send", "noise", 1, 14, 9, {},
    "send", "alarm", 1, 12, 6, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 6, 18, {},
    "send", "alarm", 1, 19, 5, {},
    "reload", {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 1.191, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 6, 18, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.438, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 6, 18, {},
    "send", "alarm", 1, 13, 4, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 11, 11, {},
    "do", "attack", 1.0, "=", {},
    "think", 1.908, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 11, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 11, {},
    "send", "noise", 1, 15, 14, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 11, {},
    "send", "noise", 1, 0, 16, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 0, 7, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 0, 7, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "positionOf", 4.0, "=", 1, 11, 3, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "send", "alarm", 1, 3, 4, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 3, {},
    "send", "alarm", 1, 10, 17, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "positionOf", 4.0, "=", 1, 1, 10, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 1, 10, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "positionOf", 3.0, "=", 1, 19, 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 19, 0, {},
    "send", "noise", 1, 10, 19, {},
    "send", "alarm", 1, 6, 9, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 19, 0, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 17, 11, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 17, 11, {},
    "send", "noise", 1, 4, 16, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 19, 3, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 19, 3, {},
    "send", "noise", 1, 1, 5, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "positionOf", 3.0, "=", 1, 11, 7, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 7, {},
    "send", "alarm", 1, 17, 19, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "positionOf", 2.0, "=", 1, 2, 8, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 2, 8, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 0, 0, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 0, 0, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 9, 15, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 9, 15, {},
    "send", "alarm", 1, 13, 4, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "positionOf", 2.0, "=", 1, 11, 8, {},
    "do", "attack", 2.0, "=", {},
    "think", 1.877, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 8, {},
    "send", "alarm", 1, 6, 1, {},
    "reload", {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 1.856, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 11, 8, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 7, 4, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 7, 4, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 5, 3, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 5, 3, {},
    "send", "noise", 1, 7, 15, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 8, 3, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 8, 3, {},
    "reload", {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "positionOf", 4.0, "=", 1, 14, 11, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 11, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.43, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 11, {},
    "send", "noise", 1, 11, 3, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 11, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 14, 11, {},
    "send", "alarm", 1, 18, 16, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 0, 1, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 0, 1, {},
    "send", "noise", 1, 9, 14, {},
    "send", "alarm", 1, 3, 7, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 12, 1, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 12, 1, {},
    "send", "noise", 1, 8, 2, {},
    "send", "alarm", 1, 6, 7, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 12, 1, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 12, 1, {},
    "send", "noise", 1, 0, 10, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 19, 10, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 19, 10, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 19, 10, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 4, 17, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 4, 17, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.151, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 4, 17, {},
    "send", "noise", 1, 13, 2, {},
    "reload", {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "isAlive", 1.0, "=", 1, {},
    "ask", "positionOf", 1.0, "=", 1, 10, 8, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 10, 8, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 3, 8, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 3, 8, {},
    "send", "noise", 1, 11, 17, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "isAlive", 2.0, "=", 1, {},
    "ask", "positionOf", 2.0, "=", 1, 9, 5, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 9, 5, {},
    "send", "noise", 1, 6, 15, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 15, 1, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 15, 1, {},
    "send", "alarm", 1, 13, 13, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.994, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 15, 1, {},
    "send", "noise", 1, 17, 14, {},
    "send", "alarm", 1, 8, 0, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "do", "attack", 1.0, "=", {},
    "think", 0.101, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 15, 1, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 15, 1, {},
    "send", "noise", 1, 11, 11, {},
    "send", "alarm", 1, 16, 4, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "positionOf", 3.0, "=", 1, 17, 6, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 17, 6, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 17, 6, {},
    "send", "alarm", 1, 17, 16, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "positionOf", 0, "=", 1, 9, 16, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 9, 16, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "positionOf", 3.0, "=", 1, 16, 14, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "send", "noise", 1, 18, 3, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "attack", 3.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "ask", "isAlive", 4.0, "=", 0, {},
    "do", "attack", 4.0, "=", {},
    "think", 0.2, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "attack", 0, "=", {},
    "think", 0.898, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "send", "alarm", 1, 8, 7, {},
    "reload", {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "do", "attack", 2.0, "=", {},
    "think", 0.371, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "do", "moveTo", 1, 16, 14, "=", {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "send", "noise", 1, 1, 3, {},
    "send", "alarm", 1, 11, 19, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "hasOrder", "=", 0, {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "facing", "=", "Yard", {},
    "ask", "leftOf", "Yard", "=", "What was that?", {},
    "do", "face", "What was that?", "=", {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 16, 14, {},
    "send", "alarm", 1, 6, 6, {},
    "reload", {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "moveTo", 1, 6, 6, "=", {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "send", "noise", 1, 12, 12, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "ask", "intruder", "=", 4.0, {},
    "ask", "isAlive", 4.0, "=", 1, {},
    "ask", "hasOrder", "=", 0, {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 6, 6, {},
    "send", "alarm", 1, 4, 6, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "do", "moveTo", 1, 4, 6, "=", {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 4, 6, {},
    "send", "noise", 1, 12, 11, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "ask", "hasOrder", "=", 0, {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 4, 6, {},
    "send", "noise", 1, 14, 13, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "facing", "=", "Yard", {},
    "ask", "leftOf", "Yard", "=", "What was that?", {},
    "do", "face", "What was that?", "=", {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 4, 6, {},
    "send", "alarm", 1, 13, 9, {},
    "ask", "intruder", "=", 1.0, {},
    "ask", "isAlive", 1.0, "=", 0, {},
    "do", "moveTo", 1, 13, 9, "=", {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 1.734, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "send", "alarm", 1, 17, 3, {},
    "reload", {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "send", "alarm", 1, 19, 12, {},
    "ask", "intruder", "=", 2.0, {},
    "ask", "isAlive", 2.0, "=", 0, {},
    "ask", "hasOrder", "=", 1, {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 0, {},
    "ask", "hasOrder", "=", 0, {},
    "think", 0.2, {},
    "active", "Search", {},
    "saved", "variables.lead", 1, 13, 9, {},
    "send", "alarm", 1, 3, 9, {},
    "ask", "intruder", "=", 0, {},
    "ask", "isAlive", 0, "=", 1, {},
    "do", "moveTo", 1, 3, 9, "=", {},
    "think", 0.2, {},
    "active", "Investigate", {},
    "saved", "variables.lead", 1, 3, 9, {},
    "ask", "intruder", "=", 3.0, {},
    "ask", "isAlive", 3.0, "=", 1, {},
    "do", "message", "Halt!", "=", {},
    "ask", "allies", 30.0, "=", 2, 3, 4, {},
    "ask", "positionOf", 3.0, "=", 1, 14, 9, {},
    "do", "tell", 2, 3, 4, "alarm", 1, 14, 9, "=", {},
    "think", 1.367, {},
    "active", "Chase", {},
    "saved", "variables.lead", 1, 3, 9, {},
};

struct Token {
    double number;
    std::string text;

    bool operator==(const Token& other) const {
        return text == other.text && (number == other.number || (std::isnan(number) && std::isnan(other.number)));
    }
};
using Row = std::vector<Token>;

struct Reader {
    Row row;
    std::size_t at = 0;

    Token token() { return at < row.size() ? row[at++] : Token{}; }
    template <class Value>
    Value next();
};

inline void add(Row& row, double value) { row.push_back({value, ""}); }
inline void add(Row& row, const std::string& value) { row.push_back({0, value}); }
inline void read(Reader& reader, double& value) { value = reader.token().number; }
inline void read(Reader& reader, bool& value) { value = reader.token().number != 0; }
inline void read(Reader& reader, std::string& value) { value = reader.token().text; }
inline void add(Row& row, Guard::Unit value) { add(row, static_cast<double>(value.id)); }
inline void read(Reader& reader, Guard::Unit& value) { value.id = static_cast<std::int64_t>(reader.token().number); }

inline void add(Row& row, Guard::Position value) {
    for (const double number : {1.0, value.x, value.y}) {
        add(row, value.exists() ? number : 0);
    }
}

inline void read(Reader& reader, Guard::Position& value) {
    const bool exists = reader.token().number != 0;
    const double x = reader.token().number;
    const double y = reader.token().number;
    value = exists ? Guard::Position(x, y) : Guard::Position();
}

template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
void add(Row& row, Enum value) {
    add(row, Guard::nameOf(value));
}

template <class Enum, class = std::enable_if_t<std::is_enum_v<Enum>>>
void read(Reader& reader, Enum& value) {
    for (const std::string name = reader.token().text; !name.empty() && Guard::nameOf(value) != name;) {
        value = static_cast<Enum>(static_cast<int>(value) + 1);
    }
}

template <class Member>
void add(Row& row, const std::vector<Member>& group) {
    add(row, static_cast<double>(group.size()));
    for (const Member& member : group) {
        add(row, member);
    }
}

template <class Member>
void read(Reader& reader, std::vector<Member>& group) {
    group.resize(static_cast<std::size_t>(reader.token().number));
    for (Member& member : group) {
        read(reader, member);
    }
}

template <class Value>
Value Reader::next() {
    Value value{};
    read(*this, value);
    return value;
}

template <class... Values>
Row rowOf(const Values&... values) {
    Row row;
    (add(row, values), ...);
    return row;
}

struct Expectations {
    std::vector<Row> calls;
    std::map<std::string, Row> shared;
    std::string failure;

    // Questions may come in any order. Actions and random numbers may not.
    template <class... Values>
    Reader answer(const char* name, const Values&... values) {
        const Row call = rowOf(name, values..., "=");
        bool isNext = true;
        for (auto row = calls.begin(); row != calls.end(); ++row) {
            const std::string kind = row->front().text;
            const bool isFree = kind == "ask" || kind == "know";
            if ((isFree || isNext) && row->size() > call.size() && std::equal(call.begin(), call.end(), row->begin() + 1)) {
                const Reader reader{*row, call.size() + 1};
                if (kind != "know") {
                    calls.erase(row);
                }
                return reader;
            }
            isNext = isNext && isFree;
        }
        fail(std::string("did not expect this call of ") + name);
        return {};
    }

    template <class Value>
    Reader sharedValue(const std::string& name, const Value& initial) {
        return {shared.count(name) > 0 ? shared[name] : rowOf(initial)};
    }

    void fail(const std::string& what) { failure = failure.empty() ? what : failure; }
};

struct Replay : Guard::Host {
    Expectations test_;

    Guard::Unit intruder() override {
        return test_.answer("intruder").next<Guard::Unit>();
    }
    std::vector<Guard::Unit> allies([[maybe_unused]] double radius) override {
        return test_.answer("allies", radius).next<std::vector<Guard::Unit>>();
    }
    std::string facing() override {
        return test_.answer("facing").next<std::string>();
    }
    bool hasOrder() override {
        return test_.answer("hasOrder").next<bool>();
    }
    bool isAlive([[maybe_unused]] Guard::Unit unit) override {
        return test_.answer("isAlive", unit).next<bool>();
    }
    std::string leftOf([[maybe_unused]] const std::string& direction) override {
        return test_.answer("leftOf", direction).next<std::string>();
    }
    Guard::Position positionOf([[maybe_unused]] Guard::Unit thing) override {
        return test_.answer("positionOf", thing).next<Guard::Position>();
    }
    void attack([[maybe_unused]] Guard::Unit unit) override {
        test_.answer("attack", unit);
    }
    void face([[maybe_unused]] const std::string& direction) override {
        test_.answer("face", direction);
    }
    void message([[maybe_unused]] const std::string& text) override {
        test_.answer("message", text);
    }
    void moveTo([[maybe_unused]] Guard::Position position) override {
        test_.answer("moveTo", position);
    }
    void patrol([[maybe_unused]] const std::string& route) override {
        test_.answer("patrol", route);
    }
    void tell([[maybe_unused]] const std::vector<Guard::Unit>& who, [[maybe_unused]] const std::string& event, [[maybe_unused]] Guard::Position value1) override {
        test_.answer("tell", who, event, value1);
    }
};

inline void play(const Row& row, Replay& host, std::optional<Guard>& machine) {
    Reader reader{row};
    const std::string kind = reader.token().text;
    const Row values(row.begin() + 1, row.end());
    Row actual;
    if (kind == "start") {
        machine.emplace(host);
    } else if (kind == "reload") {
        machine = Guard::load(host, machine->save());
    } else if (kind == "think") {
        machine->think(reader.next<double>());
    } else if (kind == "send") {
        const std::string name = reader.token().text;
        machine->send(name);
        if (name == "noise") {
            const auto newWhere = reader.next<Guard::Position>();
            machine->sendNoise(newWhere);
        }
        if (name == "alarm") {
            const auto newWhere2 = reader.next<Guard::Position>();
            machine->sendAlarm(newWhere2);
        }
    } else if (kind == "active") {
        if (!host.test_.calls.empty() && host.test_.calls.back()[0].text != "know") {
            host.test_.fail("missed a call of " + host.test_.calls.back()[1].text);
        }
        for (const Guard::State state : machine->active()) {
            add(actual, state);
        }
        if (actual != values) {
            host.test_.fail("is not in " + values.front().text);
        }
    } else if (kind == "saved") {
        const std::string name = reader.token().text;
        if (name == "variables.lead") {
            actual = rowOf(name, machine->variables.lead);
        }
        if (actual != values) {
            host.test_.fail(name + " differs");
        }
    } else {
        host.test_.calls.push_back(row);
    }
}

inline std::string run() {
    Replay host;
    std::optional<Guard> machine;
    int thinks = 0;
    Row row;
    for (const Cell& cell : tape) {
        if (!cell.isEnd) {
            row.push_back({cell.number, cell.text});
            continue;
        }
        play(row, host, machine);
        if (!host.test_.failure.empty()) {
            return "After " + std::to_string(thinks) + " thinks: " + host.test_.failure;
        }
        thinks += row.front().text == "think" ? 1 : 0;
        row.clear();
    }
    return {};
}

} // namespace GuardSelfTest
