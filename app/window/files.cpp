#include "window/files.h"

#include "base/failure.h"
#include "base/files.h"
#include "base/fingerprint.h"
#include "base/text.h"
#include "compiler/log_format.h"
#include "document/slow_edits.h"
#include "exporting/targets.h"
#include "formats/libraries/library_paths.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "importing/import_dialog.h"
#include "render/art_notices.h"
#include "widgets/look.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSettings>
#include <QStandardPaths>

namespace sandtable::ui {
namespace {

/// A file of which that cannot be told is opened as a document, which then reports the cause.
bool isToImport(const QString& path) {
    bool isDocument = true;
    attempt([&] { isDocument = isDocumentPath(path); });
    return !isDocument;
}

} // namespace

QString documentFilter() {
    return Files::tr("Sandtable documents (*.%1)").arg(documentSuffix);
}

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers, OnEnter onEnter) {
    QMessageBox box(QMessageBox::NoIcon, QCoreApplication::applicationName(), {}, {}, parent);
    box.setTextFormat(Qt::RichText);
    box.setText("<b>" + question.toHtmlEscaped() + "</b>" + Qt::convertFromPlainText(detail, Qt::WhiteSpaceNormal));
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(static_cast<QPushButton*>(onEnter == OnEnter::First ? buttons.first() : buttons.last()));
    box.setEscapeButton(buttons.last());
    box.exec();
    return static_cast<int>(box.clickedButton() ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

Files::Files(OpenDocument& document, QWidget& window)
    : m_document(document), m_window(window), m_recovery(document, window), m_title(tr("Untitled")) {
    connect(&m_saveExports, &SaveExports::failed, this, [this](const QStringList& causes) {
        emit m_document.messageWanted(tr("The document is saved, but not exported:\n%1").arg(causes.join('\n')));
    });
    connect(&m_saveExports, &SaveExports::recovered, this,
            [this] { emit m_document.messageWanted(tr("The document is saved and exported.")); });
}

QString Files::folder() const {
    if (const QString file = path().isEmpty() ? recent().value(0) : path(); !file.isEmpty())
        return QFileInfo(file).absolutePath();
    // Windows starts a program in its own folder, where a user may not save.
    return QDir::current() == QDir(QCoreApplication::applicationDirPath())
               ? QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation)
               : QDir::currentPath();
}

QString Files::exampleTitle(const QString& path) {
    return capitalised(QFileInfo(path).completeBaseName().replace('-', ' '));
}

QStringList Files::recent() {
    return QSettings().value("recentFiles").toStringList();
}

QStringList Files::examples() {
    QStringList paths;
    for (const QFileInfo& file : QDir(":/examples").entryInfoList())
        paths << file.filePath();
    return paths;
}

void Files::remember(const QString& path) {
    constexpr int mostRecent = 10;
    QStringList paths = QStringList{QFileInfo(path).absoluteFilePath()} + recent();
    paths.removeDuplicates();
    QSettings().setValue("recentFiles", paths.mid(0, mostRecent));
}

void Files::finishEdits() {
    commitTyping();
    m_document.slowEdits().finish();
}

void Files::tell(const QString& headline, const QString& cause) {
    ask(&m_window, headline, cause, {tr("OK")});
}

bool Files::succeeds(const QString& headline, const std::function<void()>& work) {
    const std::optional<Error> error = attempt(work);
    if (error)
        tell(headline, error->message());
    return !error;
}

void Files::setOrigin(const Origin& origin, const QString& title) {
    m_diskCheck.cancel();
    m_origin = origin;
    m_title = title;
    m_declined.clear();
    m_recovery.setOrigin(origin);
    emit changed();
}

void Files::adopt(const Read& read, const Origin& origin, const QString& title) {
    cancelReading();
    m_document.reset(read.document, read.completed, read.shelf);
    m_exportAnswers.clear();
    setOrigin(origin, title);
}

void Files::makeNew(const Document& blank) {
    if (mayClose())
        adopt({blank, withMachineAndScenario(blank)}, {}, tr("Untitled"));
}

void Files::chooseAndOpen() {
    const QString all = tr("All that Sandtable reads (*.%1 *.%2 *.%3 *.%4)")
                            .arg(documentSuffix, replaySuffix, logs::suffix, importSuffixes().join(" *."));
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Open or import"), folder(), all + ";;" + documentFilter());
    if (!path.isEmpty())
        open(path);
}

void Files::open(const QString& path) {
    if (QFileInfo(path).suffix().compare(logs::suffix, Qt::CaseInsensitive) == 0)
        emit logChosen(path);
    else if (isToImport(path))
        import(path);
    else if (mayClose())
        load(path);
}

void Files::import(const QString& path) {
    cancelReading();
    const std::optional<Document> document =
        previewImport(&m_window, path, tr("It opens as a new document, and the file stays as it is."));
    if (!document || !mayClose())
        return;
    adopt({*document, withMachineAndScenario(*document)}, {}, QFileInfo(path).completeBaseName());
    remember(path);
}

Files::Read Files::readAt(const QString& path, const QString& home) {
    // Taken first: a change between the two readings then leads to a question, and is not overwritten.
    const Origin origin{QFileInfo(path).absoluteFilePath(), fingerprintOfFile(path)};
    Imported imported = render::withArtNotices(openFileAlone(path));
    const Replay replay = std::exchange(imported.document.replay, {});
    // A saved run and an example open as documents that have no file yet.
    const QString owner = replay == Replay() && !home.startsWith(':') ? home : QString();
    Document document = relocated(imported.document, home, owner);
    const Shelf shelf = readShelf(document.libraries, realPathOf(owner));
    document = joined(document, shelf);
    return {document, withMachineAndScenario(document), origin, imported.notices + libraryNotices(document), replay,
            shelf};
}

void Files::read(const QString& path, const QString& home, const std::function<void(const Read&)>& take,
                 const AnyJob::Failed& failed) {
    m_reading.start([=](const auto&) { return readAt(path, home); },
                    [=, this](const Read& read) {
                        emit readingChanged();
                        take(read);
                    },
                    [=, this](const QString& cause) {
                        emit readingChanged();
                        failed(cause);
                    });
    m_reading.waitBriefly();
    emit readingChanged();
}

void Files::cancelReading() {
    m_reading.cancel();
    emit readingChanged();
}

/// The user can go on working while a file is read.
bool Files::mayStillClose(const Document& agreed) {
    finishEdits();
    return m_document.value() == agreed || mayClose();
}

void Files::load(const QString& path) {
    const auto take = [=, this, agreed = m_document.value()](const Read& read) {
        if (!mayStillClose(agreed))
            return;
        const bool isExample = path.startsWith(':');
        adopt(read, !isExample && read.replay == Replay() ? read.origin : Origin(), QFileInfo(path).completeBaseName());
        if (!isExample)
            remember(path);
        if (!read.notices.isEmpty())
            emit m_document.messageWanted(read.notices.join('\n'));
        if (read.replay != Replay())
            emit replayOpened(read.replay);
    };
    read(path, path, take, [this](const QString& cause) { tell(tr("The file could not be opened."), cause); });
}

void Files::reload() {
    const auto take = [this](const Read& read) {
        m_document.shelve(read.shelf);
        m_document.replace(tr("Load from disk"), read.document, read.completed);
        m_document.history().setClean();
        m_exportAnswers.clear();
        setOrigin(read.origin, m_title);
    };
    read(path(), path(), take, [this](const QString& cause) { tell(tr("The file could not be loaded."), cause); });
}

bool Files::save() {
    return path().isEmpty() ? saveAs() : write(QString(path()));
}

bool Files::saveAs() {
    QFileDialog dialog(&m_window, tr("Save as"), folder(), documentFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(documentSuffix.toString());
    dialog.selectFile(m_title + '.' + documentSuffix.toString());
    return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().first());
}

bool Files::mayReplace(const QString& path) {
    if (QFileInfo(path) != QFileInfo(m_origin.path) || !hasChangedSince(path, m_origin.fingerprint))
        return true;
    const QString question = m_origin.fingerprint.isEmpty() ? tr("%1 may have changed since this work was begun.")
                                                            : tr("Another program has changed %1.");
    return ask(&m_window, question.arg(QFileInfo(path).fileName()),
               tr("Saving replaces what is in it now. To keep both, cancel and choose Save as."),
               {tr("Replace it"), tr("Cancel")}) == 0;
}

bool Files::write(const QString& path) {
    finishEdits();
    // A file that was written by hand keeps its own spacing until something in it is changed.
    bool isSaved = m_document.history().isClean() && path == m_origin.path && !m_origin.fingerprint.isEmpty() &&
                   fingerprintOfFile(path) == m_origin.fingerprint;
    if (!isSaved)
        succeeds(tr("The document is not saved."), [&] {
            // Made first, as that can take long enough for the file to change.
            const QByteArray bytes =
                writeDocumentFor(path, relocated(m_document.valueToSave(), m_document.shelf().home, path));
            if (!mayReplace(path))
                return;
            writeFile(path, bytes);
            m_document.shelve({realPathOf(path)});
            m_document.history().setClean();
            setOrigin({path, fingerprintOf(bytes)}, QFileInfo(path).completeBaseName());
            isSaved = true;
        });
    if (isSaved) {
        remember(path);
        exportOnSave();
    }
    return isSaved;
}

bool Files::mayExport(const ExportTarget& target) {
    const QString path = QDir::cleanPath(QDir(folder()).absoluteFilePath(target.file));
    if (!m_exportAnswers.contains(path) && needsConsent(target, folder())) {
        const QString why = isWhole(target)
                                ? tr("%1 is not below the document's folder. Files in it would be written and removed.")
                                : tr("%1 is outside the document's folder, or not the usual file for its format.");
        m_exportAnswers[path] =
            ask(&m_window, tr("Let this document write %1 whenever it is saved?").arg(QFileInfo(path).fileName()),
                why.arg(QDir::toNativeSeparators(path)), {tr("Write it"), tr("Don't write")}) == 0;
    }
    return m_exportAnswers.value(path, true);
}

void Files::exportOnSave() {
    QList<ExportTarget> targets;
    std::ranges::copy_if(QList(m_document.value().exports), std::back_inserter(targets),
                         [this](const ExportTarget& target) { return target.onSave && mayExport(target); });
    m_saveExports.write(m_document.value(), targets, folder());
}

bool Files::mayClose() {
    finishEdits();
    if (m_document.history().isClean())
        return true;
    const int answer = ask(&m_window, tr("Save the changes to %1?").arg(m_title), tr("They are lost otherwise."),
                           {tr("Save"), tr("Discard"), tr("Cancel")}, OnEnter::First);
    return answer == 0 ? save() : answer == 1;
}

void Files::checkDisk() {
    if (m_isAsking || isReading() || m_origin.fingerprint.isEmpty())
        return;
    m_diskCheck.start([path = path()](const auto&) { return fingerprintOfFile(path); },
                      [this](const QByteArray& onDisk) { askAboutDisk(onDisk); },
                      [this](const QString& cause) { emit m_document.messageWanted(cause); });
    m_diskCheck.waitBriefly();
}

void Files::askAboutDisk(const QByteArray& onDisk) {
    if (onDisk == m_origin.fingerprint || (!onDisk.isEmpty() && onDisk == m_declined))
        return;
    const QScopedValueRollback asking(m_isAsking, true);
    finishEdits();
    const bool isEdited = !m_document.history().isClean();
    // Until the file is loaded, or if it is gone, this version exists nowhere else.
    m_document.history().resetClean();
    m_declined = onDisk;
    if (!onDisk.isEmpty() && ask(&m_window, tr("Another program has changed %1.").arg(QFileInfo(path()).fileName()),
                                 isEdited ? tr("Loading it replaces the changes made here. Undo brings them back.")
                                          : tr("Loading it can be undone."),
                                 {tr("Load it"), tr("Keep mine")}, isEdited ? OnEnter::Last : OnEnter::First) == 0)
        reload();
}

void Files::offerRecovery(QList<Leftover> leftovers) {
    while (!leftovers.isEmpty()) {
        const Leftover leftover = leftovers.takeFirst();
        const QString title =
            leftover.origin.path.isEmpty() ? tr("Untitled") : QFileInfo(leftover.origin.path).completeBaseName();
        const QString time = QLocale::system().toString(leftover.time, QLocale::ShortFormat);
        const int answer = ask(&m_window, tr("Recover the unsaved work on %1?").arg(title),
                               leftover.host.isEmpty()
                                   ? tr("Sandtable ended unexpectedly. A copy from %1 was kept.").arg(time)
                                   : tr("A copy from %1 was kept by Sandtable on %2, where it may still be running.")
                                         .arg(time, leftover.host),
                               {tr("Recover"), tr("Discard"), tr("Ask next time")}, OnEnter::First);
        if (answer == 1)
            Recovery::discard(leftover.copy);
        if (answer == 0 && mayClose()) {
            recover(leftover, title, leftovers);
            return;
        }
    }
}

void Files::recover(const Leftover& leftover, const QString& title, const QList<Leftover>& others) {
    const auto take = [=, this, agreed = m_document.value()](const Read& read) {
        if (!mayStillClose(agreed))
            return;
        adopt(read, leftover.origin, title);
        m_document.history().resetClean();
        m_recovery.takeOver(leftover.copy);
        QMetaObject::invokeMethod(this, &Files::checkDisk, Qt::QueuedConnection);
    };
    read(leftover.copy, leftover.origin.path, take, [=, this](const QString& cause) {
        tell(tr("The copy could not be opened."), cause);
        offerRecovery(others);
    });
}

} // namespace sandtable::ui
