#include "widgets/progress.h"

#include "widgets/look.h"

#include <QBoxLayout>
#include <QProgressBar>
#include <QToolButton>

namespace sandtable::ui {

Progress::Progress(const QString& format) : m_bar(new QProgressBar) {
    m_bar->setAccessibleName(tr("Progress"));
    m_bar->setFormat(format);
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(m_bar);
    layout->addWidget(iconButton("x-lg", tr("Cancel"), [this] { emit cancelled(); }));
    connect(&m_poll, &QTimer::timeout, this, [this] {
        m_bar->setMaximum(m_count->total);
        m_bar->setValue(m_count->done);
        if (isHidden())
            m_poll.stop();
    });
    hide();
}

trials::Control Progress::begin() {
    m_count = std::make_shared<Count>();
    m_bar->setRange(0, 0);
    m_poll.start(100);
    show();
    return {.progress = [count = m_count](int done, int total) {
        count->total = total;
        count->done = done;
    }};
}

} // namespace sandtable::ui
