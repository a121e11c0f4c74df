#pragma once

#include "model/field_info.h"
#include "model/machine.h"

/// The fields of a machine and its parts. See field_info.h.
namespace sandtable {

void listFields(Of<Declaration> /*record*/, const auto& f) {
    f(&Declaration::name, requiredField({"name"}));
    f(&Declaration::type, {"type", QT_TR_NOOP("Type")});
    f(&Declaration::value, {"value", QT_TR_NOOP("Value"), QT_TR_NOOP("What it is at the start")});
    f(&Declaration::scope, {"scope", QT_TR_NOOP("Shared by")});
    f(&Declaration::range, {"range", QT_TR_NOOP("Range"), QT_TR_NOOP("For its slider, and for the checks")});
    f(&Declaration::preview,
      expressionField(
          {"preview", QT_TR_NOOP("Preview"), QT_TR_NOOP("How the map answers it. Without one, you set it in Watch.")}));
    f(&Declaration::keys, {"keys", QT_TR_NOOP("Keys"), QT_TR_NOOP("In the preview, a key sets it while it is held")});
    // The key of a TargetCode is the export target's name.
    f(&Declaration::code,
      {"settlers5", QT_TR_NOOP("Settlers 5"), QT_TR_NOOP("The game's Lua expression that answers it")});
    f(&Declaration::note, {"note", QT_TR_NOOP("Note")});
}

void listFields(Of<Action> /*record*/, const auto& f) {
    f(&Action::name, requiredField({"name"}));
    f(&Action::parameters, {"parameters"});
    f(&Action::preview, {"preview", QT_TR_NOOP("Preview"), QT_TR_NOOP("What it does on the map")});
    f(&Action::previewSeconds,
      {"previewSeconds", QT_TR_NOOP("Takes"),
       QT_TR_NOOP("Seconds for which it runs as a task on the map, if its preview gives no order"), fromZero});
    f(&Action::code, {"settlers5", QT_TR_NOOP("Settlers 5"), QT_TR_NOOP("The game's Lua that carries it out")});
    f(&Action::note, {"note", QT_TR_NOOP("Note")});
}

void listFields(Of<Event> /*record*/, const auto& f) {
    f(&Event::name, requiredField({"name"}));
    f(&Event::parameters, {"parameters"});
    f(&Event::keep, expressionField({"keep", QT_TR_NOOP("Keep"),
                                     QT_TR_NOOP("Seconds for which each arrival waits until a transition uses it")}));
    f(&Event::keys, {"keys", QT_TR_NOOP("Keys"), QT_TR_NOOP("In the preview, a press of a key sends it")});
}

void listFields(Of<Enum> /*record*/, const auto& f) {
    f(&Enum::name, requiredField({"name"}));
    f(&Enum::values, {"values"});
}

void listFields(Of<Each> /*record*/, const auto& f) {
    f(&Each::name,
      requiredField({"name", QT_TR_NOOP("For each"),
                     QT_TR_NOOP("Every member of a group or list of spots is considered, under this name")}));
    f(&Each::in, requiredField({"in", QT_TR_NOOP("In"), QT_TR_NOOP("The group or the spots")}));
}

void listFields(Of<FunctionDefinition> /*record*/, const auto& f) {
    f(&FunctionDefinition::name, requiredField({"name"}));
    f(&FunctionDefinition::parameters, {"parameters"});
    f(&FunctionDefinition::value,
      expressionField({"value", QT_TR_NOOP("Value"), QT_TR_NOOP("The expression that it stands for")}));
    f(&FunctionDefinition::each, {"each"});
    f(&FunctionDefinition::when,
      expressionField({"when", QT_TR_NOOP("When"), QT_TR_NOOP("Only members for which this holds count")}));
    f(&FunctionDefinition::score,
      expressionField({"score", QT_TR_NOOP("Score"), QT_TR_NOOP("The query gives the member with the highest")}));
    f(&FunctionDefinition::note, {"note", QT_TR_NOOP("Note")});
}

void listFields(Of<Curve> /*record*/, const auto& f) {
    f(&Curve::name, requiredField({"name"}));
    f(&Curve::points, {"points", QT_TR_NOOP("Points"), QT_TR_NOOP("Each an x and a y, with rising x")});
    f(&Curve::note, {"note", QT_TR_NOOP("Note")});
}

void listFields(Of<Transition> /*record*/, const auto& f) {
    f(&Transition::name, {"name", QT_TR_NOOP("Name"),
                          QT_TR_NOOP("Stands for its condition in Why, and on a diagram that is seen from afar")});
    f(&Transition::on, {"on", QT_TR_NOOP("On"), QT_TR_NOOP("It waits for this event")});
    f(&Transition::when, expressionField({"when", QT_TR_NOOP("When"), QT_TR_NOOP("It can fire while this is true")}));
    f(&Transition::heldFor,
      expressionField({"for", QT_TR_NOOP("For"), QT_TR_NOOP("Seconds for which the condition must have held")}));
    f(&Transition::after,
      expressionField({"after", QT_TR_NOOP("After"), QT_TR_NOOP("Seconds for which the state must have been active")}));
    f(&Transition::every,
      expressionField(
          {"every", QT_TR_NOOP("Every"),
           QT_TR_NOOP("It can fire once in each period of this many seconds since the state was entered")}));
    f(&Transition::cooldown, expressionField({"cooldown", QT_TR_NOOP("Cooldown"),
                                              QT_TR_NOOP("Seconds that must have passed since it last fired")}));
    f(&Transition::actions, {"do", QT_TR_NOOP("Do"), QT_TR_NOOP("Run as it fires")});
    f(&Transition::unknownTarget, {"to", QT_TR_NOOP("To"), QT_TR_NOOP("Without one, it only runs its actions")});
    f(&Transition::alsoTo, {"alsoTo", QT_TR_NOOP("Also leads to")});
    f(&Transition::restart,
      {"restart", QT_TR_NOOP("Restart"), QT_TR_NOOP("Enters its target afresh, even if that is active")});
    f(&Transition::note, {"note", QT_TR_NOOP("Note"), QT_TR_NOOP("What it is for. Shown on the diagram, and in Why")});
}

void listFields(Of<Rule> /*record*/, const auto& f) {
    f(&Rule::each, {"each"});
    f(&Rule::when, expressionField({"when", QT_TR_NOOP("When"), QT_TR_NOOP("The rule competes while this holds")}));
    f(&Rule::score, expressionField({"score", QT_TR_NOOP("Score"), QT_TR_NOOP("The highest score wins")}));
    f(&Rule::busy,
      expressionField({"busy", QT_TR_NOOP("Busy"), QT_TR_NOOP("While this holds, only urgent rules can take over")}));
    f(&Rule::urgent, {"urgent", QT_TR_NOOP("Urgent"), QT_TR_NOOP("Can take over from a busy rule")});
    f(&Rule::repeat,
      {"repeat", QT_TR_NOOP("Repeat"), QT_TR_NOOP("Is entered afresh each time it wins and is not busy")});
    f(&Rule::cooldown, expressionField({"cooldown", QT_TR_NOOP("Cooldown"),
                                        QT_TR_NOOP("Seconds after its entry before it can win again")}));
}

void listFields(Of<State> /*record*/, const auto& f) {
    f(&State::name, requiredField({"name"}));
    f(&State::kind, {"kind", QT_TR_NOOP("Kind")});
    f(&State::note, {"note", QT_TR_NOOP("Note"), QT_TR_NOOP("Shown on the diagram, and a comment in exported code")});
    f(&State::rule, {}); // Its keys stand among the state's own.
    f(&State::margin, expressionField({"margin", QT_TR_NOOP("Margin"),
                                       QT_TR_NOOP("Added to the current rule's score, against dithering")}));
    f(&State::claim,
      expressionField(
          {"claim", QT_TR_NOOP("Claim"),
           QT_TR_NOOP("A text, unit or position that it holds while it is active, and needs to be entered")}));
    f(&State::limit, expressionField({"limit", QT_TR_NOOP("Limit"),
                                      QT_TR_NOOP("How many agents can hold the claim at once; 1 without")}));
    f(&State::claimScope, {"claimScope", QT_TR_NOOP("Among"), QT_TR_NOOP("Whose holders count against the limit")});
    f(&State::resume, {"resume", QT_TR_NOOP("Resume"), QT_TR_NOOP("After an interruption, it goes on where it was")});
    f(&State::failure, {"failure", QT_TR_NOOP("Failure"), QT_TR_NOOP("Reaching it is a failure of its parent")});
    f(&State::enter, {"enter", QT_TR_NOOP("Enter"), QT_TR_NOOP("Runs once, on entering")});
    f(&State::task, {"task", QT_TR_NOOP("Task"),
                     QT_TR_NOOP("An action or order that it starts on entering, and that succeeds or fails")});
    f(&State::act, {"do", QT_TR_NOOP("Do"), QT_TR_NOOP("Runs in every think while it is active")});
    f(&State::until, expressionField({"until", QT_TR_NOOP("Until"), QT_TR_NOOP("It succeeds once this holds")}));
    f(&State::lasts,
      expressionField({"lasts", QT_TR_NOOP("Lasts"), QT_TR_NOOP("It succeeds after this many seconds")}));
    f(&State::failsIf, expressionField({"failsIf", QT_TR_NOOP("Fails if"), QT_TR_NOOP("It fails once this holds")}));
    f(&State::timeout,
      expressionField({"timeout", QT_TR_NOOP("Timeout"), QT_TR_NOOP("It fails after this many seconds")}));
    f(&State::exit, {"exit", QT_TR_NOOP("Exit"), QT_TR_NOOP("Runs once, on leaving")});
    f(&State::machine, {"machine", QT_TR_NOOP("Runs"),
                        QT_TR_NOOP("Another machine as this state's inside. A double-click on the state opens it.")});
    f(&State::arguments, {"arguments"});
    f(&State::unknownInitial, {"initial", QT_TR_NOOP("Starts in"), QT_TR_NOOP("The state that is entered first")});
    f(&State::alsoInitial, {"alsoInitial", QT_TR_NOOP("Also starts in")});
}

void listFields(Of<Machine> /*record*/, const auto& f) {
    f(&Machine::name, requiredField({"name"}));
    f(&Machine::note, {"note", QT_TR_NOOP("Note"), QT_TR_NOOP("Shown on the diagram, and a comment in exported code")});
    f(&Machine::controls,
      {"controls", QT_TR_NOOP("Controls"), QT_TR_NOOP("Decides which built-in sensors and actions it can use")});
    // A file with a shorter one opens, and the checks report it.
    f(&Machine::interval,
      withFileRange(
          {}, {"interval", QT_TR_NOOP("Interval"), QT_TR_NOOP("Seconds between thinks"), {shortestInterval, 1e6}}));
    f(&Machine::rules, {"rules", QT_TR_NOOP("Rules"), QT_TR_NOOP("Code exports need the game rules")});
    f(&Machine::enums, {"enums"});
    f(&Machine::parameters, {"parameters"});
    f(&Machine::variables, {"variables"});
    f(&Machine::inputs, {"inputs"});
    f(&Machine::actions, {"actions"});
    f(&Machine::events, {"events"});
    f(&Machine::curves, {"curves"});
    f(&Machine::functions, {"functions"});
    f(&Machine::assume, {"assume", QT_TR_NOOP("Assume"),
                         QT_TR_NOOP("What the game guarantees about the inputs; one condition to a line")});
    f(&Machine::never,
      {"never", QT_TR_NOOP("Never"), QT_TR_NOOP("What must never be true after a think; one condition to a line")});
}

} // namespace sandtable
