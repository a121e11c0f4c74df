#pragma once

#include <QJsonObject>
#include <QPointF>
#include <QProcess>
#include <QSize>
#include <QTemporaryDir>

namespace sandtable::test {

/// A page in headless Chromium, worked through the DevTools pipe. No host has an address there. All throw Error if
/// the browser refuses or stops answering.
class Browser {
public:
    Browser();
    ~Browser();
    Browser(const Browser&) = delete;
    Browser& operator=(const Browser&) = delete;

    /// Returns once it has loaded. The lists below start afresh.
    void open(const QString& file, QSize window = {1400, 1000}, const QString& scheme = "light");
    QJsonObject call(const QString& method, const QJsonObject& parameters = {});
    /// The value of an expression of JavaScript; a promise is waited for.
    QJsonValue ask(const QString& expression);
    /// The texts of the elements that a selector matches.
    QStringList texts(const QString& selector);

    /// A point in the first such element, which is scrolled into view. `across` is a share of its width.
    QPointF pointIn(const QString& selector, double across = 0.5);
    /// `type` is "mousePressed", "mouseMoved" or "mouseReleased". The left button is down in between.
    void mouse(const QString& type, QPointF at);
    void click(const QString& selector);
    /// `key` is as JavaScript names it: " ", "ArrowLeft".
    void press(const QString& key, bool withShift = false);

    QStringList requests;   ///< Every address that was asked for, other than `data:` ones.
    QStringList complaints; ///< Exceptions, dialogs, and all that reached the console.

private:
    QJsonObject receive();

    QTemporaryDir m_profile;
    QProcess m_process;
    QByteArray m_received;
    QString m_session;
    int m_calls = 0;
    bool m_isLoaded = false;
};

} // namespace sandtable::test
