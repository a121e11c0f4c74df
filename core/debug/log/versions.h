#pragma once

#include "compiler/program.h"
#include "debug/log/log.h"

namespace sandtable::logs {

/// A machine that is ready to play a log, with its names as the log's texts.
struct Version {
    Machine machine; ///< As the document has it.
    std::shared_ptr<const engine::Program> program;
    QString hash;
    std::vector<Value> inputs; ///< As in the program, and likewise the next three.
    std::vector<Value> actions;
    std::vector<Value> variables;
    std::vector<Value> nodes;    ///< Of the sensors and orders.
    std::array<Value, 2> scopes; ///< Of a claim: the world, the team.
    // By a text's number.
    QHash<int, int> slotOfKey;
    QHash<int, int> stateOfName;
    QHash<int, int> eventOfName;
    QList<Machine> machines; ///< All of that document's, for those that run inside it.
};

/// The machines to play a log on: those of a document, as it is and as it has been. Any thread may use it.
class Versions {
public:
    /// With `takesLatest`, all is played on the latest document, whatever the game ran.
    Versions(std::shared_ptr<const Log> log, const Document& document, bool takesLatest = false);

    void add(const Document& edited);
    /// The one that the game ran if that is known, or else the latest without errors. Null if there is none. What it
    /// has given once, it gives again.
    const Version* find(const Heading& heading);
    /// Lets states that have been renamed since another's versions keep their old names too.
    void learnNamesFrom(Versions& earlier);
    /// Empty if find() gives what the game ran. Otherwise a sentence that says why not.
    QString noteOn(const Heading& heading);
    /// Those of the whole log. Only for the reader's thread.
    QStringList notes();
    /// Likewise, but only those on a machine for which find() gives nothing.
    QStringList notesOnUnplayed();
    /// Of the latest document's machines, in seconds.
    double shortestInterval() const;

private:
    std::unique_ptr<Version> make(const Document& document, const QString& machine) const;

    std::shared_ptr<const Log> m_log;
    bool m_takesLatest;
    mutable std::mutex m_mutex;
    QList<Document> m_documents;                                            ///< The latest first.
    std::map<std::pair<QString, QString>, std::unique_ptr<Version>> m_made; ///< By machine and hash.
    std::size_t m_notedHeadings = 0;
    QStringList m_notes;
};

} // namespace sandtable::logs
