// The commands that put a log, a running game or a dry run into the debugger.
#include "window/main_window.h"

#include "base/failure.h"
#include "base/text.h"
#include "compiler/compile.h"
#include "compiler/log_format.h"
#include "debug/dry_run/input_table.h"
#include "formats/tables/csv.h"
#include "formats/tables/table_file.h"
#include "importing/encoding_choice.h"
#include "window/banner.h"

#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QToolBar>

namespace sandtable::ui {

void MainWindow::addLogCommands(QMenu& menu) {
    m_toolbar->addAction(command(menu, tr("Follow the &game…"), "broadcast", Qt::CTRL | Qt::Key_F5,
                                 tr("Debug a running game, by the log that it writes"), [this] { chooseLog(true); }));
    command(menu, tr("&Open a log…"), "journal-text", {}, tr("Debug what a game has recorded"),
            [this] { chooseLog(false); });
    command(menu, tr("Dr&y-run a table…"), "table", {}, tr("Debug the machine on a table of inputs, a row to a think"),
            [this] { chooseTable(); });
    QAction* close =
        command(menu, tr("Close the log"), {}, {}, tr("Go back to the scenario"), [this] { m_playback.closeLog(); });
    close->setEnabled(false);
    connect(&m_playback, &Playback::logChanged, close, [=, this] { close->setEnabled(m_playback.log() != nullptr); });
    connect(&m_files, &Files::logChosen, this, [this](const QString& path) { m_playback.openLog(path); });
}

void MainWindow::chooseLog(bool follows) {
    QFileDialog dialog(this, follows ? tr("Follow the game: choose the log that it writes") : tr("Open a log"),
                       m_files.folder(), tr("Sandtable logs (*.%1);;All files (*)").arg(logs::suffix));
    // A game that has not been started has not made its file yet.
    dialog.setFileMode(follows ? QFileDialog::AnyFile : QFileDialog::ExistingFile);
    dialog.selectFile(QSettings().value("lastLog").toString());
    if (dialog.exec() != QDialog::Accepted)
        return;
    const QString path = dialog.selectedFiles().first();
    QSettings().setValue("lastLog", path);
    follows ? m_playback.followGame(path) : m_playback.openLog(path);
    raiseDock("timeline");
}

void MainWindow::chooseTable() {
    const engine::Compiled compiled = engine::compile(m_document.value(), m_document.machine());
    if (!compiled.runs()) {
        m_banner->say(tr("The machine has errors, which Problems lists."));
        return;
    }
    const QString path = QFileDialog::getOpenFileName(this, tr("Dry-run a table"), m_files.folder(),
                                                      tr("Tables (*.csv *.tsv);;All files (*)"));
    const auto play = [&](const QString& encoding) {
        const std::vector<Row> rows = readRows(readTableFile(path, encoding));
        m_playback.showLog(OpenLog::ofDryRun(QFileInfo(path).fileName(), *compiled.program, rows, m_document.value()));
        if (const QStringList notices = readInputTable(*compiled.program, streamOf(rows)).notices; !notices.isEmpty())
            m_banner->say(notices.join('\n'));
    };
    const auto read = [&] { readAskingEncoding(this, path, play); };
    if (const auto failure = path.isEmpty() ? std::nullopt : attempt([&] { inFile(path, read); }))
        m_banner->say(tr("The table could not be run.\n%1").arg(failure->message()));
}

} // namespace sandtable::ui
