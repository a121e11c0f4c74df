#include "panels/overview/code_view.h"

#include "base/lists.h"
#include "panels/overview/code_text.h"
#include "render/dense_machines.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QStackedWidget>

namespace sandtable::ui {

CodeView::CodeView(OpenDocument& document, bool offersPictures)
    : m_document(document), m_isForExport(offersPictures), m_formats(new QComboBox), m_styles(new QComboBox),
      m_outputs(new QComboBox), m_recorder(recorderBox()), m_text(new CodeText), m_picture(new QLabel),
      m_notices(new ExportNotices) {
    for (const ExportFormat& format : exportFormats())
        if (format.isText || (offersPictures && format.name != designFormat))
            m_formats->addItem(format.title, format.name);
    m_formats->setAccessibleName(tr("Format"));
    m_formats->setMaxVisibleItems(m_formats->count());
    m_styles->setAccessibleName(tr("Style"));
    m_styles->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_outputs->setAccessibleName(tr("Part"));
    m_outputs->addItem(tr("The machine"), QVariant::fromValue(codegen::Output::Machine));
    m_outputs->addItem(tr("A skeleton of its host"), QVariant::fromValue(codegen::Output::Host));
    m_outputs->addItem(tr("A self-test"), QVariant::fromValue(codegen::Output::SelfTest));
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* pages = new QStackedWidget;
    pages->addWidget(m_text);
    pages->addWidget(m_picture);
    stack({rowOf({m_formats, m_styles, m_outputs, m_recorder, nullptr, m_text->makeCopyButton()}), pages, m_notices},
          pages);
    offerOptions();
    connect(m_formats, &QComboBox::currentIndexChanged, this, &CodeView::offerOptions);
    for (const QComboBox* choice : {m_formats, m_styles, m_outputs})
        connect(choice, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
    connect(m_recorder, &QCheckBox::toggled, this, [this] { invalidate(); });
    document.onChange(Section::Logic | Section::CurrentDiagram | Section::CurrentScenario | Section::Tables, this,
                      [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

const ExportFormat& CodeView::format() const {
    return *findNamed(exportFormats(), m_formats->currentData().toString());
}

ExportOptions CodeView::options() const {
    return {format().hasCompanions ? m_outputs->currentData().value<codegen::Output>() : codegen::Output::Machine,
            m_styles->currentData().toString(),
            {},
            format().hasCompanions && m_recorder->isChecked()};
}

void CodeView::setFormat(const QString& name, const QString& style, bool records) {
    m_recorder->setChecked(records);
    m_formats->setCurrentIndex(std::max(0, m_formats->findData(name)));
    m_styles->setCurrentIndex(std::max(0, m_styles->findData(style)));
}

void CodeView::offerOptions() {
    const QSignalBlocker blocker(m_styles);
    m_styles->clear();
    m_styles->addItem(tr("Usual style"), QString());
    for (const QString& style : format().styles)
        m_styles->addItem(tr("Style: %1").arg(style), style);
    m_styles->setVisible(!format().styles.isEmpty());
    m_outputs->setVisible(format().hasCompanions);
    m_recorder->setVisible(format().hasCompanions);
}

void CodeView::refresh() {
    m_bytes.clear();
    emit changed();
    // Each click would make tens of megabytes of code anew.
    if (!m_isForExport && render::isDense(m_document.machine())) {
        m_job.cancel();
        display({{.notices = {
                      tr("This machine has too many transitions for its code to be shown here. Export… writes it.")}}});
        return;
    }
    m_job.start(
        [document = m_document.value(), at = m_document.selection(), format = format(),
         options = options()](const auto&) {
            Made made{exportAs(format.name, document, at.machine, at.scenario, options)};
            if (format.isText)
                made.code = QString::fromUtf8(made.result.bytes);
            else
                made.picture = exportAs("png", document, at.machine, at.scenario).bytes;
            return made;
        },
        [this](const Made& made) { display(made); }, [this](const QString& cause) { display({{.notices = {cause}}}); });
}

void CodeView::display(const Made& made) {
    m_bytes = made.result.bytes;
    m_notices->say(errorLines(m_document.value(), made.result.errors), made.result.notices);
    m_text->setCode(made.code);
    auto* pages = static_cast<QStackedWidget*>(m_text->parentWidget());
    pages->setCurrentIndex(format().isText ? 0 : 1);
    m_picture->clear();
    if (!made.picture.isEmpty())
        m_picture->setPixmap(QPixmap::fromImage(QImage::fromData(made.picture))
                                 .scaled(pages->size(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    emit changed();
}

} // namespace sandtable::ui
