#pragma once

#include "model/machine.h"

namespace sandtable::test {

/// What a random machine is made of.
struct Recipe {
    /// How the states that only make up the size are arranged.
    enum class Filling { Siblings, Regions, Levels };

    /// Mostly plain states and comparisons with constants, and no events with values, as the engine's shortcuts need.
    bool isPlain = false;
    /// How many states it has at least. Past twenty or so, exactly that many.
    int states = 0;
    Filling filling = Filling::Siblings;
    /// With a unit or an army, it reads the sensors that the checker knows facts about, and its inputs have previews.
    Controls controls = Controls::Nothing;
    /// No product or quotient of two unknown numbers, over which the checker may give up.
    bool isLinear = false;
    /// No `each` and no chance, so that a table of inputs can show any run.
    bool fitsATable = false;
    /// Also outcomes, tasks, sequences, `resume`, `every`, `keep`, functions, curves, places and claims. One that fits
    /// a table has no places or queries, and claims only texts.
    bool usesTasks = false;
};

/// A machine without errors that draws on every construct of the `game` rules that the recipe allows. The same seed
/// gives the same machine.
Machine randomMachine(int seed, const Recipe& recipe);

/// The recipes that control nothing, in turn. Every sixth machine is of a size around the end of a 64-bit word.
Machine randomMachine(int seed);

/// The recipes that use tasks, in turn. One in four controls a unit or an army.
Machine randomTaskMachine(int seed);

} // namespace sandtable::test
