#include "window/welcome.h"

#include "formats/open_file.h"
#include "render/map_painter.h"
#include "render/position_plot.h"
#include "widgets/look.h"
#include "window/manual.h"

#include <QFileInfo>
#include <QGridLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QPainter>
#include <QToolButton>

namespace sandtable::ui {
namespace {

constexpr QSize pictureSize(190, 124);

QLabel* headline(const QString& text, const char* role) {
    QLabel* label = hintLabel(text);
    label->setProperty("role", role);
    return label;
}

QToolButton* startButton(const QString& iconName, const QString& title, const std::function<void()>& clicked) {
    QToolButton* button = iconButton(iconName, title, clicked);
    button->setText(button->fontMetrics().elidedText(title, Qt::ElideMiddle, 180).replace('&', "&&"));
    button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    return button;
}

/// Without a map nothing happens by itself, so this is a few seconds into its first test.
QImage pictureWithoutMap(const Document& document, const render::Theme& theme) {
    constexpr int scale = 2;
    const Scenario& scenario = document.scenarios[0];
    debug::Recording run(
        {sim::makeSetup(document, scenario).setup, scenario.seed, document.tests.value(0).interventions});
    run.seek(debug::Tick{3} * scenario.ticksPerSecond);
    debug::Trail trail;
    trail.follow(run, 0);
    QImage image(pictureSize * scale, QImage::Format_RGB32);
    QPainter painter(&image);
    render::paintPositions(painter, image.rect(), *run.simulation().programOf(0), trail, theme);
    return image;
}

/// A few seconds into its first scenario.
QImage pictureOf(const Document& document, const render::Theme& theme) {
    constexpr int scale = 3;
    if (!document.scenarios[0].hasMap())
        return pictureWithoutMap(document, theme);
    sim::Simulation simulation(sim::makeSetup(document, document.scenarios[0]).setup, document.scenarios[0].seed);
    for (const QDeadlineTimer patience(200); simulation.now() < 5000 && !patience.hasExpired();)
        simulation.step();
    QImage image(pictureSize * scale, QImage::Format_RGB32);
    QPainter painter(&image);
    render::MapPainter().paint(painter, {document, document.scenarios[0], &simulation}, theme,
                               render::viewFitting(document.scenarios[0].map, image.size(), 0), image.size());
    return image;
}

} // namespace

Welcome::Welcome(QMainWindow& window, OpenDocument& document, Files& files)
    : QScrollArea(&window), m_window(window), m_files(files) {
    setAccessibleName(tr("Welcome"));
    setFrameShape(QFrame::NoFrame);
    setWidgetResizable(true);
    setAutoFillBackground(true);
    auto* page = new QWidget;
    auto* layout = new QGridLayout(page);
    layout->setHorizontalSpacing(36);
    layout->addWidget(makeStarts(), 1, 1);
    layout->addWidget(makeExamples(), 1, 2);
    for (const int edge : {0, 3}) {
        layout->setColumnStretch(edge, 1);
        layout->setRowStretch(edge, 1);
    }
    setWidget(page);
    connect(&document, &OpenDocument::changed, this, &Welcome::leave);
    // It would cover the banner that tells of the reading.
    connect(&files, &Files::readingChanged, this, [this] {
        if (m_files.isReading())
            leave();
    });
    window.installEventFilter(this);
    cover();
    show();
    setFocus();
    drawExample(0);
}

QWidget* Welcome::makeStarts() {
    auto* column = new QWidget;
    column->setFixedWidth(240);
    auto* layout = new QVBoxLayout(column);
    layout->setSpacing(4);
    layout->addWidget(headline("Sandtable", "banner"));
    layout->addWidget(hintLabel(tr("Draw a behaviour, watch it on a map, ask why, and export it.")));
    layout->addWidget(headline(tr("Start"), "heading"));
    layout->addWidget(startButton("file-earmark-plus", tr("Blank document"), [this] { m_files.makeNew(); }));
    layout->addWidget(
        startButton("keyboard", tr("Machine without a map"), [this] { m_files.makeNew(blankDocumentWithoutMap()); }));
    layout->addWidget(startButton("folder2-open", tr("Open or import…"), [this] { m_files.chooseAndOpen(); }));
    layout->addWidget(
        startButton("book", tr("Ten-minute tutorial"), [this] { showManual(&m_window, "docs/tutorial.md"); }));
    layout->addWidget(headline(tr("Recent"), "heading"));
    for (const QString& path : Files::recent()) {
        QToolButton* button =
            startButton("clock-history", QFileInfo(path).fileName(), [=, this] { m_files.open(path); });
        button->setToolTip(plainTip(path));
        layout->addWidget(button);
    }
    if (Files::recent().isEmpty())
        layout->addWidget(hintLabel(tr("What you open or save is listed here.")));
    layout->addStretch();
    return column;
}

QWidget* Welcome::makeExamples() {
    constexpr int columns = 4;
    auto* gallery = new QWidget;
    auto* layout = new QGridLayout(gallery);
    layout->addWidget(headline(tr("Examples"), "heading"), 0, 0, 1, columns);
    QPixmap blank(pictureSize);
    blank.fill(theme().canvas);
    for (const QString& path : Files::examples()) {
        QToolButton* button = iconButton({}, Files::exampleTitle(path), [=, this] { m_files.open(path); });
        button->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
        button->setIconSize(pictureSize);
        button->setIcon(blank);
        layout->addWidget(button, 1 + static_cast<int>(m_examples.size()) / columns,
                          static_cast<int>(m_examples.size()) % columns);
        m_examples << button;
    }
    return gallery;
}

void Welcome::drawExample(int index) {
    if (index == m_examples.size())
        return;
    m_job.start(
        [path = Files::examples()[index], &colors = theme()](const auto&) {
            const Document document = openFile(path).document;
            return Card{pictureOf(document, colors), document.scenarios[0].note};
        },
        [=, this](const Card& card) {
            m_examples[index]->setIcon(QPixmap::fromImage(card.picture));
            m_examples[index]->setToolTip(plainTip(card.note));
            drawExample(index + 1);
        },
        [=, this](const QString& cause) {
            m_examples[index]->setToolTip(plainTip(tr("Its picture could not be drawn. %1").arg(cause)));
            drawExample(index + 1);
        });
}

void Welcome::cover() {
    setGeometry(m_window.rect().adjusted(
        0, m_window.menuBar()->isNativeMenuBar() ? 0 : m_window.menuBar()->sizeHint().height(), 0, 0));
    raise();
}

void Welcome::leave() {
    hide();
    m_window.centralWidget()->setFocus();
    deleteLater();
}

bool Welcome::eventFilter(QObject* watched, QEvent* event) {
    if (watched == &m_window && (event->type() == QEvent::Resize || event->type() == QEvent::LayoutRequest))
        QMetaObject::invokeMethod(this, &Welcome::cover, Qt::QueuedConnection);
    return QScrollArea::eventFilter(watched, event);
}

void Welcome::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        leave();
    else
        QScrollArea::keyPressEvent(event);
}

} // namespace sandtable::ui
