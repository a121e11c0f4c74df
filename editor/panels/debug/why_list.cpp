#include "panels/debug/why_list.h"

#include "base/lists.h"
#include "widgets/look.h"

#include <QLabel>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTextDocument>

namespace sandtable::ui {
namespace {

/// Shows a reason's details under its sentence, more quietly.
class ReasonDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return QStyledItemDelegate::sizeHint(option, index) + QSize(0, heightOfDetails(option, index));
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        QStyleOptionViewItem sentence = option;
        sentence.rect.adjust(0, 0, 0, -heightOfDetails(option, index));
        QStyledItemDelegate::paint(painter, sentence, index);
        painter->setPen(option.palette.color(QPalette::PlaceholderText));
        painter->drawText(QRect(QPoint(option.rect.left() + indent, sentence.rect.bottom() + 1),
                                QSize(widthOfDetails(option), heightOfDetails(option, index))),
                          Qt::TextWordWrap, detailsOf(index));
    }

private:
    static constexpr int indent = 36;

    static QString detailsOf(const QModelIndex& index) {
        return index.data(WhyList::detailsRole).toStringList().join('\n');
    }

    /// When a size is asked for, the option's own rectangle is not the row's yet.
    static int widthOfDetails(const QStyleOptionViewItem& option) {
        constexpr int scrollBarAndSpacing = 18;
        return std::max(40, option.widget->width() - indent - scrollBarAndSpacing);
    }

    static int heightOfDetails(const QStyleOptionViewItem& option, const QModelIndex& index) {
        const QString details = detailsOf(index);
        return details.isEmpty()
                   ? 0
                   : option.fontMetrics.boundingRect({0, 0, widthOfDetails(option), 0}, Qt::TextWordWrap, details)
                         .height();
    }
};

QIcon iconOfReason(const debug::Reason& reason) {
    if (reason.isFailure)
        return icon("x-circle-fill", &render::Theme::error);
    return reason.happened ? icon("check-circle-fill", &render::Theme::good) : icon("x-circle", &render::Theme::muted);
}

} // namespace

WhyList::WhyList(OpenDocument& document, Playback& playback)
    : m_document(document), m_playback(playback), m_difference(hintLabel()), m_heading(hintLabel()),
      m_list(new QListWidget), m_closest(new QPushButton(icon("bullseye"), tr("When did this come closest?"))) {
    m_difference->setAccessibleName(tr("Difference"));
    m_difference->setProperty("role", "error");
    for (QLabel* label : {m_difference, m_heading})
        label->setContentsMargins(10, 4, 10, 4);
    m_list->setAccessibleName(tr("Why"));
    m_list->setFrameShape(QFrame::NoFrame);
    m_list->setItemDelegate(new ReasonDelegate(m_list));
    m_list->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    m_list->setWordWrap(true);
    m_list->setSpacing(3);
    m_list->setIconSize({14, 14});
    m_list->setTextElideMode(Qt::ElideNone);
    m_list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_list->setResizeMode(QListView::Adjust);
    m_list->setMinimumHeight(40);
    m_closest->setToolTip(tr("Go to the think in which the chosen transition or rule most nearly happened"));
    stack({m_difference, m_heading, m_list, rowOf({m_closest, nullptr})}, m_list);
    connect(m_list, &QListWidget::currentRowChanged, this, &WhyList::choose);
    connect(m_closest, &QPushButton::clicked, this, &WhyList::findClosest);
    connect(&playback, &Playback::advanced, this, [this] { invalidate(m_playback.isPlaying()); });
    connect(&playback, &Playback::rewritten, this, [this] { m_search.cancel(); });
}

QString WhyList::heading() const {
    if (const auto& thought = m_playback.thought())
        return tr("%1, thinking at %2 s")
            .arg(m_playback.debuggee()->nameOf(m_playback.followed()),
                 QString::number(toSeconds(thought->time), 'f', 2));
    return m_playback.isUnderWay() && !m_playback.isPlaying()
               ? tr("Click a unit whose machine is running to read its reasons.")
               : tr("Pause or step a run to read why each transition fired or did not.");
}

QString WhyList::differenceText() const {
    if (!m_playback.difference())
        return {};
    const debug::Difference difference = *m_playback.difference();
    const double seconds = toSeconds(m_playback.debuggee()->timeAt(difference.tick - 1));
    // That of a log tells its own time.
    QStringList lines{m_playback.log()
                          ? difference.summary
                          : tr("The runs part at %1 s. %2").arg(QString::number(seconds, 'f', 2), difference.summary)};
    for (const QString& reason : difference.now)
        lines << tr("Now: %1").arg(reason);
    for (const QString& reason : difference.before)
        lines << tr("Before: %1").arg(reason);
    return lines.join('\n');
}

void WhyList::refresh() {
    const QSignalBlocker blocker(m_list);
    m_difference->setText(differenceText());
    m_difference->setVisible(!m_difference->text().isEmpty());
    m_heading->setText(heading());
    const QList<debug::Reason> reasons = m_playback.thought().value_or(debug::Thought()).reasons;
    const auto shown = [](const debug::Reason& reason) { return std::pair(reason.sentence, reason.details); };
    if (!std::ranges::equal(reasons, m_reasons, {}, shown, shown)) {
        m_list->clear();
        for (const debug::Reason& reason : reasons) {
            auto* row = new QListWidgetItem(iconOfReason(reason), reason.sentence, m_list);
            row->setData(detailsRole, reason.details);
            if (!reason.details.isEmpty())
                row->setToolTip(Qt::convertFromPlainText(reason.details.join('\n')));
        }
    }
    m_reasons = reasons;
    const Item selected = m_document.selection().items.value(0);
    const auto isSelected = [&](const debug::Reason& reason) {
        return m_playback.originOf(reason.item) == debug::Origin{m_document.machine().id, selected};
    };
    if (!chosen() || (!isSelected(*chosen()) && selected != Item())) {
        const auto found = std::ranges::find_if(std::as_const(m_reasons), isSelected);
        m_list->setCurrentRow(found == m_reasons.cend() ? -1 : static_cast<int>(found - m_reasons.cbegin()));
    }
    m_closest->setEnabled(chosen() && !chosen()->happened && !m_search.isRunning());
}

std::optional<debug::Reason> WhyList::chosen() const {
    const int row = m_list->currentRow();
    return row >= 0 && row < m_reasons.size() ? std::optional(m_reasons[row]) : std::nullopt;
}

void WhyList::choose() {
    if (const std::optional<debug::Reason> reason = chosen()) {
        const debug::Origin origin = m_playback.originOf(reason->item);
        m_document.selectMachine(indexWithId(m_document.value().machines, origin.machine), {origin.item});
        m_closest->setEnabled(chosen() && !chosen()->happened && !m_search.isRunning());
    }
}

void WhyList::findClosest() {
    const debug::Run& run = *m_playback.run();
    const int agent = m_playback.followed();
    m_search.start(
        [segment = run.segment(0, run.end()), agent, machine = m_playback.followedProgram()->machine.id,
         item = chosen()->item](const auto& cancelled) {
            return debug::closestThought(segment, agent, machine, item, cancelled);
        },
        [this](const std::optional<debug::Thought>& closest) {
            if (closest)
                m_playback.seek(closest->tick);
            refresh();
        },
        [this](const QString& cause) {
            refresh();
            emit m_document.messageWanted(tr("The run could not be searched. %1").arg(cause));
        });
    refresh();
}

} // namespace sandtable::ui
