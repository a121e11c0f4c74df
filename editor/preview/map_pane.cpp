#include "preview/map_pane.h"

#include "document/titles.h"
#include "render/emblems.h"
#include "widgets/look.h"

#include <QComboBox>
#include <QLabel>
#include <QPainter>
#include <QSpinBox>
#include <QToolBar>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

QIcon swatchOf(const Terrain& terrain) {
    QPixmap swatch(32, 32);
    swatch.fill(terrain.color);
    QPainter painter(&swatch);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QPen(render::faded(Qt::black, 0.35), 2));
    render::paintPattern(painter, terrain.pattern, swatch.rect());
    return swatch;
}

int codeOf(MapTool::Kind kind, PieceType piece) {
    return static_cast<int>(kind) + (kind == MapTool::Kind::Place ? static_cast<int>(piece) : 0);
}

} // namespace

MapPane::MapPane(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_view(new MapView(document, playback)), m_bar(new QToolBar),
      m_terrain(new QComboBox), m_brushBar(makeBrushBar()), m_hint(hintLabel()) {
    using Kind = MapTool::Kind;
    m_bar->setIconSize({16, 16});
    addTool(tr("Select"), "cursor", tr("Select, move and follow pieces"), Kind::Select);
    m_bar->addSeparator();
    addTool(tr("Brush"), "brush", tr("Paint terrain"), Kind::Brush);
    addTool(tr("Rectangle"), "square", tr("Paint a rectangle of terrain"), Kind::Rectangle);
    addTool(tr("Fill"), "paint-bucket", tr("Fill an area with terrain"), Kind::Fill);
    m_bar->addSeparator();
    for (int type = 0; type < pieceTypeTitles().size(); ++type)
        addTool(pieceTypeTitles()[type], iconOf(static_cast<PieceType>(type)),
                tr("Place: %1").arg(pieceTypeTitles()[type]), Kind::Place, static_cast<PieceType>(type));

    m_hint->setWordWrap(false);
    m_hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    auto* footer = new QHBoxLayout;
    footer->setContentsMargins(8, 1, 2, 1);
    footer->addWidget(m_brushBar);
    footer->addWidget(m_hint, 1);
    footer->addWidget(iconButton("arrows-fullscreen", tr("Fit the map"), [this] { m_view->fit(); }));
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(0);
    layout->addWidget(m_bar);
    layout->addWidget(m_view, 1);
    layout->addLayout(footer);
    setFocusProxy(m_view);

    connect(m_view, &MapView::toolChanged, this, &MapPane::showTool);
    connect(&document, &OpenDocument::changed, this, &MapPane::showTerrain);
    connect(&document, &OpenDocument::selectionChanged, this, &MapPane::showTerrain);
    connect(&playback, &Playback::advanced, this, &MapPane::showHint);
    showTerrain();
    showTool();
}

void MapPane::addTool(const QString& title, const QString& iconName, const QString& help, MapTool::Kind kind,
                      PieceType piece) {
    QAction* action = makeAction(this, title, iconName, {}, help, [=, this] {
        m_view->setTool({kind, piece, m_view->tool().terrain, m_view->tool().brushSize});
        m_view->setFocus();
    });
    action->setCheckable(true);
    action->setData(codeOf(kind, piece));
    m_bar->addAction(action);
    m_tools << action;
}

QWidget* MapPane::makeBrushBar() {
    auto* size = new QSpinBox;
    size->setRange(1, 64);
    size->setToolTip(tr("The brush's width in cells"));
    size->setAccessibleName(tr("Brush size"));
    m_terrain->setAccessibleName(tr("Terrain to paint"));
    m_terrain->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    const auto apply = [=, this] {
        m_view->setTool({m_view->tool().kind, m_view->tool().piece, m_terrain->currentIndex(), size->value()});
    };
    connect(size, &QSpinBox::valueChanged, this, apply);
    connect(m_terrain, &QComboBox::activated, this, apply);
    auto* bar = new QWidget;
    auto* layout = new QHBoxLayout(bar);
    layout->setContentsMargins(0, 0, 6, 0);
    layout->setSpacing(4);
    layout->addWidget(m_terrain);
    layout->addWidget(size);
    return bar;
}

void MapPane::showTerrain() {
    const QList<Terrain>& terrain = m_document.scenario().map.terrain;
    if (std::exchange(m_shownTerrain, terrain) == terrain)
        return;
    m_terrain->clear();
    for (const Terrain& kind : terrain)
        m_terrain->addItem(swatchOf(kind), kind.name);
    showTool();
}

void MapPane::showTool() {
    const MapTool& tool = m_view->tool();
    for (QAction* action : std::as_const(m_tools))
        action->setChecked(action->data() == codeOf(tool.kind, tool.piece));
    m_terrain->setCurrentIndex(tool.terrain < m_terrain->count() ? tool.terrain : 0);
    m_brushBar->setVisible(tool.kind != MapTool::Kind::Select && tool.kind != MapTool::Kind::Place);
    showHint();
}

void MapPane::showHint() {
    const int agent = m_view->steerable();
    const bool isSteered = agent != engine::none && m_playback.simulation()->world().agents[agent].steered;
    m_hint->setText(isSteered ? tr("You steer %1. Escape hands it back.").arg(m_playback.simulation()->nameOf(agent))
                              : m_view->hint());
}

} // namespace sandtable::ui
