#include "cli/browser.h"

#include "base/error.h"
#include "support/platform.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QUrl>

namespace sandtable::test {
namespace {

constexpr int browserPatienceMs = 120'000;

QString compactJson(const QJsonObject& object) {
    return QString::fromUtf8(QJsonDocument(object).toJson(QJsonDocument::Compact));
}

} // namespace

Browser::Browser() {
    skipOnWindows("It needs a POSIX shell and Chromium.");
    // Its pipe is the descriptors 3 and 4, and QProcess has only the standard ones.
    m_process.start("sh", {"-c", R"(exec chromium "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1)", "sh", "--headless",
                           "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-proxy-server",
                           "--host-resolver-rules=MAP * ~NOTFOUND", "--user-data-dir=" + m_profile.path(),
                           "--remote-debugging-pipe"});
    const QJsonValue target = call("Target.createTarget", {{"url", "about:blank"}}).value("targetId");
    m_session = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}}).value("sessionId").toString();
    for (const QString& domain : QStringList{"Page", "Runtime", "Log", "Network"})
        call(domain + ".enable");
}

Browser::~Browser() {
    // It quits when its pipe closes.
    m_process.closeWriteChannel();
    m_process.waitForFinished();
}

QJsonObject Browser::receive() {
    while (!m_received.contains('\0')) {
        if (m_process.bytesAvailable() == 0 && !m_process.waitForReadyRead(browserPatienceMs))
            throw Error("Chromium does not answer.");
        m_received += m_process.readAll();
    }
    const qsizetype end = m_received.indexOf('\0');
    QJsonObject message = QJsonDocument::fromJson(m_received.left(end)).object();
    m_received.remove(0, end + 1);
    const QString event = message.value("method").toString();
    const QJsonObject details = message.value("params").toObject();
    m_isLoaded = m_isLoaded || event == "Page.loadEventFired";
    if (const QString url = details["request"]["url"].toString();
        event == "Network.requestWillBeSent" && !url.startsWith("data:"))
        requests << url;
    if (QStringList{"Runtime.exceptionThrown", "Runtime.consoleAPICalled", "Log.entryAdded",
                    "Page.javascriptDialogOpening"}
            .contains(event))
        complaints << compactJson(details);
    return message;
}

QJsonObject Browser::call(const QString& method, const QJsonObject& parameters) {
    QJsonObject request{{"id", ++m_calls}, {"method", method}, {"params", parameters}};
    if (!m_session.isEmpty())
        request["sessionId"] = m_session;
    m_process.write(compactJson(request).toUtf8() + '\0');
    QJsonObject answer;
    while (answer.value("id") != m_calls)
        answer = receive();
    if (answer.contains("error") || answer.value("result").toObject().contains("exceptionDetails"))
        throw Error(compactJson(request) + ": " + compactJson(answer));
    return answer.value("result").toObject();
}

void Browser::open(const QString& file, QSize window, const QString& scheme) {
    call("Emulation.setDeviceMetricsOverride",
         {{"width", window.width()}, {"height", window.height()}, {"deviceScaleFactor", 1}, {"mobile", false}});
    call("Emulation.setEmulatedMedia",
         {{"features", QJsonArray{QJsonObject{{"name", "prefers-color-scheme"}, {"value", scheme}}}}});
    requests.clear();
    complaints.clear();
    m_isLoaded = false;
    call("Page.navigate", {{"url", QUrl::fromLocalFile(file).toString(QUrl::FullyEncoded)}});
    while (!m_isLoaded)
        receive();
    ask("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))");
}

QJsonValue Browser::ask(const QString& expression) {
    const QJsonObject answer =
        call("Runtime.evaluate", {{"expression", expression}, {"returnByValue", true}, {"awaitPromise", true}});
    return answer["result"]["value"];
}

QStringList Browser::texts(const QString& selector) {
    return ask("[...document.querySelectorAll(`" + selector + "`)].map(one => one.textContent)")
        .toVariant()
        .toStringList();
}

QPointF Browser::pointIn(const QString& selector, double across) {
    const QJsonValue box = ask("{ const one = document.querySelector(`" + selector +
                               "`); one.scrollIntoView({block: 'nearest'}); one.getBoundingClientRect().toJSON() }");
    return {box["x"].toDouble() + across * box["width"].toDouble(), box["y"].toDouble() + box["height"].toDouble() / 2};
}

void Browser::mouse(const QString& type, QPointF at) {
    call("Input.dispatchMouseEvent", {{"type", type},
                                      {"x", at.x()},
                                      {"y", at.y()},
                                      {"button", "left"},
                                      {"buttons", type == "mouseReleased" ? 0 : 1},
                                      {"clickCount", 1}});
}

void Browser::click(const QString& selector) {
    const QPointF at = pointIn(selector);
    mouse("mousePressed", at);
    mouse("mouseReleased", at);
}

void Browser::press(const QString& key, bool withShift) {
    constexpr int shift = 8;
    for (const QString& type : QStringList{"keyDown", "keyUp"})
        call("Input.dispatchKeyEvent", {{"type", type},
                                        {"key", key},
                                        {"text", type == "keyDown" && key.size() == 1 ? key : QString()},
                                        {"modifiers", withShift ? shift : 0}});
}

} // namespace sandtable::test
