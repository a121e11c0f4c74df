#pragma once

#include "document/open_document.h"

#include <QDateTime>
#include <QLockFile>
#include <QTimer>

namespace sandtable::ui {

/// Unsaved work that a program which has since died left behind.
struct Leftover {
    QString copy;     ///< A document file.
    QString original; ///< The file that it was opened from, if any.
    QDateTime time;
};

/// Keeps a copy of unsaved work in the user's data folder, at most two seconds behind.
class Recovery : public QObject {
    Q_OBJECT

public:
    explicit Recovery(OpenDocument& document);
    ~Recovery() override;

    void setOriginal(const QString& path) { m_original = path; }

    /// Makes the copy now. False if it could not.
    bool write();

    static QList<Leftover> leftovers();
    static void discard(const QString& copy);

private:
    OpenDocument& m_document;
    QString m_copy;
    QString m_original;
    QLockFile m_lock;
    QTimer m_timer;
};

} // namespace sandtable::ui
