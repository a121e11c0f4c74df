#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

namespace sandtable::ui {

class Form;
class FormArea;

/// The followed agent's live values, with switches and sliders for the inputs that have no preview.
class Watch : public LivePanel {
    Q_OBJECT

public:
    explicit Watch(Playback& playback);

protected:
    void refresh() override;

private:
    void build(Form& form);
    void addAgentChoice(Form& form);
    void addInput(Form& form, int index);
    void addEvents(Form& form);
    std::function<QString()> reading(engine::Op op, int index, expr::Type type) const;
    const sim::Simulation& run() const { return *m_playback.simulation(); }
    const engine::Program& program() const { return *run().programOf(m_playback.followed()); }

    Playback& m_playback;
    FormArea* m_area;
    int m_runs = 0;
};

} // namespace sandtable::ui
