#pragma once

#include <QStringList>

namespace sandtable::test {

/// A fenced block of the manual.
struct Snippet {
    QString place; ///< "docs/world.md:12"
    QString language;
    QStringList arguments; ///< The further words after the opening fence, which a reader does not see.
    QString text;
};

struct ManualPage {
    QString path;  ///< In the checkout.
    QString prose; ///< All but the snippets.
    QList<Snippet> snippets;

    /// What stands between backticks in the prose.
    QStringList codeSpans() const;
    /// The targets of its links and pictures, as they are written.
    QStringList links() const;
    /// Those of its headings, as both GitHub and the program make them.
    QStringList anchors() const;
};

/// README.md, and every page under docs/.
const QList<ManualPage>& manualPages();

/// Whether the command builds, tests or installs Sandtable itself. A test cannot run those: they would start it again,
/// or change the system.
bool isBuildCommand(const QString& command);

} // namespace sandtable::test
