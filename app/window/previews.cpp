// MainWindow's choice between the map, the preview without one, and a log.
#include "window/main_window.h"

#include "panels/overview/contents.h"
#include "preview/machine_pane.h"
#include "preview/map_pane.h"
#include "window/arrow_buttons.h"

#include "panels/debug/log_pane.h"
#include <QDockWidget>
#include <QMenu>
#include <QStackedWidget>

namespace sandtable::ui {

QWidget* MainWindow::makePreviews() {
    m_map = new MapPane(m_document, m_playback);
    m_machinePane = new MachinePane(m_document, m_playback);
    m_machinePane->keys().listenTo(m_map->view());
    new ArrowButtons(m_document, m_playback, *m_diagram);
    m_previews = new QStackedWidget;
    m_previews->addWidget(m_map);
    m_previews->addWidget(m_machinePane);
    m_logPane = new LogPane(m_document, m_playback);
    m_previews->addWidget(m_logPane);
    m_previews->setFocusProxy(m_map);
    // Only the preview that is shown decides how narrow the panel can be.
    const auto heedCurrent = [this] {
        for (int index = 0; index < m_previews->count(); ++index)
            m_previews->widget(index)->setSizePolicy(index == m_previews->currentIndex() ? QSizePolicy::Preferred
                                                                                         : QSizePolicy::Ignored,
                                                     QSizePolicy::Preferred);
    };
    connect(m_previews, &QStackedWidget::currentChanged, m_previews, heedCurrent);
    heedCurrent();
    m_document.onChange(Section::CurrentScenario, this, [this] { showPreview(); });
    connect(&m_document, &OpenDocument::selectionChanged, this, &MainWindow::showPreview);
    connect(&m_playback, &Playback::logChanged, this, &MainWindow::showPreview);
    return m_previews;
}

void MainWindow::showPreview() {
    QWidget* wanted = m_playback.log()                 ? m_logPane
                      : m_document.scenario().hasMap() ? static_cast<QWidget*>(m_map)
                                                       : m_machinePane;
    const QWidget* shown = m_previews->currentWidget();
    if (shown == wanted)
        return;
    m_previews->setCurrentWidget(wanted);
    m_previews->setFocusProxy(wanted);
    m_docks["map"]->setWindowTitle(wanted == m_map ? tr("Map") : wanted == m_logPane ? tr("Recorded") : tr("Preview"));
    if (shown != m_machinePane && wanted != m_machinePane)
        return;
    // The preview without a map shows most of what Watch does, so it borrows some of that panel's room.
    const int height = m_docks["map"]->height();
    const int wantedHeight = wanted != m_machinePane ? m_mapHeight : std::max(height, (this->height() - 90) * 76 / 100);
    m_mapHeight = height;
    resizeDocks({m_docks["map"], m_docks["watch"]},
                {wantedHeight, std::max(1, m_docks["watch"]->height() + height - wantedHeight)}, Qt::Vertical);
}

void MainWindow::makeMapMenu(QMenu& menu) {
    menu.addActions(m_map->tools());
    menu.addSeparator();
    QAction* add =
        command(menu, tr("Add a map"), "map", {}, tr("Give this scenario open ground to paint and place things on"),
                [this] { addMapToScenario(m_document); });
    QAction* remove = command(menu, tr("Remove the map"), "trash", {},
                              tr("Keep only the agents that run a machine, and preview them without a map"),
                              [this] { removeMapOfScenario(m_document); });
    const auto follow = [=, this] {
        add->setEnabled(!m_document.scenario().hasMap());
        remove->setEnabled(m_document.scenario().hasMap());
    };
    m_document.onChange(Section::CurrentScenario, this, follow);
    connect(&m_document, &OpenDocument::selectionChanged, this, follow);
    follow();
}

} // namespace sandtable::ui
