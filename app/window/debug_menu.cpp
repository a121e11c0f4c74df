// The Debug menu.

#include "window/main_window.h"

#include "base/failure.h"
#include "base/files.h"
#include "debug/replays.h"
#include "formats/libraries/libraries.h"
#include "formats/open_file.h"
#include "formats/sandtable/document_file.h"
#include "panels/trials/test_page.h"
#include "playback/debug_commands.h"
#include "widgets/look.h"
#include "window/animation_dialog.h"
#include "window/banner.h"

#include <QFileDialog>
#include <QMenu>
#include <QTabWidget>
#include <QToolBar>

namespace sandtable::ui {

void MainWindow::makeDebugMenu(QMenu& menu) {
    using On = debug::Breakpoint::On;
    command(menu, tr("&Why?"), "question-circle", Qt::Key_F6, tr("Pause, and explain the followed agent's last think"),
            [this] {
                m_playback.pause();
                raiseDock("why");
            });
    QAction* heat = command(menu, tr("&Heat"), "fire", Qt::CTRL | Qt::Key_H,
                            tr("Colour states by time spent, and arrows by how often they fired"), [] {});
    heat->setCheckable(true);
    connect(heat, &QAction::toggled, &m_playback, &Playback::setShowsHeat);
    menu.addSeparator();
    using enum DiagramMenu::For;
    m_diagramMenu.addGroup(
        {{Items, command(menu, tr("&Breakpoint"), "record-circle", Qt::Key_F9,
                         tr("Pause on entering the selected state, or on firing the selected transition"),
                         [this] { toggleBreakpoints(m_document, m_playback, On::Enter); })},
         {States, command(menu, tr("Breakpoint on &leaving"), {}, Qt::SHIFT | Qt::Key_F9,
                          tr("Pause on leaving the selected state"),
                          [this] { toggleBreakpoints(m_document, m_playback, On::Leave); })},
         {Transitions, command(menu, tr("Make the con&dition true"), "play-circle", Qt::CTRL | Qt::SHIFT | Qt::Key_F8,
                               tr("Send the selected transition's event, and set the inputs that it needs"),
                               [this] {
                                   makeConditionTrue(m_document, m_playback,
                                                     m_document.selection().idsOf(Part::Transition).value(0, noId));
                               })},
         {Transitions, command(menu, tr("&Force the transition"), "lightning", Qt::CTRL | Qt::Key_F8,
                               tr("Fire the selected transition now, whatever it waits for"),
                               [this] { forceTransition(m_document, m_playback); })},
         {Rules, command(menu, tr("&Mute or unmute the rule"), "volume-mute", {},
                         tr("Keep the selected rule from competing in this run"),
                         [this] { toggleMuting(m_document, m_playback); })}});
    command(menu, tr("Make the task s&ucceed"), "check2", {}, tr("End the followed agent's running task with success"),
            [this] { endRunningTask(m_document, m_playback, CommandKind::SucceedTask); });
    command(menu, tr("Make the task f&ail"), "x-lg", {}, tr("End the followed agent's running task with failure"),
            [this] { endRunningTask(m_document, m_playback, CommandKind::FailTask); });
    menu.addSeparator();
    QAction* compare = command(menu, tr("&Replay and compare"), "layers-half", Qt::CTRL | Qt::Key_R,
                               tr("Play the run or the log again with your edits, and stop where it goes otherwise"),
                               [this] { m_playback.replayAndCompare(); });
    QAction* stop =
        command(menu, tr("Stop &comparing"), {}, {}, tr("Take the ghosts off the map, or go back to the log as it was"),
                [this] { m_playback.stopComparing(); });
    connect(&m_playback, &Playback::advanced, stop, [=, this] { stop->setEnabled(m_playback.isComparing()); });
    command(menu, tr("&Save the run…"), "film", {}, tr("Write a file that plays this run again, for a colleague"),
            [this] { saveReplay(); });
    command(menu, tr("Save an animated &picture…"), "filetype-gif", {},
            tr("Write a stretch of this run as a GIF, for a chat or a README"), [this] { saveAnimation(); });
    menu.addSeparator();
    addLogCommands(menu);
    menu.addSeparator();
    command(menu, tr("Make this a &test"), "camera", {},
            tr("Expect the followed agent to be in its present state at this moment"), [this] {
                if (m_tests->addMoment())
                    m_pages->setCurrentWidget(m_tests);
            });
    command(menu, tr("Run the t&ests"), "clipboard-check", Qt::CTRL | Qt::SHIFT | Qt::Key_T,
            tr("Run the document's scenario tests"), [this] {
                m_pages->setCurrentWidget(m_tests);
                m_tests->runAll();
            });
    m_toolbar->addSeparator();
    m_toolbar->addActions({compare, heat});
}

void MainWindow::saveReplay() {
    if (!m_playback.recording() || m_playback.recording()->end() == 0) {
        m_banner->say(m_playback.log() ? tr("A log is saved already. Close it to save a run of the scenario.")
                                       : tr("Play a run first."));
        return;
    }
    m_playback.pause();
    QFileDialog dialog(this, tr("Save the run"), m_files.folder(), tr("Sandtable runs (*.%1)").arg(replaySuffix));
    dialog.setAcceptMode(QFileDialog::AcceptSave);
    dialog.setDefaultSuffix(replaySuffix.toString());
    dialog.selectFile(m_files.title() + '.' + replaySuffix.toString());
    if (dialog.exec() != QDialog::Accepted)
        return;
    const debug::Recording& run = *m_playback.recording();
    m_banner->showWork(tr("Saving the run…"), [this] { m_saving.cancel(); });
    const auto say = [this](const QString& outcome) {
        m_banner->endWork();
        m_banner->say(outcome);
    };
    m_saving.start(
        [edited = m_document.value(), recipe = run.recipe(), segment = run.segment(0, run.end()),
         path = dialog.selectedFiles().first()](const auto& cancelled) {
            Document document = selfContained(edited);
            document.exports.clear();
            document.replay = debug::replayOf(document, recipe, segment);
            const QByteArray bytes = writeDocumentFor(path, document);
            if (!cancelled)
                writeFile(path, bytes);
            return tr("The run is saved as %1.").arg(QDir::toNativeSeparators(path));
        },
        say, [=](const QString& cause) { say(tr("The run is not saved.\n%1").arg(cause)); });
}

void MainWindow::saveAnimation() {
    m_playback.pause();
    if (!m_playback.run() || m_playback.run()->end() == 0) {
        m_banner->say(tr("Play a run first."));
        return;
    }
    animation::Subject subject;
    const auto choose = [&] {
        subject = animation::subjectOf(m_document.value(), *m_playback.debuggee(), m_playback.followed());
    };
    if (const std::optional<Error> failure = attempt(choose)) {
        m_banner->say(failure->message());
        return;
    }
    subject.theme = &theme();
    AnimationDialog dialog(m_playback, subject, QDir(m_files.folder()).filePath(m_files.title() + ".gif"), this);
    if (dialog.exec() == QDialog::Accepted)
        m_banner->say(dialog.outcome());
}

} // namespace sandtable::ui
