#include "panels/compare/version_comparison.h"

#include "formats/libraries/library_paths.h"
#include "formats/libraries/shelf.h"
#include "formats/open_file.h"
#include "panels/compare/change_rows.h"
#include "panels/compare/places.h"

namespace sandtable::ui {
namespace {

/// The positions that these changes have in a later comparison.
QList<int> sameChangesIn(const diff::Difference& later, const diff::Difference& earlier, const QList<int>& changes) {
    QSet<QString> wanted;
    for (const int change : changes)
        wanted << identityOf(earlier.changes()[change]);
    QList<int> found;
    for (int change = 0; change < later.changes().size(); ++change)
        if (wanted.contains(identityOf(later.changes()[change])))
            found << change;
    return found;
}

/// As the window would open it, so that what is added then does not count as a change.
OtherVersion asIfOpened(OtherVersion version) {
    version.document.replay = {};
    version.document = withMachineAndScenario(version.document);
    return version;
}

/// A library that both have is no change, whether they name it alike, as two clones do, or each from its own folder.
Document seenFrom(const QString& home, const QStringList& listed, const OtherVersion& other) {
    Document document = other.document;
    for (QString& entry : document.libraries)
        if (!listed.contains(entry))
            entry = libraryEntry(libraryPath(entry, other.file), home);
    return document;
}

} // namespace

OtherVersion versionInFile(const QString& path, const QString& title, const QString& home) {
    const Document document = openFile(path).document;
    // A copy that was sent by itself has left its libraries behind.
    if (!document.libraryProblems.isEmpty() && !home.isEmpty())
        if (const Document here = withLibraries(document, home); here.libraryProblems.isEmpty())
            return {title, here, home};
    return {title, document, realPathOf(path)};
}

VersionComparison::VersionComparison(OpenDocument& document) : m_document(document) {
    connect(&document, &OpenDocument::changed, this, &VersionComparison::compare);
    connect(&document, &OpenDocument::wasReset, this, &VersionComparison::end);
}

void VersionComparison::begin(const std::function<OtherVersion()>& read) {
    m_reading.start([read](const auto&) { return asIfOpened(read()); },
                    [this](const OtherVersion& other) {
                        m_other = other;
                        compare();
                    },
                    [this](const QString& cause) {
                        emit changed();
                        emit m_document.messageWanted(tr("That version could not be read. %1").arg(cause));
                    });
    m_reading.waitBriefly();
    if (isBusy())
        emit changed();
}

void VersionComparison::end() {
    if (!isActive())
        return;
    m_reading.cancel();
    m_comparing.cancel();
    m_other.reset();
    m_result = {};
    emit changed();
}

void VersionComparison::compare() {
    if (!m_other)
        return;
    const auto work = [before = seenFrom(m_document.shelf().home, m_document.value().libraries, *m_other),
                       after = m_document.value()](const auto&) {
        const diff::Difference difference(before, after);
        return Result{difference, render::diagramChangesOf(difference, render::Drawn::After)};
    };
    m_comparing.start(
        work,
        [this](const Result& result) {
            m_result = result;
            emit changed();
        },
        [this](const QString& cause) {
            end();
            emit m_document.messageWanted(tr("The versions could not be compared. %1").arg(cause));
        });
    if (!isLarge(m_document.value()))
        m_comparing.waitBriefly();
}

void VersionComparison::takeBack(const QList<int>& changes) {
    if (!difference() || changes.isEmpty())
        return;
    const QString title =
        changes.size() == 1 ? tr("Take back a change") : tr("Take back %1 changes").arg(changes.size());
    editIntoVersion(m_document, title, [listed = *difference(), changes](const Document& present) {
        if (listed.after() == present)
            return listed.takenBack(changes);
        const diff::Difference fresh(listed.before(), present);
        return fresh.takenBack(sameChangesIn(fresh, listed, changes));
    });
}

} // namespace sandtable::ui
