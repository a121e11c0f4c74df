#pragma once

#include "diff/tree/version.h"

/// What a designer calls the nodes of a tree.
namespace sandtable::diff {

/// Beside its siblings: "Attack", "to Flee", "wave 2", "Growl()".
QString shortNameOf(const Version& version, int node);
/// To begin a sentence, in its machine if it has one: "Attack → Flee", "Input hp", "Scenario Arena, piece Ogre".
/// With a `name`, it is called that in place of its own.
QString subjectOf(const Version& version, int node, const QString& name = {});
/// What it holds, a line for each value and for each list.
QString contentsOf(const Version& version, int node);
/// The values of something without a name, in a line.
QString summaryOf(const Version& version, int node);
/// As in the inspector, but in small letters.
QString labelOf(const FieldInfo& info);
/// Of the list in which it stands.
QString listLabelOf(const Version& version, int node);
/// A long one is cut short.
QString shownValue(const Value& value);
/// Of two long ones, only the part in which they differ, with some words around it.
std::pair<QString, QString> shownDifference(const Value& before, const Value& after);

} // namespace sandtable::diff
