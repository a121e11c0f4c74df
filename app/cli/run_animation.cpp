#include "cli/run_animation.h"

#include "base/text.h"

namespace sandtable::cli {
namespace {

int agentToDraw(const Call& call, const sim::Simulation& simulation) {
    QStringList names;
    for (int agent = 0; agent < simulation.agentCount(); ++agent) {
        if (!simulation.programOf(agent))
            continue;
        names << simulation.nameOf(agent);
        if (call.has("agent") ? names.last() == call.value("agent")
                              : !call.has("machine") || simulation.machineOf(agent).name == call.value("machine"))
            return agent;
    }
    if (call.has("agent"))
        throw Error(Tr::tr("No agent called “%1” runs a machine at the start.").arg(call.value("agent")) +
                        didYouMean(call.value("agent"), names),
                    0, call.file());
    return engine::none;
}

animation::Showing showingFor(const Call& call, const animation::Subject& subject) {
    using enum animation::Showing;
    const QString word = call.value("show");
    const QHash<QString, animation::Showing> showings{{"map", Map}, {"diagram", Diagram}, {"both", Both}};
    if (!showings.contains(word))
        throw call.misuse(Tr::tr("--show takes map, diagram or both, not “%1”.").arg(word));
    if (!subject.canShow(showings[word]))
        throw Error(subject.machine ? Tr::tr("This scenario has no map to show.")
                                    : Tr::tr("No agent runs a machine at the start, so there is no diagram to show."),
                    0, call.file());
    return showings[word];
}

} // namespace

QList<QCommandLineOption> animationOptions() {
    return {{"from", Tr::tr("For a GIF: the second at which it begins."), "S"},
            {"show", Tr::tr("For a GIF: map, diagram or both."), "WHAT"},
            {"agent", Tr::tr("For a GIF: whose diagram and state it shows."), "NAME"},
            {"width", Tr::tr("For a GIF: its width in pixels."), "N"},
            {"speed", Tr::tr("For a GIF: how many times faster than the run it plays."), "N"},
            {"dark", Tr::tr("For a GIF: use the dark theme.")}};
}

bool RunAnimation::isWanted(const Call& call) {
    if (call.value("picture").endsWith(".gif", Qt::CaseInsensitive))
        return true;
    for (const QCommandLineOption& option : animationOptions())
        if (const QString name = option.names().first(); call.has(name))
            throw call.misuse(Tr::tr("--%1 goes only with --picture OUT.gif.").arg(name));
    return false;
}

RunAnimation::RunAnimation(const Call& call, const Document& document, const sim::Simulation& start, debug::Tick end)
    : m_subject(inFile(call.file(), [&] { return animation::subjectOf(document, start, agentToDraw(call, start)); })) {
    if (call.has("show"))
        m_subject.showing = showingFor(call, m_subject);
    m_subject.width = call.whole("width", m_subject.width, animation::leastWidth, animation::mostWidth);
    if (call.has("dark"))
        m_subject.theme = &render::Theme::dark();

    const double from = call.number("from", 0, 0, toSeconds(start.timeAt(end)));
    // Before the first tick, no machine has started.
    m_clip = {.from = std::max<debug::Tick>(1, std::llround(from * start.ticksPerSecond())),
              .to = end,
              .ticksPerSecond = start.ticksPerSecond(),
              .speed = call.number("speed", 1, 0.1, 1000)};
    while (!call.has("speed") && m_clip.frameCount() > animation::mostFrames)
        m_clip.speed *= 2;
    if (const QString refusal = m_clip.refusal(); !refusal.isEmpty())
        throw Error(refusal, 0, call.value("picture"));
}

QByteArray RunAnimation::gifOf(const debug::Recording& run, debug::Tick end) const {
    animation::Clip clip = m_clip;
    clip.to = end;
    return animation::Animation(run, m_subject, clip).gif();
}

} // namespace sandtable::cli
