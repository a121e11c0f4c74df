#pragma once

#include <QStringList>

#include <vector>

/// A Mermaid state diagram as plain values. Texts are as the file has them, entities and all.
namespace sandtable::mermaid {

/// `[*]` at an arrow's end, and the top of the diagram as a parent.
inline constexpr int outside = -1;

/// The top of the diagram, or one of the parts into which `--` divides a state.
struct Region {
    int parent = outside;
    int index = 0;

    bool operator==(const Region&) const = default;
};

struct Node {
    QString id;
    int line = 0;
    QString alias;
    QString stereotype; ///< "choice", "fork" or "join".
    QStringList descriptions;
    QStringList leftNotes;
    QStringList rightNotes;
    Region region;
    bool isDeclared = false; ///< Whether a statement of its own put it into its region.
};

struct Arrow {
    int from = outside;
    int to = outside;
    QString label;
    Region region;
};

/// Nodes are in the order of their first mention, arrows in that of the file.
struct Chart {
    std::vector<Node> nodes;
    std::vector<Arrow> arrows;
    QString title;
    QStringList notes;
    QString direction;
    QString settings; ///< What follows `ownMark`, in a diagram that we wrote.
    QStringList notices;
};

/// The comment that says that labels are in our own notation.
inline constexpr QStringView ownMark = u"%% sandtable:";

/// Throws Error, with the line.
Chart parse(const QString& text);

/// Text that Mermaid shows as it is, and that holds none of our notation's separators.
QString escaped(const QString& text);
/// What Mermaid shows for a label.
QString shown(const QString& label);

} // namespace sandtable::mermaid
