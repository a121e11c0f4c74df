#include "base/files.h"
#include "base/xml.h"
#include "formats/failure.h"
#include "formats/open_file.h"
#include "formats/tables/wave_table.h"
#include "support/test.h"
#include "support/tool.h"

using namespace sandtable;

class XmlTest : public QObject {
    Q_OBJECT

    QString write(const QString& name, const QString& text) const {
        writeFile(m_folder.filePath(name), text.toUtf8());
        return m_folder.filePath(name);
    }

    static QString mapOf(const QString& inside) {
        return "<map orientation='orthogonal' width='1' height='1' tilewidth='8' tileheight='8'>" + inside + "</map>";
    }

    /// What each reader says of a file that has this declaration, and this text in its outermost element.
    QStringList verdicts(const QString& declaration, const QString& text) const {
        const auto file = [&](const QString& name, QString xml) {
            return write(name, declaration + xml.insert(xml.lastIndexOf("</"), text));
        };
        file("set.tsx", "<tileset></tileset>");
        file("thing.tx", "<template><object/></template>");
        QStringList said;
        for (const QString& path :
             {file("chart.scxml", "<scxml><state id='A'/></scxml>"), file("map.tmx", mapOf({})),
              write("tileset.tmx", mapOf("<tileset source='set.tsx'/>")),
              write("template.tmx", mapOf("<objectgroup><object template='thing.tx'/></objectgroup>"))})
            said << test::failureOf([&] { openFile(path); });
        Scenario scenario;
        return said << test::failureOf([&] { readWaveFile(file("waves.xml", "<waves></waves>"), scenario); });
    }

    QTemporaryDir m_folder;

private slots:
    void noReaderExpands_data() {
        QTest::addColumn<QString>("declaration");
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cause");
        const QString entity = "<!ENTITY e '" + QString(4000, 'x') + "'>";
        const QString uses = QString("&e;").repeated(1000);
        const auto doctype = [](const QString& inside) { return "<!DOCTYPE a [" + inside + "]>"; };
        QTest::newRow("in text") << doctype(entity) << uses << "declares XML entities";
        QTest::newRow("in a declaration")
            << doctype(entity + "<!ATTLIST a b CDATA '" + uses + "'>") << "" << "entity expansion limit";
        QTest::newRow("parameter entities")
            << doctype("<!ENTITY % p '<!-- a long comment -->'>%p;%p;") << "" << "entity expansion limit";
        QTest::newRow("declared late") << "" << doctype(entity) + uses << "XML";
        QTest::newRow("default attributes")
            << doctype("<!ATTLIST wave b CDATA 'long'>") << "<wave/>" << "declares default attributes";
    }

    void noReaderExpands() {
        QFETCH(QString, declaration);
        QFETCH(QString, text);
        QFETCH(QString, cause);
        const QStringList said = verdicts(declaration, text);
        QVERIFY2(said.filter(cause).filter(":1: ").size() == 5, qPrintable(said.join('\n')));
    }

    void aPlainDoctypeAndTheBuiltInEntitiesAreRead() {
        QCOMPARE(verdicts("<!DOCTYPE map SYSTEM 'map.dtd'>", QString("&amp;&lt;&#233;").repeated(1000)),
                 QStringList(5, "accepted"));
    }

    void everyCharacterBecomesOneThatXmlAllows() {
        QString all;
        for (int unit = 0xffff; unit >= 0; --unit)
            all += QChar(unit);
        const QString written = xmlText(all);
        QVERIFY(written.isValidUtf16());
        QVERIFY(
            test::runTool("xmllint", {"--noout", "-"}, "<a>" + written.toHtmlEscaped().toUtf8() + "</a>").succeeded);
        QCOMPARE(xmlText("a\tb\r\nc\x7f é 守 🙂 \ufffd"), "a\tb\r\nc\x7f é 守 🙂 \ufffd");
        QCOMPARE(xmlText("a\vb\uffffc" + QString(QChar(0xd800))), "a b c ");
    }

    void wavesWithControlCharactersAreValid() {
        const QString path = m_folder.filePath("out.xml");
        writeWaveFile(path, {.waves = {Wave{.groups = {{"Big\vOrc"}}}}});
        QVERIFY(test::runTool("xmllint", {"--noout", path}).succeeded);
        Scenario read;
        readWaveFile(path, read);
        QCOMPARE(read.waves.first().groups.first().kind, "Big Orc");
    }
};

SANDTABLE_TEST(XmlTest)
#include "xml_test.moc"
