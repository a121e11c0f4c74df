#pragma once

#include "document/job.h"
#include "panels/live_panel.h"
#include "playback/playback.h"

class QLabel;
class QListWidget;
class QPushButton;

namespace sandtable::ui {

/// Why the followed agent did what it did in its last think, and why not the rest.
class WhyList : public LivePanel {
    Q_OBJECT

public:
    static constexpr int detailsRole = Qt::UserRole;

    WhyList(OpenDocument& document, Playback& playback);

protected:
    void refresh() override;

private:
    QString heading() const;
    QString differenceText() const;
    std::optional<debug::Reason> chosen() const;
    void choose();
    void findClosest();

    OpenDocument& m_document;
    Playback& m_playback;
    QLabel* m_difference;
    QLabel* m_heading;
    QListWidget* m_list;
    QPushButton* m_closest;
    QList<debug::Reason> m_reasons;
    Job<std::optional<debug::Thought>> m_search;
};

} // namespace sandtable::ui
