#include "panels/debug/timeline.h"

#include "panels/debug/lane_view.h"
#include "widgets/look.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QToolButton>

namespace sandtable::ui {

Timeline::Timeline(OpenDocument& document, Playback& playback)
    : m_plots(playback), m_lanes(new LaneView(document, playback, m_plots)), m_refusal(hintLabel()) {
    auto* expression = new ExpressionEdit(document.contextOf({}), false);
    expression->setAccessibleName(tr("Plot"));
    expression->setPlaceholderText(tr("Plot an expression, such as health"));
    expression->setLineWrapMode(QPlainTextEdit::NoWrap);
    auto* scores = new QCheckBox(tr("Rule scores"));
    scores->setAccessibleName(scores->text());
    scores->setToolTip(tr("Plot the score of each rule while its condition holds"));
    m_plots.setParent(this);
    m_refusal->setProperty("role", "error");
    m_refusal->setContentsMargins(8, 2, 8, 0);
    m_refusal->hide();
    QWidget* bar =
        rowOf({expression, scores, iconButton("zoom-in", tr("Zoom in on the time"), [this] { m_lanes->zoomBy(2); }),
               iconButton("zoom-out", tr("Zoom out"), [this] { m_lanes->zoomBy(0.5); })});
    stack({m_lanes, m_refusal, bar}, m_lanes);
    connect(expression, &ExpressionEdit::accepted, this, [=, this] {
        m_refusal->setText(expression->text().isEmpty() ? QString() : m_plots.add(expression->text()));
        m_refusal->setVisible(!m_refusal->text().isEmpty());
        if (m_refusal->text().isEmpty())
            expression->setText({});
    });
    connect(expression, &ExpressionEdit::cancelled, this, [=, this] {
        expression->setText({});
        m_refusal->hide();
    });
    connect(&document, &OpenDocument::wasReset, this, [=, this] {
        emit expression->cancelled();
        scores->setChecked(false);
        for (const Plots::Series& series : std::vector(m_plots.series()))
            m_plots.remove(series.title);
    });
    connect(m_lanes, &LaneView::roomWanted, this, &Timeline::roomWanted, Qt::QueuedConnection);
    connect(scores, &QCheckBox::toggled, &m_plots, &Plots::setShowsScores);
    connect(&m_plots, &Plots::changed, this, [this] { invalidate(true); });
    connect(&playback, &Playback::logGrew, this, [this] { invalidate(true); });
    connect(&m_plots, &Plots::failed, &document, &OpenDocument::messageWanted);
    connect(&playback, &Playback::advanced, this, [this, &playback] { invalidate(playback.isPlaying()); });
}

void Timeline::refresh() {
    m_plots.catchUp();
    m_lanes->refresh();
}

} // namespace sandtable::ui
