#include "base/xml.h"
#include "trials/testing.h"

#include <QXmlStreamWriter>

namespace sandtable::trials {
namespace {

void writeCase(QXmlStreamWriter& xml, const QString& suite, const TestResult& result) {
    xml.writeStartElement("testcase");
    xml.writeAttribute("classname", xmlText(suite));
    xml.writeAttribute("name", xmlText(result.name));
    if (!result.passed()) {
        QStringList messages;
        if (!result.error.isEmpty())
            messages << result.error;
        std::ranges::transform(result.failures, std::back_inserter(messages), &Failure::message);
        xml.writeStartElement(result.error.isEmpty() ? "failure" : "error");
        xml.writeAttribute("message", xmlText(messages.first()));
        xml.writeCharacters(xmlText(messages.join('\n')));
        xml.writeEndElement();
    }
    xml.writeEndElement();
}

} // namespace

QByteArray junitXml(const QList<std::pair<QString, TestReport>>& suites) {
    QByteArray bytes;
    QXmlStreamWriter xml(&bytes);
    xml.setAutoFormatting(true);
    xml.writeStartDocument();
    xml.writeStartElement("testsuites");
    for (const auto& [name, report] : suites) {
        const auto errors =
            std::ranges::count_if(report.results, [](const TestResult& one) { return !one.error.isEmpty(); });
        xml.writeStartElement("testsuite");
        xml.writeAttribute("name", xmlText(name));
        xml.writeAttribute("tests", QString::number(report.results.size()));
        xml.writeAttribute("failures", QString::number(report.failed() - errors));
        xml.writeAttribute("errors", QString::number(errors));
        for (const TestResult& result : report.results)
            writeCase(xml, name, result);
        xml.writeEndElement();
    }
    xml.writeEndDocument();
    return bytes;
}

} // namespace sandtable::trials
