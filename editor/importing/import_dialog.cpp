#include "importing/import_dialog.h"

#include "base/lists.h"
#include "document/still_picture.h"
#include "importing/encoding_choice.h"
#include "importing/import_choices.h"
#include "render/auto_layout.h"
#include "widgets/look.h"

#include <QClipboard>
#include <QComboBox>
#include <QDialogButtonBox>
#include <QFileInfo>
#include <QGridLayout>
#include <QGuiApplication>
#include <QLabel>
#include <QProgressBar>
#include <QPushButton>
#include <QSplitter>
#include <QStackedWidget>
#include <QTextEdit>
#include <QToolButton>

namespace sandtable::ui {
namespace {

QTextEdit* readOnlyText(const QString& name) {
    auto* text = new QTextEdit;
    text->setAccessibleName(name);
    text->setReadOnly(true);
    text->setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    text->setTabChangesFocus(true);
    text->setMinimumHeight(48);
    return text;
}

QString summaryHtml(const ImportedPart& part) {
    QString html = "<p style='font-weight: 600'>" + part.counts.toHtmlEscaped() + "</p>";
    for (const auto& [heading, names] : part.details)
        html += QString("<p><span style='font-weight: 600; color: %1'>%2</span><br>%3</p>")
                    .arg(theme().muted.name(), heading.toHtmlEscaped(), names.toHtmlEscaped());
    return html;
}

} // namespace

ImportDialog::ImportDialog(QWidget* parent, const QString& path, const QString& consequence)
    : QDialog(parent), m_path(path), m_parts(new QComboBox), m_stage(new QStackedWidget), m_picture(new StillPicture),
      m_failure(hintLabel()), m_notesPane(new QWidget), m_notesHeading(new QLabel), m_notes(readOnlyText(tr("Notes"))),
      m_summary(readOnlyText(tr("Summary"))), m_choices(new ImportChoicesForm(path)), m_progress(new QProgressBar) {
    setWindowTitle(tr("Import %1").arg(QFileInfo(path).fileName()));
    resize(QSize(1180, 780).boundedTo(parent->window()->size() - QSize(40, 40)));
    auto* splitter = new QSplitter(Qt::Vertical);
    splitter->setChildrenCollapsible(false);
    splitter->addWidget(makeStage());
    splitter->addWidget(makeNotes());
    splitter->setStretchFactor(0, 1);
    splitter->setSizes({height() * 3 / 4, height() / 5});
    m_progress->setRange(0, 0);
    m_progress->setFixedSize(90, 8);
    m_progress->setTextVisible(false);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_import = buttons->addButton(tr("Import"), QDialogButtonBox::AcceptRole);
    auto* foot = new QHBoxLayout;
    foot->addWidget(hintLabel(consequence), 1);
    foot->addWidget(m_progress);
    foot->addWidget(buttons);
    auto* grid = new QGridLayout(this);
    grid->setSpacing(12);
    grid->addWidget(splitter, 0, 0);
    grid->addWidget(makeSide(), 0, 1);
    grid->addLayout(foot, 1, 0, 1, 2);
    grid->setRowStretch(0, 1);
    m_import->setDefault(true);
    // Otherwise the keys would start in the notes, or on Cancel while Import waits for the file.
    setFocus();

    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_parts, &QComboBox::currentIndexChanged, this, &ImportDialog::showPart);
    connect(m_choices, &ImportChoicesForm::changed, this, [this] { read(m_choices->choices()); });
    m_picture->showText(tr("Reading…"));
    read(std::nullopt);
}

QWidget* ImportDialog::makeStage() {
    m_failure->setAccessibleName(tr("Failure"));
    m_failure->setProperty("role", "error");
    m_failure->setAlignment(Qt::AlignCenter);
    m_failure->setMargin(40);
    m_failure->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_failure->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    m_stage->setFrameShape(QFrame::StyledPanel);
    m_stage->setBackgroundRole(QPalette::Base);
    m_stage->setAutoFillBackground(true);
    m_stage->addWidget(m_picture);
    m_stage->addWidget(m_failure);
    return m_stage;
}

QWidget* ImportDialog::makeNotes() {
    m_notesHeading->setProperty("role", "heading");
    m_notes->document()->setIndentWidth(16);
    const auto copy = [this] { QGuiApplication::clipboard()->setText(m_draft.imported.notices.join('\n')); };
    auto* grid = new QGridLayout(m_notesPane);
    grid->setContentsMargins({});
    grid->setSpacing(2);
    grid->addWidget(m_notesHeading, 0, 0);
    grid->addWidget(iconButton("clipboard", tr("Copy the notes"), copy), 0, 1);
    grid->addWidget(m_notes, 1, 0, 1, 2);
    m_notesPane->hide();
    return m_notesPane;
}

QWidget* ImportDialog::makeSide() {
    m_parts->setAccessibleName(tr("Show"));
    m_parts->setToolTip(tr("All of them are imported"));
    m_parts->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_summary->setFrameShape(QFrame::NoFrame);
    m_summary->viewport()->setAutoFillBackground(false);
    m_summary->document()->setDocumentMargin(0);
    auto* side = new QWidget;
    side->setFixedWidth(270);
    auto* column = new QVBoxLayout(side);
    column->setContentsMargins({});
    column->setSpacing(10);
    QLabel* title = hintLabel(QFileInfo(m_path).fileName());
    title->setProperty("role", "title");
    column->addWidget(title);
    column->addWidget(m_choices);
    auto* rule = new QFrame;
    rule->setFrameShape(QFrame::HLine);
    rule->setForegroundRole(QPalette::Mid);
    column->addWidget(rule);
    column->addWidget(m_parts);
    column->addWidget(m_summary, 1);
    m_parts->hide();
    return side;
}

bool ImportDialog::isBusy() const {
    return m_job.isRunning() || m_picture->isBusy();
}

void ImportDialog::read(const std::optional<ImportChoices>& choices) {
    m_import->setEnabled(false);
    start([path = m_path, choices](const auto&) { return draftImport(path, choices); }, false);
}

void ImportDialog::start(const std::function<ImportDraft(const AnyJob::Cancelled&)>& work, bool isLayout) {
    m_job.start(
        work, [=, this](const ImportDraft& draft) { take(draft, isLayout); },
        [this](const QString& cause) { take({.error = Error(cause)}, true); });
    m_job.waitBriefly();
    m_progress->setVisible(m_job.isRunning());
}

void ImportDialog::take(const ImportDraft& draft, bool isLaidOut) {
    m_draft = draft;
    m_awaitsLayout = !isLaidOut && std::ranges::any_of(document().machines, render::needsLayout);
    m_progress->hide();
    m_import->setEnabled(!draft.error);
    m_choices->offerWhatAppliesTo(draft);
    {
        const QSignalBlocker quiet(m_parts);
        const int chosen = m_parts->currentIndex();
        m_parts->clear();
        m_parts->addItems(namesOf(draft.parts));
        m_parts->setCurrentIndex(chosen > 0 && chosen < m_parts->count() ? chosen : 0);
        m_parts->setVisible(m_parts->count() > 1);
    }
    showNotes();
    draft.error ? showFailure() : showPart();
    if (m_awaitsLayout)
        start([draft](const auto& cancelled) { return laidOut(draft, cancelled); }, true);
}

void ImportDialog::showFailure() {
    Error error = *m_draft.error;
    error.file = QFileInfo(error.file).fileName();
    const bool needsEncoding = isAboutEncoding(error) && m_choices->offersEncoding();
    m_failure->setText(needsEncoding ? encodingAdvice(error) : error.message());
    if (needsEncoding)
        m_choices->focusEncoding();
    m_stage->setCurrentWidget(m_failure);
    m_picture->showText({});
    m_summary->clear();
}

void ImportDialog::showNotes() {
    constexpr int mostNotes = 500;
    constexpr int longestNote = 2000;
    const QStringList& notices = m_draft.imported.notices;
    QStringList shown = notices.mid(0, mostNotes);
    if (notices.size() > mostNotes)
        shown << tr("… and %1 more. Copy the notes to read them all.").arg(notices.size() - mostNotes);
    QString html;
    for (const QString& note : std::as_const(shown))
        html += "<li style='margin-bottom: 3px'>" + note.left(longestNote).toHtmlEscaped() +
                (note.size() > longestNote ? "…" : "") + "</li>";
    m_notes->setHtml("<ul>" + html + "</ul>");
    m_notesHeading->setText(tr("Notes (%1)").arg(notices.size()));
    m_notesPane->setVisible(!notices.isEmpty());
}

void ImportDialog::showPart() {
    const int index = m_parts->currentIndex();
    m_stage->setCurrentWidget(m_picture);
    m_summary->setHtml(summaryHtml(m_draft.parts.value(index)));
    if (m_awaitsLayout || index < 0)
        m_picture->showText(m_awaitsLayout ? tr("Laying out…") : tr("The file holds no machine and no map."));
    else
        m_picture->showPart(document(), index, {});
}

std::optional<Document> previewImport(QWidget* parent, const QString& path, const QString& consequence) {
    ImportDialog dialog(parent, path, consequence);
    return dialog.exec() == QDialog::Accepted ? std::optional(dialog.document()) : std::nullopt;
}

} // namespace sandtable::ui
