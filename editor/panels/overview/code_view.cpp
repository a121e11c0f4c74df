#include "panels/overview/code_view.h"

#include "analysis/analysis.h"
#include "base/lists.h"
#include "widgets/look.h"

#include <QApplication>
#include <QClipboard>
#include <QComboBox>
#include <QLabel>
#include <QPlainTextEdit>
#include <QRegularExpression>
#include <QScrollBar>
#include <QStackedWidget>
#include <QSyntaxHighlighter>
#include <QToolButton>

namespace sandtable::ui {
namespace {

/// Enough to tell code from comment in every language that is exported.
class CodeColors : public QSyntaxHighlighter {
public:
    using QSyntaxHighlighter::QSyntaxHighlighter;

protected:
    void highlightBlock(const QString& text) override {
        static const QRegularExpression parts(
            R"(("(?:[^"\\]|\\.)*+")|((?:--\s|//|#\s).*|^\s*(?:--|#)$)|\b(\d+(?:\.\d+)?|true|false|nil|null)\b|)"
            R"(\b(and|bool|break|case|class|const|do|double|elif|else|elseif|end|export|for|func|function|if|in|let|)"
            R"(local|new|not|or|private|public|return|static|struct|switch|then|var|void|while)\b)");
        const std::array colors{theme().good, theme().muted, theme().warning, theme().accent};
        for (const QRegularExpressionMatch& match : parts.globalMatch(text))
            setFormat(static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength()),
                      colors.at(match.lastCapturedIndex() - 1));
    }
};

} // namespace

CodeView::CodeView(OpenDocument& document, bool offersPictures)
    : m_document(document), m_formats(new QComboBox), m_styles(new QComboBox), m_outputs(new QComboBox),
      m_text(new QPlainTextEdit), m_picture(new QLabel), m_notices(new QPlainTextEdit) {
    for (const ExportFormat& format : exportFormats())
        if (format.isText || offersPictures)
            m_formats->addItem(format.title, format.name);
    m_formats->setAccessibleName(tr("Format"));
    m_formats->setMaxVisibleItems(m_formats->count());
    m_styles->setAccessibleName(tr("Style"));
    m_styles->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    m_outputs->setAccessibleName(tr("Part"));
    m_outputs->addItem(tr("The machine"), QVariant::fromValue(codegen::Output::Machine));
    m_outputs->addItem(tr("A skeleton of its host"), QVariant::fromValue(codegen::Output::Host));
    m_outputs->addItem(tr("A self-test"), QVariant::fromValue(codegen::Output::SelfTest));
    QFont fixed(QStringList{"DejaVu Sans Mono", QFontDatabase::systemFont(QFontDatabase::FixedFont).family()});
    fixed.setPixelSize(12);
    m_text->setFont(fixed);
    m_text->setAccessibleName(tr("Code"));
    m_text->setLineWrapMode(QPlainTextEdit::NoWrap);
    m_notices->setAccessibleName(tr("Notices"));
    m_notices->setFixedHeight(72);
    for (QPlainTextEdit* text : {m_text, m_notices}) {
        text->setReadOnly(true);
        text->setFrameShape(QFrame::NoFrame);
    }
    m_notices->viewport()->setAutoFillBackground(false);
    new CodeColors(m_text->document());
    m_picture->setAlignment(Qt::AlignCenter);
    m_picture->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    auto* pages = new QStackedWidget;
    pages->addWidget(m_text);
    pages->addWidget(m_picture);
    QToolButton* copy =
        iconButton("clipboard", tr("Copy all"), [this] { QApplication::clipboard()->setText(m_text->toPlainText()); });
    stack({rowOf({m_formats, m_styles, m_outputs, nullptr, copy}), pages, m_notices}, pages);
    m_notices->hide();
    offerOptions();
    connect(m_formats, &QComboBox::currentIndexChanged, this, &CodeView::offerOptions);
    for (const QComboBox* choice : {m_formats, m_styles, m_outputs})
        connect(choice, &QComboBox::currentIndexChanged, this, [this] { invalidate(); });
    document.onChange(Section::Logic | Section::CurrentDiagram | Section::CurrentScenario | Section::Tables, this,
                      [this] { invalidate(); });
    connect(&document, &OpenDocument::selectionChanged, this, [this] { invalidate(); });
}

const ExportFormat& CodeView::format() const {
    return *findNamed(exportFormats(), m_formats->currentData().toString());
}

ExportOptions CodeView::options() const {
    return {format().hasCompanions ? m_outputs->currentData().value<codegen::Output>() : codegen::Output::Machine,
            m_styles->currentData().toString()};
}

void CodeView::setFormat(const QString& name, const QString& style) {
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
}

void CodeView::refresh() {
    m_bytes.clear();
    emit changed();
    m_job.start(
        [document = m_document.value(), at = m_document.selection(), format = format(),
         options = options()](const auto&) {
            Made made{exportAs(format.name, document, at.machine, at.scenario, options)};
            if (!format.isText)
                made.picture = exportAs("png", document, at.machine, at.scenario).bytes;
            return made;
        },
        [this](const Made& made) { display(made); }, [this](const QString& cause) { display({{.notices = {cause}}}); });
}

void CodeView::display(const Made& made) {
    m_bytes = made.result.bytes;
    QStringList notices = made.result.notices;
    if (!made.result.errors.empty())
        notices << tr("It can be exported once this is put right:");
    for (const Problem& error : made.result.errors)
        notices << locationOf(m_document.value(), error) + ": " + error.message;
    m_notices->setPlainText(notices.join('\n'));
    m_notices->setVisible(!notices.isEmpty());
    const int scrolled = m_text->verticalScrollBar()->value();
    m_text->setPlainText(format().isText ? QString::fromUtf8(m_bytes) : QString());
    m_text->verticalScrollBar()->setValue(scrolled);
    auto* pages = static_cast<QStackedWidget*>(m_text->parentWidget());
    pages->setCurrentIndex(format().isText ? 0 : 1);
    m_picture->clear();
    if (!made.picture.isEmpty())
        m_picture->setPixmap(QPixmap::fromImage(QImage::fromData(made.picture))
                                 .scaled(pages->size(), Qt::KeepAspectRatio, Qt::SmoothTransformation));
    emit changed();
}

} // namespace sandtable::ui
