#include "preview/transcript_list.h"

#include "widgets/look.h"

#include <QPainter>
#include <QStyledItemDelegate>

namespace sandtable::ui {
namespace {

using debug::TranscriptLine;

struct LineLook {
    const char* icon;
    QColor render::Theme::* mark;
    QColor render::Theme::* ink;
};

LineLook lookOfLine(TranscriptLine::Kind kind) {
    using render::Theme;
    switch (kind) {
    case TranscriptLine::Kind::Event: return {"bell", &Theme::accent, &Theme::accent};
    case TranscriptLine::Kind::Change: return {"arrow-return-right", &Theme::muted, &Theme::muted};
    case TranscriptLine::Kind::Action: return {"lightning-charge-fill", &Theme::live, &Theme::text};
    case TranscriptLine::Kind::Remark: break;
    }
    return {"info-circle", &Theme::warning, &Theme::muted};
}

/// A tree asks for a row's height without saying how wide it is, so a long line would be cut short.
class WrappedLines : public QStyledItemDelegate {
public:
    explicit WrappedLines(QTreeWidget& list) : QStyledItemDelegate(&list), m_list(list) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        constexpr int iconAndMargins = 30;
        const int width = m_list.viewport()->width() - m_list.columnWidth(0) - iconAndMargins;
        const QRect text = option.fontMetrics.boundingRect({0, 0, width, 0}, Qt::TextWordWrap, index.data().toString());
        return {width, text.height() + 6};
    }

private:
    const QTreeWidget& m_list;
};

} // namespace

TranscriptList::TranscriptList(Playback& playback) : m_playback(playback) {
    setAccessibleName(tr("Transcript"));
    setColumnCount(2);
    setColumnWidth(0, 68);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setFrameShape(QFrame::NoFrame);
    setFocusPolicy(Qt::TabFocus);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setWordWrap(true);
    setItemDelegateForColumn(1, new WrappedLines(*this));
    setIconSize({13, 13});
    setMinimumHeight(44);
    // Going there changes the rows, of which the view is still using one.
    const auto goSoon = [this](QTreeWidgetItem* item) {
        QTimer::singleShot(0, this,
                           [this, tick = m_lines.value(indexOfTopLevelItem(item)).tick] { m_playback.seek(tick); });
    };
    connect(this, &QTreeWidget::itemClicked, this, goSoon);
    connect(this, &QTreeWidget::itemActivated, this, goSoon);
    onThemeChange(*this, [this] { colourLines(); });
}

void TranscriptList::refresh(const QString& whenEmpty) {
    constexpr int mostPast = 150;
    constexpr int mostAhead = 50;
    const debug::Recording* run = m_playback.recording();
    const QList<TranscriptLine> lines = run ? debug::transcriptOf(*run, mostPast, mostAhead) : QList<TranscriptLine>();
    const int past = static_cast<int>(
        std::ranges::count_if(lines, [&](const TranscriptLine& line) { return line.tick <= run->tick(); }));
    if (std::exchange(m_whenEmpty, whenEmpty) != whenEmpty)
        viewport()->update();
    if (lines == m_lines && past == m_past)
        return;
    // While a run plays, a few lines leave at the top and a few come at the bottom. The others keep their rows.
    const int first = lines.isEmpty() ? -1 : static_cast<int>(m_lines.indexOf(lines.first()));
    for (int gone = first < 0 ? countOf(m_lines) : first; gone > 0; --gone, m_lines.removeFirst())
        delete topLevelItem(0);
    const auto kept = std::ranges::mismatch(lines, std::as_const(m_lines)).in1;
    while (topLevelItemCount() > kept - lines.begin())
        delete topLevelItem(topLevelItemCount() - 1);
    std::for_each(kept, lines.end(), [this](const TranscriptLine& line) { addLine(line); });
    m_lines = lines;
    m_past = past;
    colourLines();
    showPresent();
}

void TranscriptList::addLine(const TranscriptLine& line) {
    const bool namesAgent = m_playback.simulation()->world().agents.size() > 1 && !line.agent.isEmpty();
    auto* item = new QTreeWidgetItem(
        {tr("%1 s").arg(toSeconds(line.time), 0, 'f', 2), namesAgent ? line.agent + ": " + line.text : line.text});
    item->setTextAlignment(0, Qt::AlignRight | Qt::AlignVCenter);
    item->setIcon(1, icon(lookOfLine(line.kind).icon, lookOfLine(line.kind).mark));
    item->setToolTip(0, tr("Click a line to go to its moment"));
    addTopLevelItem(item);
}

void TranscriptList::colourLines() {
    for (int row = 0; row < m_lines.size(); ++row) {
        const double opacity = row < m_past ? 1 : 0.35;
        topLevelItem(row)->setForeground(0, render::faded(theme().muted, opacity));
        topLevelItem(row)->setForeground(1, render::faded(theme().*lookOfLine(m_lines[row].kind).ink, opacity));
    }
}

void TranscriptList::showPresent() {
    if (m_past == m_lines.size())
        scrollToBottom();
    else
        scrollToItem(topLevelItem(std::max(m_past - 1, 0)), PositionAtCenter);
}

void TranscriptList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (!m_lines.isEmpty())
        return;
    QPainter painter(viewport());
    painter.setPen(theme().muted);
    painter.drawText(viewport()->rect().adjusted(24, 0, -24, 0), Qt::AlignCenter | Qt::TextWordWrap, m_whenEmpty);
}

void TranscriptList::resizeEvent(QResizeEvent* event) {
    QTreeWidget::resizeEvent(event);
    doItemsLayout();
    showPresent();
}

void TranscriptList::changeEvent(QEvent* event) {
    QTreeWidget::changeEvent(event);
    if (event->type() == QEvent::PaletteChange)
        colourLines();
}

} // namespace sandtable::ui
