#include "window/files.h"

#include "base/error.h"
#include "base/files.h"
#include "exporting/targets.h"
#include "formats/document_file.h"
#include "formats/open_file.h"

#include <QCoreApplication>
#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QSettings>

namespace sandtable::ui {
namespace {

QString documentFilter() {
    return Files::tr("Sandtable documents (*.%1)").arg(documentSuffix);
}

QByteArray bytesOrNothing(const QString& path) {
    try {
        return readFile(path);
    } catch (const Error&) {
        return {};
    }
}

} // namespace

int ask(QWidget* parent, const QString& question, const QString& detail, const QStringList& answers) {
    QMessageBox box(QMessageBox::NoIcon, QCoreApplication::applicationName(), {}, {}, parent);
    box.setTextFormat(Qt::RichText);
    box.setText("<b>" + question.toHtmlEscaped() + "</b>" + Qt::convertFromPlainText(detail, Qt::WhiteSpaceNormal));
    QList<QAbstractButton*> buttons;
    for (const QString& answer : answers)
        buttons << box.addButton(answer, QMessageBox::ActionRole);
    box.setDefaultButton(static_cast<QPushButton*>(buttons.first()));
    box.setEscapeButton(buttons.last());
    box.exec();
    return static_cast<int>(box.clickedButton() ? buttons.indexOf(box.clickedButton()) : buttons.size() - 1);
}

Files::Files(OpenDocument& document, QWidget& window)
    : m_document(document), m_window(window), m_recovery(document), m_title(tr("Untitled")) {}

QString Files::folder() const {
    return QFileInfo(m_path.isEmpty() ? recent().value(0, QDir::current().filePath(m_title)) : m_path).absolutePath();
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

void Files::adopt(const Document& document, const QString& path, const QString& title) {
    m_path = path.isEmpty() ? path : QFileInfo(path).absoluteFilePath();
    m_title = title;
    m_onDisk = path.isEmpty() ? QByteArray() : bytesOrNothing(path);
    m_recovery.setOriginal(m_path);
    m_exportAnswers.clear();
    m_document.reset(document);
    emit changed();
}

void Files::makeNew() {
    if (mayClose())
        adopt(blankDocument(), {}, tr("Untitled"));
}

void Files::chooseAndOpen() {
    const QString all =
        tr("All that Sandtable reads (*.%1 *.%2 *.%3)").arg(documentSuffix, replaySuffix, importSuffixes().join(" *."));
    const QString path =
        QFileDialog::getOpenFileName(&m_window, tr("Open or import"), folder(), all + ";;" + documentFilter());
    if (!path.isEmpty())
        open(path);
}

void Files::open(const QString& path) {
    if (mayClose())
        load(path);
}

void Files::load(const QString& path) {
    try {
        Imported imported = openFile(path);
        const Replay replay = std::exchange(imported.document.replay, {});
        const bool isExample = path.startsWith(':');
        adopt(imported.document, isDocumentPath(path) && !isExample && replay == Replay() ? path : QString(),
              QFileInfo(path).completeBaseName());
        if (!isExample)
            remember(path);
        if (!imported.notices.isEmpty())
            emit m_document.messageWanted(imported.notices.join('\n'));
        if (replay != Replay())
            emit replayOpened(replay);
    } catch (const Error& error) {
        ask(&m_window, tr("The file could not be opened."), error.message(), {tr("OK")});
    }
}

bool Files::save() {
    if (m_path.isEmpty())
        return saveAs();
    if (hasChangedOnDisk() && ask(&m_window, tr("Another program has changed %1.").arg(QFileInfo(m_path).fileName()),
                                  tr("Saving replaces what it wrote."), {tr("Replace it"), tr("Cancel")}) != 0)
        return false;
    return write(m_path);
}

bool Files::saveAs() {
    QFileDialog dialog(&m_window, tr("Save as"), folder(), documentFilter());
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(documentSuffix.toString());
    dialog.selectFile(m_title + '.' + documentSuffix.toString());
    return dialog.exec() == QDialog::Accepted && write(dialog.selectedFiles().first());
}

bool Files::write(const QString& path) {
    // A file that was written by hand keeps its own spacing until something in it is changed.
    const bool isUntouched =
        m_document.history().isClean() && path == m_path && !hasChangedOnDisk() && QFile::exists(path);
    try {
        const QByteArray bytes = isUntouched ? m_onDisk : writeDocument(m_document.valueToSave());
        writeFile(path, bytes);
        m_onDisk = bytes;
    } catch (const Error& error) {
        ask(&m_window, tr("The document is not saved."), error.message(), {tr("OK")});
        return false;
    }
    m_path = path;
    m_title = QFileInfo(path).completeBaseName();
    m_recovery.setOriginal(path);
    m_document.history().setClean();
    remember(path);
    emit changed();
    exportOnSave();
    return true;
}

void Files::exportOnSave() {
    QStringList failures;
    for (const ExportTarget& target : QList(m_document.value().exports)) {
        const QString path = QDir::cleanPath(QDir(folder()).absoluteFilePath(target.file));
        if (target.onSave && !m_exportAnswers.contains(path) && needsConsent(target, folder()))
            m_exportAnswers[path] =
                ask(&m_window, tr("Let this document write %1 whenever it is saved?").arg(QFileInfo(path).fileName()),
                    tr("%1 is outside the document's folder, or not the usual file for its format.")
                        .arg(QDir::toNativeSeparators(path)),
                    {tr("Write it"), tr("Don't write")}) == 0;
        try {
            if (target.onSave && m_exportAnswers.value(path, true))
                writeTarget(m_document.value(), target, folder());
        } catch (const Error& error) {
            failures << error.message();
        }
    }
    if (!failures.isEmpty())
        emit m_document.messageWanted(tr("The document is saved, but not exported:\n%1").arg(failures.join('\n')));
}

bool Files::mayClose() {
    if (m_document.history().isClean())
        return true;
    const int answer = ask(&m_window, tr("Save the changes to %1?").arg(m_title), tr("They are lost otherwise."),
                           {tr("Save"), tr("Discard"), tr("Cancel")});
    return answer == 0 ? save() : answer == 1;
}

bool Files::hasChangedOnDisk() const {
    return !m_path.isEmpty() && QFile::exists(m_path) && bytesOrNothing(m_path) != m_onDisk;
}

void Files::checkDisk() {
    if (m_isAsking || !hasChangedOnDisk() || bytesOrNothing(m_path) == m_declined)
        return;
    const QScopedValueRollback asking(m_isAsking, true);
    m_declined = bytesOrNothing(m_path);
    const QString detail = m_document.history().isClean() ? QString() : tr("Loading it drops the changes made here.");
    if (ask(&m_window, tr("Another program has changed %1.").arg(QFileInfo(m_path).fileName()), detail,
            {tr("Load it"), tr("Keep mine")}) == 0)
        load(QString(m_path));
    else
        m_document.history().resetClean();
}

void Files::offerRecovery() {
    for (const Leftover& leftover : Recovery::leftovers()) {
        const QString title =
            leftover.original.isEmpty() ? tr("Untitled") : QFileInfo(leftover.original).completeBaseName();
        const int answer = ask(&m_window, tr("Recover the unsaved work on %1?").arg(title),
                               tr("Sandtable ended unexpectedly. A copy from %1 was kept.")
                                   .arg(QLocale().toString(leftover.time, QLocale::ShortFormat)),
                               {tr("Recover"), tr("Discard"), tr("Ask next time")});
        if (answer == 1)
            Recovery::discard(leftover.copy);
        if (answer != 0)
            continue;
        try {
            adopt(openFile(leftover.copy).document, leftover.original, title);
            m_document.history().resetClean();
            if (m_recovery.write())
                Recovery::discard(leftover.copy);
            return;
        } catch (const Error& error) {
            ask(&m_window, tr("The copy could not be opened."), error.message(), {tr("OK")});
        }
    }
}

} // namespace sandtable::ui
