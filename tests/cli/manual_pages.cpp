#include "cli/manual_pages.h"

#include "base/error.h"
#include "base/files.h"
#include "support/files.h"

#include <QDirIterator>
#include <QRegularExpression>

namespace sandtable::test {
namespace {

ManualPage readManualPage(const QString& path) {
    static const QRegularExpression fence("^( *)(?:```|~~~)+(.*)$");
    ManualPage page;
    page.path = path;
    std::optional<qsizetype> indent; // Of the snippet that is open.
    int number = 0;
    for (const QString& line : QString::fromUtf8(readFile(sourcePath(path))).remove('\r').split('\n')) {
        ++number;
        const QRegularExpressionMatch match = fence.match(line);
        if (match.hasMatch() && indent) {
            indent.reset();
        } else if (match.hasMatch()) {
            indent = match.capturedLength(1);
            const QStringList words = match.captured(2).split(' ', Qt::SkipEmptyParts);
            page.snippets << Snippet{path + ':' + QString::number(number), words.value(0), words.mid(1), {}};
        } else if (indent) {
            page.snippets.last().text += line.mid(*indent) + '\n';
        } else {
            page.prose += line + '\n';
        }
    }
    if (indent)
        throw Error(page.snippets.last().place + ": The fence is never closed.");
    return page;
}

QList<ManualPage> readManual() {
    QStringList paths;
    for (QDirIterator files(sourcePath("docs"), {"*.md"}, QDir::Files, QDirIterator::Subdirectories); files.hasNext();)
        paths << QDir(sourcePath({})).relativeFilePath(files.next());
    paths.sort();
    QList<ManualPage> pages{readManualPage("README.md")};
    std::ranges::transform(paths, std::back_inserter(pages), readManualPage);
    return pages;
}

QStringList firstCaptures(const QString& pattern, const QString& text) {
    QStringList captures;
    for (auto matches = QRegularExpression(pattern).globalMatch(text); matches.hasNext();)
        captures << matches.next().captured(1).simplified();
    return captures;
}

} // namespace

QStringList ManualPage::codeSpans() const {
    return firstCaptures("`([^`]+)`", prose);
}

QStringList ManualPage::links() const {
    return firstCaptures(R"(\]\(([^)]+)\))", QString(prose).remove(QRegularExpression("`[^`]+`")));
}

QStringList ManualPage::anchors() const {
    QStringList anchors;
    for (const QString& heading : firstCaptures("(?m)^#+ (.*)$", prose))
        anchors << heading.toLower().remove(QRegularExpression(R"([^\w -])")).replace(' ', '-');
    return anchors;
}

const QList<ManualPage>& manualPages() {
    static const QList<ManualPage> pages = readManual();
    return pages;
}

bool isBuildCommand(const QString& command) {
    static const QRegularExpression start(R"(^(\./dev|cmake|ctest|sudo apt install) )");
    return command.contains(start);
}

} // namespace sandtable::test
