// How MainWindow shows the work that goes on in the background.

#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "document/slow_edits.h"
#include "panels/compare/conflict_page.h"
#include "panels/compare/version_comparison.h"
#include "panels/overview/use_list.h"
#include "window/banner.h"

namespace sandtable::ui {

bool MainWindow::isBusy() const {
    return m_diagram->isBusy() || m_backgroundLayout.isBusy() || m_checker.isBusy() || m_uses->isBusy() ||
           m_files.isBusy() || m_libraries.isBusy() || m_playback.isBusy() || m_playback.isWorking() ||
           m_document.slowEdits().isBusy() || m_comparison->isBusy() || m_conflicts->isBusy() ||
           m_settingUpGit.isRunning();
}

void MainWindow::connectWork() {
    // There is one banner, so it tells of the first of these.
    const auto present = [this]() -> std::pair<QString, std::function<void()>> {
        if (m_files.isReading())
            return {tr("Opening…"), [this] { m_files.cancelReading(); }};
        if (m_document.slowEdits().isLengthy())
            return {tr("Working out the edit…"), [this] { m_document.slowEdits().cancel(); }};
        if (m_playback.isBusy())
            return {tr("Playing the log…"), [this] { m_playback.cancelLogWork(); }};
        if (m_backgroundLayout.isBusy())
            return {tr("Laying out…"), [this] { m_backgroundLayout.cancel(); }};
        return {m_playback.lengthyWork(), [this] { m_playback.cancelWork(); }};
    };
    const auto show = [=, this, shown = std::make_shared<QString>()] {
        const auto [text, cancel] = present();
        if (std::exchange(*shown, text) == text)
            return;
        text.isEmpty() ? m_banner->endWork() : m_banner->showWork(text, cancel);
    };
    connect(&m_files, &Files::readingChanged, this, show);
    connect(&m_document.slowEdits(), &SlowEdits::lengthyChanged, this, show);
    connect(&m_playback, &Playback::logChanged, this, show);
    connect(&m_playback, &Playback::workChanged, this, show);
    connect(&m_backgroundLayout, &BackgroundLayout::busyChanged, this, show);
}

} // namespace sandtable::ui
