#pragma once

#include "document/library_edits.h"

#include <QFrame>

class QLabel;

namespace sandtable::ui {

/// Says that what is shown is a library's, and offers the two ways to change it.
class LibraryBar : public QFrame {
    Q_OBJECT

public:
    enum class Room { Wide, Narrow };

    LibraryBar(OpenDocument& document, Room room);

    /// It hides for nothing, and for a part of the document's own.
    void showFor(const std::optional<edits::PartOrigin>& part);

private:
    Room m_room;
    QLabel* m_text;
    edits::PartOrigin m_part;
};

/// Leaves the fields of a form to be read and copied from, and its sections to be opened.
void lockFields(QWidget& form);

} // namespace sandtable::ui
