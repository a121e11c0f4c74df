#pragma once

#include "app/designer.h"

#include <QListWidget>

/// What a designer does again and again in the debugger.
namespace sandtable::test {

inline debug::Tick tickOf(Designer& designer) {
    return designer.window.playback().run()->tick();
}
/// As fast as it goes, until something pauses it.
inline void playOn(Designer& designer, QKeyCombination keys = Qt::Key_F5) {
    designer.choose("Speed", "64×");
    designer.press(keys);
    designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
}

inline void nextChange(Designer& designer) {
    designer.press(Qt::SHIFT | Qt::Key_F8);
    designer.waitUntil([&] { return !designer.window.playback().isPlaying(); });
}

inline QStringList reasons(Designer& designer) {
    designer.press(Qt::Key_F6);
    const auto& list = designer.the<QListWidget>("Why");
    QStringList sentences;
    for (int row = 0; row < list.count(); ++row)
        sentences << list.item(row)->text();
    return sentences;
}

inline void clickArrow(Designer& designer, const QString& when) {
    for (const render::ArrowShape& arrow : designer.diagram().figure().arrows)
        if (designer.machine().transitions[arrow.id].when == when) {
            designer.click(designer.diagram(), arrow.label.center());
            return;
        }
}

} // namespace sandtable::test
