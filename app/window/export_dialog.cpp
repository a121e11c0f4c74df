#include "window/export_dialog.h"

#include "base/failure.h"
#include "base/files.h"
#include "base/lists.h"
#include "exporting/targets.h"
#include "panels/field_editors.h"
#include "panels/overview/code_view.h"
#include "panels/overview/design_view.h"
#include "panels/overview/folder_view.h"
#include "widgets/look.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QTabWidget>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

QString safeForFile(QString name) {
    static const QRegularExpression unsafe(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    return name.replace(unsafe, "_");
}

} // namespace

ExportDialog::ExportDialog(OpenDocument& document, Files& files, QWidget* parent)
    : QDialog(parent), m_document(document), m_files(files), m_scope(new QTabWidget),
      m_machine(new CodeView(document, true)), m_whole(new FolderView(document)),
      m_design(new DesignView(document, files.folder())),
      m_file(makeDestination(tr("File"), tr("Choose a file"), document.machine().name)),
      m_folder(makeDestination(tr("Folder"), tr("Choose a folder"), files.title())),
      m_selfTest(new QCheckBox(tr("With a self-test"))) {
    resize(QSize(1180, 760).boundedTo(parent->size()));
    m_scope->addTab(m_machine, icon("file-earmark-code"), tr("One machine"));
    m_scope->addTab(m_whole, icon("folder2"), tr("Whole document"));
    m_scope->addTab(m_design, icon("book"), tr("Design document"));
    m_scope->setTabToolTip(0, tr("One file: code that needs nothing else, a table or a picture"));
    m_scope->setTabToolTip(1, tr("A folder for a game or an engine: every machine, the standard words and the data"));
    m_scope->setTabToolTip(2, tr("One page to read and play in a browser"));
    m_selfTest->setToolTip(tr("A second file that replays a run of the preview, to check the code in your own engine"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_export->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_scope, 1);
    if (!document.value().exports.isEmpty())
        layout->addWidget(makeRemembered());
    layout->addWidget(m_file.row);
    layout->addWidget(m_folder.row);
    layout->addWidget(rowOf({m_file.onSave, m_folder.onSave, m_selfTest, nullptr, buttons}));
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_scope, &QTabWidget::currentChanged, this, &ExportDialog::followChoices);
    connect(m_machine, &CodeView::changed, this, &ExportDialog::followChoices);
    connect(m_design, &DesignView::changed, this, &ExportDialog::followChoices);
    connect(m_whole, &FolderView::changed, this, &ExportDialog::followChoices);
    connect(m_folder.path, &QLineEdit::textChanged, this, [this] { m_whole->setFolder(pathOf(m_folder)); });
    for (const QLineEdit* path : {m_file.path, m_folder.path})
        connect(path, &QLineEdit::textEdited, this, &ExportDialog::followChoices);
    recallLast();
}

ExportDialog::Destination ExportDialog::makeDestination(const QString& label, const QString& help,
                                                        const QString& name) {
    auto* path = new QLineEdit(QDir::toNativeSeparators(QDir(m_files.folder()).filePath(safeForFile(name))));
    path->setAccessibleName(label);
    auto* onSave = new QCheckBox(tr("Export on every save"));
    onSave->setEnabled(!m_files.path().isEmpty());
    onSave->setToolTip(onSave->isEnabled() ? tr("Keep the export current") : tr("Save the document first"));
    return {rowOf({hintLabel(label), path, iconButton("folder2-open", help, [this] { browse(); })}),
            path,
            onSave,
            {},
            safeForFile(name)};
}

/// A name that the user has chosen stays.
void ExportDialog::Destination::setName(const QString& fresh) {
    const QString old = std::exchange(name, fresh) + ending;
    if (old != fresh + ending && QFileInfo(path->text()).fileName() == old)
        path->setText(path->text().chopped(old.size()) + fresh + ending);
}

void ExportDialog::Destination::setEnding(const QString& fresh) {
    if (const QString old = std::exchange(ending, fresh); old != fresh && path->text().endsWith(old))
        path->setText(path->text().chopped(old.size()) + fresh);
}

Sheet* ExportDialog::makeRemembered() {
    const Lens<QList<ExportTarget>> all = lensOf(m_document) / &Document::exports;
    Rows rows = rowsOf(all, {});
    rows.add = {};
    rows.move = {};
    rows.chosen = [=, this](int row) { recall(all.get().value(row)); };
    const auto subject = [=](int row) {
        const ExportTarget target = all[row].get();
        return !isWhole(target) && !target.all ? target.machine
               : target.nameSpace.isEmpty()    ? tr("Whole document")
                                               : tr("Whole document, as %1").arg(target.nameSpace);
    };
    auto* sheet = new Sheet(tr("Remembered exports"),
                            {columnOf(all, &ExportTarget::file),
                             {.heading = captionOf(&ExportTarget::format).label,
                              .get = [=](int row) { return all[row].get().format; },
                              .width = 100},
                             {.heading = captionOf(&ExportTarget::machine).label, .get = subject, .width = 220},
                             columnOf(all, &ExportTarget::onSave, 70)},
                            rows);
    sheet->fitToRows();
    m_document.onChange(Section::Exports, sheet, [sheet] { sheet->refresh(); });
    return sheet;
}

/// For each tab the document's own export, or else the format that was last used.
void ExportDialog::recallLast() {
    const QSettings settings;
    m_machine->setFormat(settings.value("exportFormat").toString());
    m_whole->setKey({settings.value("exportFolderFormat").toString()});
    const bool wasWhole = settings.value("exportsWhole").toBool();
    m_scope->setCurrentIndex(wasWhole ? 1 : 0);
    followChoices();
    const QList<ExportTarget>& known = m_document.value().exports;
    for (const bool whole : {!wasWhole, wasWhole}) {
        const auto own = std::ranges::find_if(known, [&](const ExportTarget& one) {
            return isWhole(one) == whole &&
                   (whole || (one.format != designFormat && one.machine == m_document.machine().name));
        });
        if (own != known.end())
            recall(*own);
    }
}

void ExportDialog::recall(const ExportTarget& target) {
    if (isWhole(target)) {
        m_whole->setKey({target.format, target.nameSpace});
        m_whole->setRecords(target.record);
    } else {
        Selection selection = m_document.selection();
        if (const int machine = indexNamed(m_document.value().machines, target.machine);
            machine >= 0 && machine != selection.machine)
            selection = {machine, selection.scenario};
        if (const int scenario = indexNamed(m_document.value().scenarios, target.scenario); scenario >= 0)
            selection.scenario = scenario;
        m_document.select(selection);
        if (target.format == designFormat)
            m_design->setOfOneMachine(!target.all && !target.machine.isEmpty());
        else
            m_machine->setFormat(target.format, target.style, target.record);
        m_selfTest->setChecked(target.selfTest);
    }
    m_scope->setCurrentIndex(isWhole(target) ? 1 : target.format == designFormat ? 2 : 0);
    followChoices();
    destination().path->setText(
        QDir::toNativeSeparators(QDir::cleanPath(QDir(m_files.folder()).absoluteFilePath(target.file))));
    destination().onSave->setChecked(target.onSave);
    followChoices();
}

void ExportDialog::followChoices() {
    const codegen::Output output = options().output;
    const ExportFormat& format = this->format();
    const bool whole = showsWhole();
    setWindowTitle(whole           ? tr("Export the whole document")
                   : showsDesign() ? tr("Export a design document")
                                   : tr("Export %1").arg(m_document.machine().name));
    m_file.setName(
        safeForFile(showsDesign() && !m_design->isOfOneMachine() ? m_files.title() : m_document.machine().name));
    m_file.setEnding(output == codegen::Output::SelfTest
                         ? QFileInfo(selfTestFileOf({format.name, '.' + format.suffix})).fileName()
                         : (output == codegen::Output::Host ? "_host." : ".") + format.suffix);
    m_folder.setEnding('_' + m_whole->key().format);
    for (QWidget* widget : QWidgetList{m_file.row, m_file.onSave})
        widget->setVisible(!whole);
    m_selfTest->setVisible(!whole && !showsDesign());
    for (QWidget* widget : QWidgetList{m_folder.row, m_folder.onSave})
        widget->setVisible(whole);
    m_selfTest->setEnabled(format.hasCompanions && output == codegen::Output::Machine);
    m_file.onSave->setEnabled(!m_files.path().isEmpty() && output == codegen::Output::Machine);
    m_export->setEnabled(!destination().path->text().trimmed().isEmpty() &&
                         (whole ? !m_whole->files().empty() : !bytes().isEmpty()));
}

void ExportDialog::browse() {
    const QString chosen =
        showsWhole() ? QFileDialog::getExistingDirectory(this, windowTitle(),
                                                         QFileInfo(path()).isDir() ? path() : QFileInfo(path()).path())
                     : QFileDialog::getSaveFileName(this, windowTitle(), path(), '*' + m_file.ending, nullptr,
                                                    QFileDialog::DontConfirmOverwrite);
    if (!chosen.isEmpty())
        destination().path->setText(QDir::toNativeSeparators(chosen));
    followChoices();
}

bool ExportDialog::showsWhole() const {
    return m_scope->currentWidget() == m_whole;
}

bool ExportDialog::showsDesign() const {
    return m_scope->currentWidget() == m_design;
}

const ExportFormat& ExportDialog::format() const {
    return showsDesign() ? *findNamed(exportFormats(), designFormat) : m_machine->format();
}

ExportOptions ExportDialog::options() const {
    return showsDesign() ? ExportOptions() : m_machine->options();
}

const QByteArray& ExportDialog::bytes() const {
    return showsDesign() ? m_design->bytes() : m_machine->bytes();
}

QString ExportDialog::pathOf(const Destination& destination) const {
    return QDir::cleanPath(QDir(m_files.folder()).absoluteFilePath(destination.path->text().trimmed()));
}

ExportTarget ExportDialog::target() const {
    const QString file = QDir(m_files.folder()).relativeFilePath(path());
    const bool onSave = destination().onSave->isEnabled() && destination().onSave->isChecked();
    if (const ExportKey key = m_whole->key(); showsWhole())
        return {.format = key.format,
                .file = file,
                .onSave = onSave,
                .all = true,
                .nameSpace = key.nameSpace,
                .record = m_whole->records()};
    if (showsDesign())
        return {.format = designFormat,
                .file = file,
                .machine = m_design->isOfOneMachine() ? m_document.machine().name : QString(),
                .scenario = m_document.scenario().name,
                .onSave = onSave,
                .all = !m_design->isOfOneMachine()};
    return {.format = m_machine->format().name,
            .file = file,
            .machine = m_document.machine().name,
            .scenario = m_machine->format().name == "settlers5" ? m_document.scenario().name : QString(),
            .style = m_machine->options().style,
            .selfTest = m_selfTest->isEnabled() && m_selfTest->isChecked(),
            .onSave = onSave,
            .record = m_machine->options().records};
}

bool ExportDialog::mayReplace(const QString& path) {
    return !QFileInfo(path).isFile() ||
           ask(this, tr("Replace %1?").arg(QFileInfo(path).fileName()), path, {tr("Replace"), tr("Cancel")}) == 0;
}

bool ExportDialog::succeeds(const std::function<void()>& writing) {
    const std::optional<Error> error = attempt(writing);
    if (error)
        ask(this, tr("Nothing was exported."), error->message(), {tr("OK")});
    return !error;
}

void ExportDialog::remember(const QList<ExportKey>& replaced) {
    if (m_files.path().isEmpty())
        return;
    const ExportTarget made = target();
    const auto givesWay = [&](const ExportTarget& old) {
        const ExportKey key{old.format, old.nameSpace};
        return QDir::cleanPath(old.file) == made.file &&
               (!isWhole(made) || key == m_whole->key() || replaced.contains(key));
    };
    m_files.allowExport(path());
    m_document.edit(tr("Remember an export"), [&](Document& document, Selection&) {
        const qsizetype place = std::ranges::find_if(document.exports, givesWay) - document.exports.begin();
        document.exports.removeIf(givesWay);
        document.exports.insert(place, made);
    });
}

bool ExportDialog::exportMachine() {
    const bool isMachine = options().output == codegen::Output::Machine;
    const QDir folder(m_files.folder());
    const bool isKnown =
        isMachine && m_document.value().exports.contains(target()) && !needsConsent(target(), folder.path());
    if (!isKnown &&
        (!mayReplace(path()) || (target().selfTest && !mayReplace(folder.filePath(selfTestFileOf(target()))))))
        return false;
    const auto write = [&] {
        if (target().selfTest)
            writeTarget(m_document.value(), target(), folder.path());
        else
            writeFile(path(), bytes());
    };
    if (!succeeds(write))
        return false;
    if (isMachine)
        remember();
    QSettings().setValue("exportFormat", m_machine->format().name);
    emit m_document.messageWanted(tr("Exported to %1.").arg(QDir::toNativeSeparators(path())));
    return true;
}

bool ExportDialog::exportWhole() {
    FolderPlan plan;
    if (!succeeds([&] { plan = writeFolder(m_whole->files(), m_whole->key(), path()); })) {
        m_whole->setFolder(path());
        return false;
    }
    remember(plan.replaced);
    QSettings().setValue("exportFolderFormat", m_whole->key().format);
    emit folderWritten(path(), tr("Exported to %1.\nFiles: %2.").arg(QDir::toNativeSeparators(path()), plan.summary()));
    return true;
}

void ExportDialog::accept() {
    if (!m_export->isEnabled() || !(showsWhole() ? exportWhole() : exportMachine()))
        return;
    QSettings().setValue("exportsWhole", showsWhole());
    QDialog::accept();
}

} // namespace sandtable::ui
