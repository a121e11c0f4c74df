#include "render/fonts.h"

#include <QDir>
#include <QFontDatabase>

#include <mutex>

// Naming the resource makes the linker take it from the library. Qt's macro works only outside namespaces.
static void addOwnFonts() {
    static std::once_flag once;
    std::call_once(once, [] {
        Q_INIT_RESOURCE(fonts);
        for (const QFileInfo& font : QDir(":/fonts").entryInfoList())
            QFontDatabase::addApplicationFont(font.filePath());
    });
}

namespace sandtable::render {

QStringList textFamilies() {
    addOwnFonts();
    return {"Inter", "DejaVu Sans", "Noto Sans CJK SC"};
}

QStringList codeFamilies() {
    addOwnFonts();
    return {"DejaVu Sans Mono"};
}

} // namespace sandtable::render
