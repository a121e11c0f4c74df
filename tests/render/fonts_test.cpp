#include "render/fonts.h"
#include "render/theme.h"
#include "support/test.h"

#include <QFontInfo>

using namespace sandtable::render;

class FontsTest : public QObject {
    Q_OBJECT

private slots:
    void theProgramHasItsOwnFonts() {
        QCOMPARE(QFontInfo(fontFor(TextStyle::Body)).family(), "Inter");
        QCOMPARE(QFontInfo(QFont(codeFamilies())).family(), "DejaVu Sans Mono");
    }

    /// A colleague's diagram must fit its boxes here too.
    void textIsAsWideOnEverySystem() {
        QStringList widths;
        for (const TextStyle style : {TextStyle::Name, TextStyle::Body, TextStyle::Label, TextStyle::Note})
            widths << QString::number(textWidth("count(enemies) > 0 and Здоровье < 25", style));
        QCOMPARE(widths.join(' '), "268 225 227 207");
    }
};

SANDTABLE_TEST(FontsTest)
#include "fonts_test.moc"
