#pragma once

#include "analysis/behaviour/comparison.h"
#include "panels/compare/version_comparison.h"
#include "panels/live_panel.h"
#include "playback/witness_player.h"

class QLabel;
class QScrollArea;

namespace sandtable::ui {

/// Says for each changed machine whether it behaves differently from the other version. It searches only while it is
/// visible, a machine at a time.
class BehaviourView : public LivePanel {
    Q_OBJECT

public:
    BehaviourView(OpenDocument& document, Playback& playback, VersionComparison& comparison);

    /// Whether a verdict is still to come.
    bool isSearching() const { return m_pause.isActive() || m_pairing.isRunning() || m_searching.isRunning(); }

protected:
    void refresh() override;

private:
    using Comparison = sandtable::behaviour::Comparison;
    using Verdict = sandtable::behaviour::Verdict;

    void follow();
    void begin();
    void searchFrom(const Comparison& comparison, int next);
    void giveUp(const QString& cause);
    void showVerdicts();
    void play(const Verdict& verdict);

    OpenDocument& m_document;
    VersionComparison& m_comparison;
    WitnessPlayer m_show;
    std::optional<diff::Difference> m_subject; ///< What the verdicts are about, or will be.
    bool m_isDue = false;                      ///< Whether the search for them has yet to begin.
    QList<Verdict> m_verdicts;
    QString m_footnote;
    QTimer m_pause;
    Job<Comparison> m_pairing;
    Job<Verdict> m_searching;
    QLabel* m_status;
    QScrollArea* m_cards;
};

} // namespace sandtable::ui
