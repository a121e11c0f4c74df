#pragma once

#include "document/open_document.h"

#include <QFrame>

namespace sandtable::ui {

/// A field on the canvas. Enter, or a click elsewhere, keeps what was typed; Escape drops it.
class InPlace : public QFrame {
    Q_OBJECT

public:
    /// `apply` gives why the name is refused, or nothing.
    static InPlace* forName(QWidget* canvas, const QString& name, const std::function<QString(const QString&)>& apply);
    static InPlace* forExpression(QWidget* canvas, const ExpressionContext& context, const QString& source,
                                  const QString& placeholder, const std::function<void(const QString&)>& apply);

    /// For several lines, which Shift+Enter parts.
    static InPlace* forText(QWidget* canvas, const QString& text, const std::function<void(const QString&)>& apply);

    /// Says under the field how to go on.
    void explain(const QString& hint);
    void centreOn(QPointF pixel);
    void dismiss();

signals:
    /// Ended by Enter.
    void confirmed();
    /// Ended by Tab, which a name's field takes only if this is connected.
    void tabbed();

protected:
    bool event(QEvent* event) override;
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    InPlace(QWidget* canvas, QWidget* field, int width);
    void end(bool isConfirmed, void (InPlace::*signal)() = &InPlace::confirmed);

    std::function<bool()> m_apply;
    bool m_hasEnded = false;
};

} // namespace sandtable::ui
