#include "render/fonts.h"
#include "support/test.h"
#include "window/manual.h"

#include <QAbstractTextDocumentLayout>
#include <QDirIterator>
#include <QTextBlock>
#include <QTextBrowser>

using namespace sandtable;

class HelpTest : public QObject {
    Q_OBJECT

    QWidget m_window;
    QTextBrowser* m_browser = nullptr;

    void follow(const QString& link) { m_browser->setSource(m_browser->source().resolved(QUrl(link))); }

    QString lineAtTheTop() const { return m_browser->cursorForPosition({30, 8}).block().text(); }

private slots:
    void initTestCase() {
        m_window.resize(900, 700);
        ui::showManual(&m_window);
        m_browser = m_window.findChild<QTextBrowser*>();
        QVERIFY(QTest::qWaitForWindowExposed(m_browser->window()));
    }

    void aLinkToASectionShowsThatSection() {
        follow("/docs/how-machines-run.md#kinds-of-state");
        QCOMPARE(lineAtTheTop(), "Kinds of state");
        follow("#a-think");
        QCOMPARE(lineAtTheTop(), "A think");
        follow("editor.md#the-inspector");
        QCOMPARE(lineAtTheTop(), "The inspector");
    }

    void paragraphsStandApartAlsoAfterGoingBack() {
        follow("/docs/concepts.md");
        follow("tutorial.md");
        m_browser->backward();
        const QTextDocument& page = *m_browser->document();
        const QTextBlock paragraph = page.find("describes one behaviour").block();
        const auto boxOf = [&](const QTextBlock& block) { return page.documentLayout()->blockBoundingRect(block); };
        QVERIFY(boxOf(paragraph).top() - boxOf(paragraph.previous()).bottom() >= 8);
    }

    void codeIsInTheProgramsOwnFont() {
        follow("/docs/installing.md");
        const auto familyOf = [&](const char* text) {
            return m_browser->document()->find(text).charFormat().fontFamilies();
        };
        QCOMPARE(familyOf("./dev windows").toStringList(), render::codeFamilies());
        QCOMPARE(familyOf("sandtable.com").toStringList(), render::codeFamilies());
        QVERIFY(familyOf("Unpack").toStringList() != render::codeFamilies());
    }

    void everyPictureIsShown() {
        QStringList pages{"/README.md"};
        for (QDirIterator files(":/docs", {"*.md"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
            pages << files.next().mid(1);
        int pictures = 0;
        for (const QString& page : std::as_const(pages)) {
            follow(page);
            for (const QTextFormat& format : m_browser->document()->allFormats()) {
                if (!format.isImageFormat())
                    continue;
                const QString name = format.toImageFormat().name();
                const QVariant picture = m_browser->document()->resource(QTextDocument::ImageResource, QUrl(name));
                QVERIFY2(!picture.value<QImage>().isNull(), qPrintable(page + ": " + name));
                ++pictures;
            }
        }
        QVERIFY(pictures > 0);
    }
};

SANDTABLE_TEST(HelpTest)
#include "help_test.moc"
