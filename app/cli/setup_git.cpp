#include "cli/commands.h"
#include "diff/git.h"

#include <QDir>

namespace sandtable::cli {

int setupGitCommand(Call& call) {
    call.parse(Call::Files::None);
    const QString attributes = diff::setUpMergeDriver(QDir::currentPath(), QCoreApplication::applicationFilePath());
    call.print(Tr::tr("Git now merges this clone's .sandtable files by meaning."));
    if (!attributes.isEmpty())
        call.print(Tr::tr("Commit %1. Everyone else then runs this command once in their own clone.").arg(attributes));
    return Success;
}

} // namespace sandtable::cli
