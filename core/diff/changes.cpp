#include "diff/changes.h"

namespace sandtable::diff {

QString kindName(ChangeKind kind) {
    switch (kind) {
    case ChangeKind::Added: return "added";
    case ChangeKind::Removed: return "removed";
    case ChangeKind::Renamed: return "renamed";
    case ChangeKind::Moved: return "moved";
    case ChangeKind::Reordered: return "reordered";
    case ChangeKind::Changed: break;
    }
    return "changed";
}

} // namespace sandtable::diff
