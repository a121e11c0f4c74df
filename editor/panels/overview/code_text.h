#pragma once

#include <QPlainTextEdit>
#include <QTimer>

class QCheckBox;

namespace sandtable::ui {

/// Exported code to read. Only the lines in view are coloured, so a long file shows as soon as a short one.
class CodeText : public QPlainTextEdit {
    Q_OBJECT

public:
    CodeText();

    /// Only what differs from the last is replaced, and much of that a little at a time.
    void setCode(const QString& code);

    /// A button that puts all of it on the clipboard.
    QWidget* makeCopyButton();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void catchUp();

    QString m_code;
    /// The document holds so many characters of the code's start, then so many to remove, then so many of its end.
    qsizetype m_head = 0;
    qsizetype m_stale = 0;
    qsizetype m_tail = 0;
    QTimer m_later;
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
