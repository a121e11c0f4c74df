#pragma once

#include <QPlainTextEdit>

class QCheckBox;

namespace sandtable::ui {

/// Exported code to read. Only the lines in view are coloured, so a long file shows as soon as a short one.
class CodeText : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeText();

    /// A button that puts all of it on the clipboard.
    QWidget* makeCopyButton();

protected:
    void paintEvent(QPaintEvent* event) override;
};

/// What an export has to say beside its code. It is as tall as its first few lines, and hidden without any.
class ExportNotices : public QPlainTextEdit {
    Q_OBJECT

public:
    ExportNotices();

    void say(const QStringList& errors, const QStringList& notices = {});
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return sizeHint(); }
};

/// The choice to export with the recorder.
QCheckBox* recorderBox();

} // namespace sandtable::ui
