#pragma once

namespace sandtable::ui {

/// A view that the Edit menu acts on while it has the focus.
class Editable {
public:
    virtual ~Editable() = default;

    virtual void copy() {}
    virtual void paste() {}
    /// A copy beside the selection, which leaves the clipboard alone.
    virtual void duplicate() {}
    virtual void removeSelected() {}
    /// False leaves it to the inspector.
    virtual bool renameSelected() { return false; }
    virtual void selectEverything() {}
};

} // namespace sandtable::ui
