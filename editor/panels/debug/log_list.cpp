#include "panels/debug/log_list.h"

#include "widgets/look.h"

#include <QCheckBox>
#include <QScrollBar>
#include <QTreeWidget>

namespace sandtable::ui {

LogList::LogList(Playback& playback)
    : m_playback(playback), m_list(panelList(tr("Log"), 3)), m_everyone(new QCheckBox(tr("All agents"))),
      m_actions(new QCheckBox(tr("Actions"))) {
    m_list->setColumnWidth(0, 70);
    for (QCheckBox* filter : {m_everyone, m_actions}) {
        filter->setChecked(true);
        connect(filter, &QCheckBox::toggled, this, &LogList::refresh);
    }
    stack({m_list, rowOf({m_everyone, m_actions, nullptr})}, m_list);
    m_list->setToolTip(tr("Double-click a line to go back to it"));
    connect(m_list, &QTreeWidget::itemActivated, this,
            [this](const QTreeWidgetItem* item) { m_playback.seek(item->data(0, Qt::UserRole).toLongLong()); });
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying()); });
}

void LogList::refresh() {
    constexpr int mostShown = 300;
    using Kind = sim::Happening::Kind;
    using debug::LogEntry;
    static const std::deque<LogEntry> silence;
    const debug::Run* run = m_playback.run();
    const std::deque<LogEntry>& log = run ? run->log() : silence;
    const auto isCall = [](const LogEntry& entry) { return entry.kind == Kind::Action || entry.kind == Kind::Order; };
    QList<const LogEntry*> shown;
    for (auto entry = log.rbegin(); entry != log.rend() && shown.size() < mostShown; ++entry)
        if (entry->tick <= run->tick() && (m_everyone->isChecked() || entry->agent == m_playback.followed()) &&
            (m_actions->isChecked() || !isCall(*entry)))
            shown.prepend(&*entry);
    const bool wasAtEnd = m_list->verticalScrollBar()->value() == m_list->verticalScrollBar()->maximum();
    while (m_list->topLevelItemCount() > shown.size())
        delete m_list->takeTopLevelItem(m_list->topLevelItemCount() - 1);
    for (int row = 0; row < shown.size(); ++row) {
        const LogEntry& entry = *shown[row];
        QTreeWidgetItem* item =
            row < m_list->topLevelItemCount() ? m_list->topLevelItem(row) : new QTreeWidgetItem(m_list);
        item->setText(0, tr("%1 s").arg(toSeconds(entry.time), 0, 'f', 2));
        item->setForeground(0, theme().muted);
        item->setData(0, Qt::UserRole, QVariant::fromValue(entry.tick));
        item->setText(1, entry.name);
        item->setText(2, entry.text);
        const bool warns = entry.kind == Kind::IgnoredEvent || entry.kind == Kind::RepeatedEvent ||
                           entry.kind == Kind::DroppedEvent || entry.kind == Kind::DividedByZero ||
                           entry.kind == Kind::Runaway || entry.kind == Kind::Differs;
        item->setForeground(2, warns ? theme().warning : isCall(entry) ? theme().muted : theme().text);
    }
    if (wasAtEnd)
        m_list->scrollToBottom();
}

} // namespace sandtable::ui
