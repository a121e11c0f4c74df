#pragma once

#include "codegen/printing/code_printer.h"

namespace sandtable::codegen {

/// Also built-in functions of Godot 3 and 4, and the methods of an Object that a host must not replace.
inline constexpr const char* gdscriptKeywords =
    "and as assert await break breakpoint case class class_name const continue do elif else enum export extends false for func if in is master mastersync match namespace not null onready or pass preload puppet puppetsync remote remotesync return self setget signal slave static super switch sync tool trait true var void when while yield PI TAU INF NAN bool int float String Array Dictionary Object Color Vector2 Vector3 Rect2 Plane Quat Basis Transform abs acos asin atan atan2 ceil char clamp convert cos cosh decimals dectime ease exp floor fmod fposmod funcref hash len lerp load log max min ord posmod pow print printerr prints printt randf randi randomize range round seed sign sin sinh smoothstep sqrt stepify str tan tanh typeof weakref call connect disconnect free get new notification set tr enter_tree exit_tree";

Syntax gdscriptSyntax();
/// Godot 3 has no escape for what lies beyond 16 bits, so that stays as it is.
QString gdString(const QString& text);

} // namespace sandtable::codegen
