#pragma once

#include "document/checker.h"
#include "panels/live_panel.h"

class QLabel;
class QPushButton;
class QTreeWidget;

namespace sandtable::ui {

/// What is wrong with the document. A click selects the culprit.
class ProblemList : public LivePanel {
    Q_OBJECT

public:
    ProblemList(OpenDocument& document, const Checker& checker);

protected:
    void refresh() override;

private:
    void choose();

    OpenDocument& m_document;
    const Checker& m_checker;
    QTreeWidget* m_list;
    QLabel* m_none;
    QPushButton* m_declare;
};

} // namespace sandtable::ui
