#pragma once

#include "document/job.h"
#include "window/files.h"

#include <QScrollArea>

class QMainWindow;
class QToolButton;

namespace sandtable::ui {

/// Covers a window with the ways to begin: the examples as pictures, and the recent files. It goes for good once the
/// document is replaced or edited.
class Welcome : public QScrollArea {
    Q_OBJECT

public:
    Welcome(QMainWindow& window, OpenDocument& document, Files& files);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Card {
        QImage picture;
        QString note;
    };

    QWidget* makeStarts();
    QWidget* makeExamples();
    void drawExample(int index);
    void cover();
    void leave();

    QMainWindow& m_window;
    Files& m_files;
    QList<QToolButton*> m_examples;
    Job<Card> m_job;
};

} // namespace sandtable::ui
