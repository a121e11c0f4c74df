#pragma once

#include "document/checker.h"
#include "panels/live_panel.h"
#include "playback/playback.h"
#include "widgets/sheet.h"

namespace sandtable::ui {

/// The transitions that a sheet shows. A row past them, or with `noId`, becomes a new transition when typed in.
using TransitionList = std::function<QList<TransitionId>()>;

/// State, condition, next state, actions, on, for, after, every, cooldown and restart.
std::vector<Column> transitionColumns(OpenDocument& document, const TransitionList& listed);
Rows transitionRows(OpenDocument& document, const TransitionList& listed);

/// The whole machine, a transition to a row. Its rules and steps, if it has any, are in a sheet above.
class TransitionTable : public LivePanel {
    Q_OBJECT

public:
    TransitionTable(OpenDocument& document, Playback& playback, const Checker& checker);

protected:
    void refresh() override;

private:
    QString problemAt(Item item, Field field) const;
    Sheet* makeRuleSheet();
    void listRows();
    void fitRuleColumns();

    OpenDocument& m_document;
    Playback& m_playback;
    const Checker& m_checker;
    QList<TransitionId> m_listed;
    QList<StateId> m_rules;
    std::optional<Store<State>> m_states; ///< What those were listed from.
    QSet<StateId> m_active;
    Sheet* m_sheet = nullptr;
    Sheet* m_ruleSheet = nullptr;
};

} // namespace sandtable::ui
