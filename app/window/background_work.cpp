// How MainWindow shows the work that goes on in the background.

#include "window/main_window.h"

#include "diagram/diagram_view.h"
#include "panels/overview/use_list.h"
#include "window/banner.h"

namespace sandtable::ui {

bool MainWindow::isBusy() const {
    return m_diagram->isBusy() || m_backgroundLayout.isBusy() || m_checker.isBusy() || m_uses->isBusy() ||
           m_files.isExporting() || m_playback.isBusy();
}

void MainWindow::connectWork() {
    connect(&m_backgroundLayout, &BackgroundLayout::busyChanged, this, [this] {
        if (m_backgroundLayout.isBusy())
            m_banner->showWork(tr("Laying out…"), [this] { m_backgroundLayout.cancel(); });
        else
            m_banner->endWork();
    });
}

} // namespace sandtable::ui
