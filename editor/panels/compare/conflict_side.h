#pragma once

#include "diff/changes.h"
#include "document/still_picture.h"

#include <QFrame>

class QLabel;
class QTextEdit;

namespace sandtable::ui {

class CurveEdit;

/// One side's answer to a conflict.
struct Answer {
    QString text; ///< Empty if the side does not have the thing.
    Document document;
    diff::Place place;
    render::DiagramChanges marks;
    int change = -1; ///< Among the marks.
};

/// Shows an answer in words, and on its diagram, map or curve.
class ConflictSide : public QFrame {
    Q_OBJECT

public:
    ConflictSide(const QString& name, QAction* choose);

    /// With what differs from `other` stressed.
    void display(const Answer& answer, const Answer& other, const QString& remark);
    bool isBusy() const { return m_picture->isBusy(); }

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void showWords(const QString& text, const QString& other);
    void showPlace(const Answer& answer, const Answer& other);
    void fitText();

    QLabel* m_remark;
    QTextEdit* m_text;
    StillPicture* m_picture;
    CurveEdit* m_curve;
    QStringList m_texts; ///< Of both sides, whose pictures are to be level.
};

} // namespace sandtable::ui
