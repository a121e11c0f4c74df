#pragma once

#include "app/menu_steps.h"
#include "base/files.h"
#include "support/files.h"
#include "support/tool.h"

#include <QLabel>
#include <QTreeWidget>

namespace sandtable::test {

/// The Monster example's file, with the first place of each text replaced by the text after it.
inline QByteArray monsterWith(const QList<QByteArray>& replacements = {}) {
    QByteArray bytes = readFile(sourcePath("resources/examples/monster.sandtable"));
    for (qsizetype at = 0; at < replacements.size(); at += 2) {
        if (!bytes.contains(replacements[at]))
            qFatal("The example has no %s", replacements[at].constData());
        bytes.replace(bytes.indexOf(replacements[at]), replacements[at].size(), replacements[at + 1]);
    }
    return bytes;
}

/// A new one, in which the user's own settings play no part.
class GitRepository {
public:
    GitRepository() {
        qputenv("GIT_CONFIG_GLOBAL", "/dev/null");
        qputenv("GIT_CONFIG_NOSYSTEM", "1");
        git({"init", "--initial-branch=main"});
        git({"config", "user.name", "Ada"});
        git({"config", "user.email", "ada@example.org"});
    }

    QString path(const QString& name) const { return m_folder.filePath(name); }
    ToolOutput tryGit(const QStringList& arguments) const {
        return runTool("git", QStringList{"-C", m_folder.path()} + arguments);
    }
    QString git(const QStringList& arguments) const {
        const ToolOutput output = tryGit(arguments);
        if (!output.succeeded)
            qFatal("git %s: %s", qPrintable(arguments.join(' ')), output.err.constData());
        return QString::fromUtf8(output.out).trimmed();
    }
    void commit(const QString& name, const QByteArray& bytes, const QString& subject) const {
        QDir().mkpath(QFileInfo(path(name)).path());
        writeFile(path(name), bytes);
        git({"add", "--all"});
        git({"commit", "--message", subject});
    }

private:
    QTemporaryDir m_folder;
};

/// With the keys: {"Compare with", "The saved file"}.
inline void inFileMenu(Designer& designer, const QStringList& entries) {
    inMenu(
        designer,
        [&] {
            designer.press(Qt::ALT | Qt::Key_F);
            designer.waitUntil([] { return !QApplication::activePopupWidget(); });
        },
        entries);
}

inline QString labelText(Designer& designer, const QString& name) {
    return designer.the<QLabel>(name).text();
}

/// Without those that are headings.
inline QStringList rowsOf(Designer& designer, const QString& list) {
    QStringList rows;
    for (QTreeWidgetItemIterator row(&designer.the<QTreeWidget>(list), QTreeWidgetItemIterator::NoChildren); *row; ++row)
        rows << (*row)->text(0);
    return rows;
}

inline void clickRow(Designer& designer, const QString& list, const QString& start,
                     Qt::KeyboardModifiers modifiers = {}, int column = 0) {
    auto& rows = designer.the<QTreeWidget>(list);
    const QTreeWidgetItem* row = rows.findItems(start, Qt::MatchStartsWith | Qt::MatchRecursive, column).value(0);
    if (!row)
        qFatal("No row of %s begins with %s", qPrintable(rowsOf(designer, list).join('|')), qPrintable(start));
    rows.scrollToItem(row);
    QTest::mouseClick(rows.viewport(), Qt::LeftButton, modifiers, QPoint(60, rows.visualItemRect(row).center().y()));
    designer.settle();
}

} // namespace sandtable::test
