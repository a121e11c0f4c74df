#pragma once

#include "panels/live_panel.h"
#include "playback/playback.h"

namespace sandtable::ui {

struct Caption;
class Form;
class FormArea;

/// The followed agent's live values. In a simulation its health, its variables and the inputs that have no preview can
/// be set.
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
    void addSelectedAgent(Form& form);
    void addHealth(Form& form, int agent, const QString& label);
    void addInput(Form& form, int index);
    /// A field that suits the type, for an input or a variable. Gives it if it is a line of text.
    QWidget* addSetting(Form& form, const Caption& caption, engine::Op op, int index);
    void send(int event, const QStringList& texts);
    void addEvents(Form& form);
    std::function<QString()> reading(engine::Op op, int index, expr::Type type) const;
    const sim::Debuggee& run() const { return *m_playback.debuggee(); }
    const engine::Program& program() const { return *m_playback.followedProgram(); }

    OpenDocument& m_document;
    Playback& m_playback;
    FormArea* m_area;
    // What the form was built for.
    std::shared_ptr<const void> m_programs;
    const engine::Program* m_program = nullptr;
    int m_agent = engine::none;
    int m_selected = engine::none; ///< It runs no machine.
    int m_forms = 0;
};

} // namespace sandtable::ui
