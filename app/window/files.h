#pragma once

#include "document/recovery.h"

#include <QDir>

namespace sandtable::ui {

/// Ties an open document to a file: opening, saving, and the questions that keep work from being lost.
class Files : public QObject {
    Q_OBJECT

public:
    Files(OpenDocument& document, QWidget& window);

    /// Empty for a document that has never been saved.
    const QString& path() const { return m_path; }
    QString title() const { return m_title; }
    /// Where dialogs start.
    QString folder() const;

    void makeNew();
    void chooseAndOpen();
    /// A file of another format, or an example, opens as a document that is not saved yet.
    void open(const QString& path);
    bool save();
    bool saveAs();
    /// Asks about unsaved work. False if the user wants to go on with it.
    bool mayClose();

    /// Lets the document's exports write this file on saving, wherever it is.
    void allowExport(const QString& path) { m_exportAnswers[QDir::cleanPath(path)] = true; }

    void offerRecovery();
    /// Asks what to do if another program has changed the file.
    void checkDisk();

    static QStringList recent();
    /// As resource paths.
    static QStringList examples();

signals:
    void changed();
    /// The file that has just been opened is a saved run.
    void replayOpened(const sandtable::Replay& replay);

private:
    void load(const QString& path);
    void adopt(const Document& document, const QString& path, const QString& title);
    bool write(const QString& path);
    void exportOnSave();
    bool hasChangedOnDisk() const;
    void remember(const QString& path);

    OpenDocument& m_document;
    QWidget& m_window;
    Recovery m_recovery;
    QString m_path;
    QString m_title;
    QByteArray m_onDisk;                  ///< What was read or written last.
    QByteArray m_declined;                ///< A version on disk that the user chose not to load.
    QHash<QString, bool> m_exportAnswers; ///< By path, for this document.
    bool m_isAsking = false;
};

/// Gives the position of the button that was chosen. The first is the default, and Escape gives the last.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);

} // namespace sandtable::ui
