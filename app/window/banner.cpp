#include "window/banner.h"

#include "widgets/look.h"

#include <QEvent>
#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QToolButton>

namespace sandtable::ui {
namespace {

constexpr int gapBelowBanner = 10;

} // namespace

Banner::Banner(QWidget* over)
    : QFrame(over), m_text(hintLabel()), m_progress(new QProgressBar), m_button(new QPushButton) {
    setProperty("role", "card");
    m_text->setProperty("role", "value");
    m_text->setAccessibleName(tr("Message"));
    m_text->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_progress->setRange(0, 0);
    m_progress->setFixedSize(90, 8);
    m_progress->setTextVisible(false);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(12, 6, 6, 6);
    layout->addWidget(m_text, 1);
    // Without something opaque behind it, each step of its animation would redraw the view under the banner.
    auto* backing = new QWidget;
    backing->setBackgroundRole(QPalette::Button);
    backing->setAutoFillBackground(true);
    backing->setFixedSize(m_progress->size());
    m_progress->setParent(backing);
    layout->addWidget(backing);
    layout->addWidget(m_button);
    layout->addWidget(iconButton("x-lg", tr("Close"),
                                 [this] {
                                     hide();
                                     if (const auto cancel = std::exchange(m_cancel, {}))
                                         cancel();
                                 }),
                      0, Qt::AlignTop);
    connect(m_button, &QPushButton::clicked, this, [this] {
        hide();
        m_clicked();
    });
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, [this] { setVisible(static_cast<bool>(m_cancel)); });
    over->installEventFilter(this);
    QFrame::setVisible(false);
}

void Banner::say(const QString& text) {
    constexpr int mostLines = 8;
    const QStringList lines = text.split('\n');
    m_cancel = {};
    m_progress->parentWidget()->hide();
    m_button->hide();
    m_text->setText(lines.mid(0, mostLines).join('\n') +
                    (lines.size() > mostLines ? '\n' + tr("… and %1 more").arg(lines.size() - mostLines) : QString()));
    setToolTip(lines.size() > mostLines ? plainTip(text) : QString());
    lines.size() == 1 ? m_timer.start(8000) : m_timer.stop();
    place();
    setVisible(!text.isEmpty());
}

void Banner::offer(const QString& text, const QString& button, const std::function<void()>& clicked) {
    say(text);
    m_timer.stop();
    m_clicked = clicked;
    m_button->setText(button);
    m_button->show();
    place();
}

void Banner::showWork(const QString& text, const std::function<void()>& cancel) {
    if (isVisible() && !m_cancel && !m_timer.isActive())
        return; // Notices that are waiting to be read matter more.
    say(text);
    m_cancel = cancel;
    m_progress->parentWidget()->show();
    // Most work is over before it could be read about.
    hide();
    m_timer.start(300);
}

void Banner::endWork() {
    if (std::exchange(m_cancel, {}))
        hide();
}

void Banner::place() {
    const int width = std::min(parentWidget()->width() - 32, 640);
    const int height = layout()->totalHeightForWidth(width);
    setGeometry((parentWidget()->width() - width) / 2, parentWidget()->height() - height - gapBelowBanner, width,
                height);
    raise();
    makeRoom();
}

void Banner::keepClearOf(QWidget* page) {
    if (m_page)
        m_page->setContentsMargins({});
    m_page = page;
    makeRoom();
}

void Banner::setVisible(bool visible) {
    QFrame::setVisible(visible);
    makeRoom();
}

void Banner::makeRoom() {
    if (m_page)
        m_page->setContentsMargins(0, 0, 0, isHidden() ? 0 : height() + gapBelowBanner + 4);
}

bool Banner::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize)
        place();
    return false;
}

} // namespace sandtable::ui
