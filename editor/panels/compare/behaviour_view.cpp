#include "panels/compare/behaviour_view.h"

#include "panels/compare/behaviour_card.h"
#include "widgets/look.h"

#include <QBoxLayout>
#include <QLabel>
#include <QScrollArea>
#include <QScrollBar>

namespace sandtable::ui {

BehaviourView::BehaviourView(OpenDocument& document, Playback& playback, VersionComparison& comparison)
    : m_document(document), m_comparison(comparison), m_show(document, playback), m_status(hintLabel()),
      m_cards(new QScrollArea) {
    auto* title = new QLabel(tr("Does it behave differently?"));
    title->setProperty("role", "dock");
    m_status->setAccessibleName(tr("Search for differences"));
    m_status->setWordWrap(false);
    m_status->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_cards->setAccessibleName(tr("Verdicts"));
    m_cards->setWidgetResizable(true);
    m_cards->setFrameShape(QFrame::NoFrame);
    m_cards->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    stack({rowOf({title, m_status}), m_cards}, m_cards);
    // Typing would otherwise start the solver at every key.
    m_pause.setSingleShot(true);
    m_pause.setInterval(300);
    connect(&m_pause, &QTimer::timeout, this, &BehaviourView::begin);
    connect(&comparison, &VersionComparison::changed, this, &BehaviourView::follow);
}

void BehaviourView::follow() {
    const std::optional<diff::Difference>& now = m_comparison.difference();
    if (now && m_subject && behavesAlike(now->before(), m_subject->before()) &&
        behavesAlike(now->after(), m_subject->after()))
        return;
    m_pause.stop();
    m_pairing.cancel();
    m_searching.cancel();
    m_subject = now;
    m_isDue = now.has_value();
    m_verdicts.clear();
    m_footnote.clear();
    // Until there are new ones, the old cards stay, so that nothing jumps.
    if (m_cards->widget())
        m_cards->widget()->setEnabled(false);
    if (!now)
        delete m_cards->takeWidget();
    invalidate();
}

void BehaviourView::refresh() {
    if (m_isDue) {
        m_pause.start();
        m_status->setText(tr("Searching…"));
    } else if (m_subject && !isSearching()) {
        showVerdicts();
    }
}

void BehaviourView::begin() {
    m_isDue = false;
    m_pairing.start([versions = *m_subject](const auto&) { return Comparison(versions.before(), versions.after()); },
                    [this](const Comparison& comparison) { searchFrom(comparison, 0); },
                    std::bind_front(&BehaviourView::giveUp, this));
}

void BehaviourView::searchFrom(const Comparison& comparison, int next) {
    if (next == comparison.machines().size()) {
        m_footnote = comparison.notCompared();
        if (m_verdicts.isEmpty() && next > 0)
            m_footnote.prepend(tr("No. Each machine that both have is the same program in both.") + ' ');
        m_status->clear();
        return showVerdicts();
    }
    const int machine = comparison.machines()[next];
    m_status->setText(tr("Searching in %1…").arg(m_subject->after().machines[machine].name));
    m_searching.start([comparison, machine](
                          const auto& cancelled) { return comparison.verdictOn(machine, {.cancelled = &cancelled}); },
                      [this, comparison, next](const Verdict& verdict) {
                          if (verdict.kind != Verdict::Kind::Identical || !verdict.leftOut.isEmpty()) {
                              m_verdicts << verdict;
                              showVerdicts();
                          }
                          searchFrom(comparison, next + 1);
                      },
                      std::bind_front(&BehaviourView::giveUp, this));
}

void BehaviourView::giveUp(const QString& cause) {
    m_footnote = tr("The search could not be finished. %1").arg(cause);
    m_status->clear();
    showVerdicts();
}

void BehaviourView::showVerdicts() {
    auto* page = new QWidget;
    auto* layout = new QVBoxLayout(page);
    layout->setContentsMargins(8, 2, 8, 8);
    for (const Verdict& verdict : std::as_const(m_verdicts)) {
        auto* card = new BehaviourCard(verdict);
        // Playing can rearrange the panels, which makes the cards afresh.
        connect(card, &BehaviourCard::showWanted, this, [this, verdict] { play(verdict); }, Qt::QueuedConnection);
        layout->addWidget(card);
    }
    if (!m_footnote.isEmpty()) {
        QLabel* footnote = hintLabel(m_footnote.trimmed());
        footnote->setAccessibleName(tr("Note on the verdicts"));
        layout->addWidget(footnote);
    }
    layout->addStretch();
    const int scrolled = m_cards->verticalScrollBar()->value();
    m_cards->setWidget(page);
    m_cards->verticalScrollBar()->setValue(scrolled);
}

void BehaviourView::play(const Verdict& verdict) {
    // In a large document, the comparison can be behind the edits.
    if (!m_subject || m_isDue || !behavesAlike(m_subject->after(), m_document.value()))
        return;
    m_document.selectMachine(verdict.machine);
    m_show.start(verdict.after.inputs);
}

} // namespace sandtable::ui
