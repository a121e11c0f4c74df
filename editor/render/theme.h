#pragma once

#include "model/document.h"

#include <QColor>
#include <QFont>

namespace sandtable::render {

struct Theme {
    bool isDark = false;
    QColor window; ///< Behind panels.
    QColor canvas; ///< Behind diagrams and fields.
    QColor card;   ///< A state's face.
    QColor border;
    QColor text;
    QColor muted;
    QColor line; ///< Arrows.
    QColor accent;
    QColor live; ///< What is under way or has just happened.
    QColor good;
    QColor warning;
    QColor error;
    QColor note;

    static const Theme& light();
    static const Theme& dark();
    /// Active states are drawn in it, so that they differ from all others whatever their colours are.
    const Theme& opposite() const;
};

QColor mixed(const QColor& a, const QColor& b, double shareOfB);
QColor faded(QColor color, double opacity);
/// Black or white, whichever reads better on `background`.
QColor inkOn(const QColor& background);

/// From the Okabe-Ito palette, whose colours stay apart under the common kinds of colour blindness.
QColor stateColor(const Machine& machine, StateId state);
QColor teamColor(const Scenario& scenario, int team);

enum class TextStyle { Name, Body, Label, Heading, Note, Small, Far };
/// Sized in pixels and unhinted, so a diagram has the same shape on every screen and at every zoom.
const QFont& fontFor(TextStyle style);
double lineHeight(TextStyle style);
double textWidth(const QString& text, TextStyle style);
/// Breaks at spaces, and ends with an ellipsis rather than pass `mostLines`.
QStringList wrapped(const QString& text, TextStyle style, double width, int mostLines);

} // namespace sandtable::render
