#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

namespace sandtable::ui {

struct Caption;
class Form;
class FormArea;

/// The followed agent's live values. Its health, its variables and the inputs that have no preview can be set.
class Watch : public LivePanel {
    Q_OBJECT

public:
    Watch(OpenDocument& document, Playback& playback);

protected:
    void refresh() override;

private:
    /// Whether the form is for another agent, or for machines that have been edited since.
    bool isOutdated() const;
    void build(Form& form);
    void addAgentChoice(Form& form);
    void addHealth(Form& form);
    void addInput(Form& form, int index);
    /// A field that suits the type, for an input or a variable. Gives it if it is a line of text.
    QWidget* addSetting(Form& form, const Caption& caption, engine::Op op, int index);
    void send(int event, const QStringList& texts);
    void addEvents(Form& form);
    std::function<QString()> reading(engine::Op op, int index, expr::Type type) const;
    const sim::Simulation& run() const { return *m_playback.simulation(); }
    const engine::Program& program() const { return *run().programOf(m_playback.followed()); }

    OpenDocument& m_document;
    Playback& m_playback;
    FormArea* m_area;
    std::shared_ptr<const sim::Setup> m_setup; ///< That the form was built for.
    int m_agent = engine::none;
    int m_forms = 0;
};

} // namespace sandtable::ui
