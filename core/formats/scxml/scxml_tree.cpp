#include "formats/scxml/scxml_tree.h"

#include "base/error.h"
#include "base/limits.h"
#include "base/tr.h"
#include "base/xml.h"

#include <QCryptographicHash>

namespace sandtable::scxml {
namespace {

constexpr QStringView standardNamespace = u"http://www.w3.org/2005/07/scxml";
constexpr QStringView ownNamespace = u"urn:sandtable:scxml:1";

class TreeParser {
public:
    explicit TreeParser(const QByteArray& bytes) : m_xml(bytes) {}

    Element run() {
        Element root = element(0, 0);
        m_xml.finish();
        if (root.name != "scxml")
            throw Error(Tr::tr("This is not SCXML: its outermost element is <%1>, not <scxml> in the namespace %2.")
                            .arg(root.name, standardNamespace),
                        root.line);
        return root;
    }

private:
    int line() const { return m_xml.line(); }

    QString name() const {
        const QStringView space = m_xml.namespaceUri();
        if (space.isEmpty() || space == standardNamespace)
            return m_xml.name().toString();
        const QStringView prefix = space == ownNamespace      ? u"sandtable"
                                   : m_xml.prefix().isEmpty() ? u"other"
                                                              : m_xml.prefix();
        return prefix.toString() + ':' + m_xml.name().toString();
    }

    Element element(int stateLevels, int otherLevels) {
        Element read{.name = name(), .line = line()};
        ++(read.isState() ? stateLevels : otherLevels);
        if (read.isState() && ++m_states > limits::states)
            throw Error(Tr::tr("The machine has more states than the limit of %1.").arg(limits::states), line());
        if (stateLevels > limits::stateLevels)
            throw Error(Tr::tr("States are nested deeper than the limit of %1 levels.").arg(limits::stateLevels),
                        line());
        if (otherLevels > limits::expressionLevels)
            throw Error(Tr::tr("Elements are nested deeper than the limit of %1 levels.").arg(limits::expressionLevels),
                        line());
        for (const QXmlStreamAttribute& attribute : m_xml.attributes())
            read.attributes.insert(attribute.qualifiedName().toString(), attribute.value().toString());
        while (m_xml.nextChild(&read.text))
            read.children.push_back(element(stateLevels, otherLevels));
        read.text = read.text.trimmed();
        return read;
    }

    XmlReader m_xml;
    int m_states = 0;
};

void writeElement(QXmlStreamWriter& xml, const Element& element) {
    xml.writeStartElement(element.name);
    if (element.name == "scxml") {
        xml.writeAttribute("xmlns", standardNamespace.toString());
        xml.writeAttribute("xmlns:sandtable", ownNamespace.toString());
    }
    if (element.has("id"))
        xml.writeAttribute("id", element["id"]);
    for (const auto& [name, value] : element.attributes.asKeyValueRange())
        if (name != "id")
            xml.writeAttribute(name, xmlText(value));
    if (element.name == originalElement)
        xml.writeCDATA(element.text);
    else if (!element.text.isEmpty())
        xml.writeCharacters(xmlText(element.text));
    for (const Element& child : element.children)
        writeElement(xml, child);
    xml.writeEndElement();
}

void digestElement(QCryptographicHash& hash, const Element& element) {
    QStringList parts{'<' + element.name, xmlText(element.text).trimmed()};
    for (const auto& [name, value] : element.attributes.asKeyValueRange())
        if (!name.contains(':'))
            parts << name << xmlText(value);
    hash.addData(parts.join(QChar::Null).toUtf8());
    for (const Element& child : element.children)
        if (!child.name.contains(':'))
            digestElement(hash, child);
    hash.addData(">");
}

} // namespace

Element parse(const QByteArray& bytes) {
    return TreeParser(bytes).run();
}

QByteArray fileOf(const Element& root) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    writeElement(xml, root);
    xml.writeEndDocument();
    return bytes;
}

QString fragmentOf(const Element& element) {
    QString text;
    QXmlStreamWriter xml(&text);
    writeElement(xml, element);
    return text;
}

QString digestOf(const Element& root) {
    QCryptographicHash hash(QCryptographicHash::Sha256);
    digestElement(hash, root);
    return QString::fromLatin1(hash.result().left(12).toHex());
}

} // namespace sandtable::scxml
