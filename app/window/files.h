#pragma once

#include "document/recovery.h"
#include "formats/libraries/shelf.h"
#include "window/save_exports.h"

#include <QDir>

namespace sandtable::ui {

/// Ties an open document to a file: opening, saving, and the questions that keep work from being lost.
class Files : public QObject {
    Q_OBJECT

public:
    Files(OpenDocument& document, QWidget& window);

    /// Empty for a document that has never been saved.
    const QString& path() const { return m_origin.path; }
    QString title() const { return m_title; }
    /// Where dialogs start.
    QString folder() const;

    void makeNew(const Document& blank = blankDocument());
    void chooseAndOpen();
    /// A file of another format is shown in a preview first. It opens as a document that is not saved yet, as does an
    /// example. A large one is read in the background, and the present document stays until then.
    void open(const QString& path);
    bool isReading() const { return m_reading.isRunning(); }
    void cancelReading();
    bool save();
    bool saveAs();
    /// Asks about unsaved work. False if the user wants to go on with it.
    bool mayClose();

    /// Lets the document's exports write this file or folder on saving, wherever it is.
    void allowExport(const QString& path) { m_exportAnswers[QDir::cleanPath(path)] = true; }
    bool isExporting() const { return m_saveExports.isBusy(); }
    bool isBusy() const { return isReading() || isExporting() || m_diskCheck.isRunning(); }

    Recovery& recovery() { return m_recovery; }
    void offerRecovery(QList<Leftover> leftovers = Recovery::leftovers());
    /// Asks what to do if another program has changed the file.
    void checkDisk();

    static QStringList recent();
    /// As resource paths.
    static QStringList examples();
    /// "Offensive army" for ":/examples/offensive-army.sandtable".
    static QString exampleTitle(const QString& path);

signals:
    void changed();
    void readingChanged();
    /// The file that has just been opened is a saved run.
    void replayOpened(const sandtable::Replay& replay);
    /// The file to open is a game's log, for the document that is open.
    void logChosen(const QString& path);

private:
    struct Read {
        Document document;
        Document completed; ///< See OpenDocument::reset().
        Origin origin;
        QStringList notices;
        Replay replay;
        Shelf shelf;
    };

    /// `home` is the file that the document is to be: the paths of its libraries start from there.
    static Read readAt(const QString& path, const QString& home);
    void read(const QString& path, const QString& home, const std::function<void(const Read&)>& take,
              const AnyJob::Failed& failed);
    bool mayStillClose(const Document& agreed);
    void load(const QString& path);
    void import(const QString& path);
    void askAboutDisk(const QByteArray& onDisk);
    void reload();
    void adopt(const Read& read, const Origin& origin, const QString& title);
    void setOrigin(const Origin& origin, const QString& title);
    void recover(const Leftover& leftover, const QString& title, const QList<Leftover>& others);
    /// Those that are being typed or worked out.
    void finishEdits();
    void tell(const QString& headline, const QString& cause);
    bool write(const QString& path);
    bool mayReplace(const QString& path);
    bool mayExport(const ExportTarget& target);
    void exportOnSave();
    void remember(const QString& path);
    /// Tells the user of whatever `work` throws, under `headline`.
    bool succeeds(const QString& headline, const std::function<void()>& work);

    OpenDocument& m_document;
    QWidget& m_window;
    Recovery m_recovery;
    Origin m_origin;
    QString m_title;
    QByteArray m_declined;                ///< The fingerprint of a version on disk that the user chose not to load.
    QHash<QString, bool> m_exportAnswers; ///< By path, for this document.
    SaveExports m_saveExports;
    Job<Read> m_reading;
    Job<QByteArray> m_diskCheck;
    bool m_isAsking = false;
};

/// For a file dialog.
QString documentFilter();

/// Which answer Enter gives. A question can come up while the user types, so it must be one that loses nothing.
enum class OnEnter { Last, First };

/// Gives the position of the button that was chosen. Escape and closing give the last.
int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers,
        OnEnter onEnter = OnEnter::Last);

} // namespace sandtable::ui
