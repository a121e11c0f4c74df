#pragma once

#include "document/recovery.h"

class QMenu;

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

    void offerRecovery();
    /// Asks what to do if another program has changed the file.
    void checkDisk();

    static QStringList recent();
    /// As resource paths.
    static QStringList examples();

signals:
    void changed();
    void saved();

private:
    void load(const QString& path);
    void adopt(const Document& document, const QString& path, const QString& title);
    bool write(const QString& path);
    bool hasChangedOnDisk() const;
    void remember(const QString& path);

    OpenDocument& m_document;
    QWidget& m_window;
    Recovery m_recovery;
    QString m_path;
    QString m_title;
    QByteArray m_onDisk;   ///< What was read or written last.
    QByteArray m_declined; ///< A version on disk that the user chose not to load.
    bool m_isAsking = false;
};

/// Gives the position of the button that was chosen. The first is the default, and Escape gives the last.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers);

} // namespace sandtable::ui
