#include "window/run_controls.h"

#include "base/lists.h"
#include "model/world_fields.h"
#include "widgets/look.h"
#include "widgets/typing.h"

#include <QComboBox>
#include <QLabel>
#include <QMenu>
#include <QShortcut>
#include <QSpinBox>
#include <QToolBar>
#include <QToolButton>

namespace sandtable::ui {

void addWithText(QToolBar& toolbar, QAction* action) {
    toolbar.addAction(action);
    static_cast<QToolButton*>(toolbar.widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
}

RunControls::RunControls(OpenDocument& document, Playback& playback, QMenu& menu, QToolBar& toolbar)
    : QObject(&toolbar), m_document(document), m_playback(playback), m_scenarios(new QComboBox), m_seed(new QSpinBox),
      m_clock(new QLabel), m_status(new QLabel) {
    addCommands(menu, toolbar);
    addSettings(menu, toolbar);
    document.onChange(Section::Scenarios, this, [this] { showScenario(); });
    connect(&document, &OpenDocument::selectionChanged, this, &RunControls::showScenario);
    connect(&playback, &Playback::advanced, this, &RunControls::showClock);
    connect(&playback, &Playback::playingChanged, this, [this] {
        m_play->setText(m_playback.isPlaying() ? tr("&Pause") : tr("&Play"));
        m_play->setIcon(icon(m_playback.isPlaying() ? "pause-fill" : "play-fill", &render::Theme::accent));
    });
    emit playback.playingChanged();
    showScenario();
    showClock();
}

void RunControls::addCommands(QMenu& menu, QToolBar& toolbar) {
    const auto add = [&](const QString& title, const QString& iconName, const QKeySequence& keys, const QString& help,
                         const std::function<void()>& run) {
        QAction* action = makeAction(this, title, iconName, keys, help, [=] {
            commitTyping();
            run();
        });
        menu.addAction(action);
        return action;
    };
    toolbar.addAction(add(tr("&Restart"), "arrow-counterclockwise", Qt::SHIFT | Qt::Key_F5, tr("Start the run afresh"),
                          [this] { m_playback.restart(); }));
    toolbar.addAction(add(tr("Last &change"), "skip-backward", Qt::SHIFT | Qt::Key_F7,
                          tr("Go back to where the followed agent last changed state"),
                          [this] { m_playback.backToLastChange(); }));
    toolbar.addAction(add(tr("&Back"), "skip-start", Qt::Key_F7, tr("Go back by one tick"),
                          [this] { m_playback.seek(m_playback.run() ? m_playback.run()->tick() - 1 : 0); }));
    m_play = add(tr("&Play"), "play-fill", Qt::Key_F5, tr("Play or pause"),
                 [this] { m_playback.isPlaying() ? m_playback.pause() : m_playback.play(); });
    addWithText(toolbar, m_play);
    toolbar.widgetForAction(m_play)->setFixedWidth(78);
    toolbar.addAction(
        add(tr("&Step"), "skip-end", Qt::Key_F8, tr("Advance by one tick"), [this] { m_playback.step(); }));
    toolbar.addAction(add(tr("&Next change"), "skip-forward", Qt::SHIFT | Qt::Key_F8,
                          tr("Run until the followed agent changes state"), [this] { m_playback.runToNextChange(); }));
}

void RunControls::addSettings(QMenu& menu, QToolBar& toolbar) {
    auto* speed = new QComboBox;
    for (const double factor : {0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0, 16.0, 64.0})
        speed->addItem(QLocale().toString(factor) + "×", factor);
    speed->setCurrentIndex(speed->findData(1.0));
    connect(speed, &QComboBox::currentIndexChanged, this,
            [=, this] { m_playback.setSpeed(speed->currentData().toDouble()); });
    const auto shift = [=](int by) {
        speed->setCurrentIndex(std::clamp(speed->currentIndex() + by, 0, speed->count() - 1));
    };
    menu.addSeparator();
    menu.addAction(
        makeAction(this, tr("&Faster"), {}, Qt::CTRL | Qt::Key_BracketRight, tr("Play faster"), [=] { shift(1); }));
    menu.addAction(
        makeAction(this, tr("S&lower"), {}, Qt::CTRL | Qt::Key_BracketLeft, tr("Play slower"), [=] { shift(-1); }));

    m_scenarios->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_scenarios->setMinimumContentsLength(16);
    connect(m_scenarios, &QComboBox::activated, this, [this](int index) { m_document.selectScenario(index); });
    const NumberRange seeds = infoOf(&Scenario::seed).range;
    m_seed->setRange(static_cast<int>(seeds.low), static_cast<int>(seeds.high));
    m_seed->setPrefix(tr("Seed "));
    m_seed->setKeyboardTracking(false);
    m_seed->setFixedWidth(96);
    const auto setSeed = [this](int seed) {
        m_document.editScenario(tr("Set the seed"), [=](Scenario& scenario) { scenario.seed = seed; });
    };
    connect(m_seed, &QSpinBox::valueChanged, this, setSeed);
    trackTyping(
        *m_seed, [this] { return m_seed->hasAcceptableInput() && m_seed->cleanText().toInt() != m_seed->value(); },
        [=, this] { setSeed(m_seed->cleanText().toInt()); });
    m_clock->setFixedWidth(76);
    m_clock->setAlignment(Qt::AlignCenter);
    m_status->setProperty("role", "error");
    m_status->setContentsMargins(8, 0, 0, 0);
    const QList<std::pair<QWidget*, QString>> widgets{{m_clock, tr("Game time")},
                                                      {speed, tr("Speed")},
                                                      {m_scenarios, tr("Scenario")},
                                                      {m_seed, tr("Seed")},
                                                      {m_status, {}}};
    for (const auto& [widget, name] : widgets) {
        widget->setAccessibleName(name);
        widget->setToolTip(name);
        toolbar.addWidget(widget);
    }
}

void RunControls::playOnSpace(const QList<QWidget*>& views) {
    for (QWidget* view : views)
        new QShortcut(Qt::Key_Space, view, m_play, &QAction::trigger, Qt::WidgetShortcut);
}

void RunControls::showScenario() {
    const QSignalBlocker blocker(m_seed);
    m_scenarios->clear();
    m_scenarios->addItems(namesOf(m_document.value().scenarios));
    m_scenarios->setCurrentIndex(m_document.selection().scenario);
    m_seed->setValue(m_document.scenario().seed);
}

void RunControls::showClock() {
    const sim::Simulation* simulation = m_playback.simulation();
    m_clock->setText(tr("%1 s").arg(m_playback.run() ? toSeconds(m_playback.debuggee()->now()) : 0.0, 0, 'f', 2));
    m_seed->setEnabled(!m_playback.log());
    const int seed = simulation ? m_playback.recording()->recipe().seed : m_document.scenario().seed;
    m_status->setText(simulation && !m_playback.errors().empty() ? tr("Running the last version without errors")
                      : seed != m_document.scenario().seed       ? tr("This run has seed %1").arg(seed)
                                                                 : QString());
}

} // namespace sandtable::ui
