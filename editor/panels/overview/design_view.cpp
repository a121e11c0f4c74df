#include "panels/overview/design_view.h"

#include "panels/overview/code_text.h"
#include "widgets/look.h"

#include <QCheckBox>
#include <QLabel>
#include <QLocale>
#include <QVBoxLayout>

namespace sandtable::ui {

DesignView::DesignView(OpenDocument& document, QString folder)
    : m_document(document), m_folder(std::move(folder)), m_onlyOne(new QCheckBox), m_status(hintLabel()),
      m_notices(new ExportNotices) {
    auto* about = new QLabel(
        tr("<h2>One page for those who do not have Sandtable</h2>"
           "<p>It opens in any browser, needs no network, and can be printed.</p>"
           "<ul><li>It plays the scenarios, with the map, the lit diagram, a timeline and the reasons.</li>"
           "<li>It has each machine as a diagram and in plain sentences, with its parameters and curves.</li>"
           "<li>It lists what the game must supply, the problems, and the results of the tests and sweeps.</li></ul>"));
    m_status->setAccessibleName(tr("Progress"));
    auto* middle = new QWidget;
    auto* column = new QVBoxLayout(middle);
    column->setSpacing(16);
    column->addStretch(2);
    for (QWidget* widget : QWidgetList{about, m_onlyOne, m_status})
        column->addWidget(widget);
    column->addStretch(3);
    QWidget* page = rowOf({nullptr, middle, nullptr});
    stack({page, m_notices}, page);
    connect(m_onlyOne, &QCheckBox::toggled, this, [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
    document.onChange(behaviour | Section::Libraries | Section::Diagrams, this, [this] { invalidate(); });
}

bool DesignView::isOfOneMachine() const {
    return m_onlyOne->isChecked();
}

void DesignView::setOfOneMachine(bool isOfOne) {
    m_onlyOne->setChecked(isOfOne);
}

void DesignView::refresh() {
    // A lone & would mark a key.
    m_onlyOne->setText(tr("Only the machine %1").arg(QString(m_document.machine().name).replace('&', "&&")));
    display({}, tr("Running the checks, scenarios, tests and sweeps…"));
    m_job.start(
        [document = m_document.value(), machine = isOfOneMachine() ? m_document.selection().machine : noId,
         scenario = m_document.selection().scenario, folder = m_folder](const auto& cancelled) {
            return exportAs(designFormat, document, machine, scenario, {}, {folder, &cancelled});
        },
        [this](const ExportResult& result) {
            display(result, tr("The page is ready, and takes %1.")
                                .arg(locale().formattedDataSize(result.bytes.size(), 1, QLocale::DataSizeSIFormat)));
        },
        [this](const QString& cause) { display({.notices = {cause}}, tr("The page could not be made.")); });
}

void DesignView::display(const ExportResult& result, const QString& status) {
    m_bytes = result.bytes;
    m_status->setText(status);
    m_notices->say({}, result.notices);
    emit changed();
}

} // namespace sandtable::ui
