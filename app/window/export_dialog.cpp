#include "window/export_dialog.h"

#include "base/failure.h"
#include "base/files.h"
#include "exporting/targets.h"
#include "panels/field_editors.h"
#include "panels/overview/code_view.h"
#include "widgets/look.h"

#include <QCheckBox>
#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QRegularExpression>
#include <QSettings>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {

ExportDialog::ExportDialog(OpenDocument& document, Files& files, QWidget* parent)
    : QDialog(parent), m_document(document), m_files(files), m_preview(new CodeView(document, true)),
      m_path(new QLineEdit), m_selfTest(new QCheckBox(tr("With a self-test"))),
      m_onSave(new QCheckBox(tr("Export on every save"))) {
    static const QRegularExpression unsafe(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    setWindowTitle(tr("Export %1").arg(document.machine().name));
    resize(820, 640);
    m_path->setAccessibleName(tr("File"));
    m_path->setText(QDir(files.folder()).filePath(QString(document.machine().name).replace(unsafe, "_")));
    m_selfTest->setToolTip(tr("A second file that replays a run of the preview, to check the code in your own engine"));
    m_onSave->setToolTip(files.path().isEmpty() ? tr("Save the document first") : tr("Keep the file current"));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_export->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_preview, 1);
    if (!document.value().exports.isEmpty())
        layout->addWidget(makeRemembered());
    layout->addWidget(
        rowOf({hintLabel(tr("File")), m_path, iconButton("folder2-open", tr("Choose a file"), [this] { browse(); })}));
    layout->addWidget(rowOf({m_selfTest, m_onSave, nullptr, buttons}));
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_preview, &CodeView::changed, this, &ExportDialog::followFormat);
    m_preview->setFormat(QSettings().value("exportFormat").toString());
    followFormat();
    const QList<ExportTarget>& known = document.value().exports;
    if (const int own = indexWhere(known, &ExportTarget::machine, document.machine().name); own >= 0)
        recall(known[own]);
}

Sheet* ExportDialog::makeRemembered() {
    const Lens<QList<ExportTarget>> all = lensOf(m_document) / &Document::exports;
    Rows rows = rowsOf(all, {});
    rows.add = {};
    rows.move = {};
    rows.chosen = [=, this](int row) { recall(all.get().value(row)); };
    auto* sheet = new Sheet(tr("Remembered exports"),
                            {columnOf(all, &ExportTarget::file),
                             {.heading = captionOf(&ExportTarget::format).label,
                              .get = [=](int row) { return all[row].get().format; },
                              .width = 100},
                             {.heading = captionOf(&ExportTarget::machine).label,
                              .get = [=](int row) { return all[row].get().machine; },
                              .width = 160},
                             columnOf(all, &ExportTarget::onSave, 70)},
                            rows);
    sheet->fitToRows();
    m_document.onChange(Section::Exports, sheet, [sheet] { sheet->refresh(); });
    return sheet;
}

void ExportDialog::recall(const ExportTarget& target) {
    Selection selection = m_document.selection();
    if (const int machine = indexNamed(m_document.value().machines, target.machine);
        machine >= 0 && machine != selection.machine)
        selection = {machine, selection.scenario};
    if (const int scenario = indexNamed(m_document.value().scenarios, target.scenario); scenario >= 0)
        selection.scenario = scenario;
    m_document.select(selection);
    m_preview->setFormat(target.format, target.style);
    followFormat();
    m_path->setText(QDir::cleanPath(QDir(m_files.folder()).absoluteFilePath(target.file)));
    m_selfTest->setChecked(target.selfTest);
    m_onSave->setChecked(target.onSave);
}

void ExportDialog::followFormat() {
    const codegen::Output output = m_preview->options().output;
    const ExportFormat& format = m_preview->format();
    m_export->setEnabled(!m_preview->bytes().isEmpty());
    m_selfTest->setEnabled(format.hasCompanions && output == codegen::Output::Machine);
    m_onSave->setEnabled(!m_files.path().isEmpty() && output == codegen::Output::Machine);
    const QString ending = output == codegen::Output::SelfTest
                               ? QFileInfo(selfTestFileOf({format.name, '.' + format.suffix})).fileName()
                               : (output == codegen::Output::Host ? "_host." : ".") + format.suffix;
    if (const QString old = std::exchange(m_ending, ending); old != ending && m_path->text().endsWith(old))
        m_path->setText(m_path->text().chopped(old.size()) + ending);
}

void ExportDialog::browse() {
    const QString path = QFileDialog::getSaveFileName(this, windowTitle(), m_path->text(), '*' + m_ending, nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty())
        m_path->setText(path);
}

QString ExportDialog::path() const {
    return QDir(m_files.folder()).absoluteFilePath(m_path->text().trimmed());
}

ExportTarget ExportDialog::target() const {
    return {m_preview->format().name,
            QDir(m_files.folder()).relativeFilePath(path()),
            m_document.machine().name,
            m_preview->format().name == "settlers5" ? m_document.scenario().name : QString(),
            m_preview->options().style,
            m_selfTest->isEnabled() && m_selfTest->isChecked(),
            m_onSave->isEnabled() && m_onSave->isChecked()};
}

bool ExportDialog::mayReplace(const QString& path) {
    return !QFileInfo(path).isFile() ||
           ask(this, tr("Replace %1?").arg(QFileInfo(path).fileName()), path, {tr("Replace"), tr("Cancel")}) == 0;
}

void ExportDialog::remember() {
    const ExportTarget made = target();
    m_files.allowExport(path());
    m_document.edit(tr("Remember an export"), [&](Document& document, Selection&) {
        const int known = indexWhere(document.exports, &ExportTarget::file, made.file);
        (known < 0 ? document.exports.emplace_back() : document.exports[known]) = made;
    });
}

void ExportDialog::accept() {
    const bool isMachine = m_preview->options().output == codegen::Output::Machine;
    const QDir folder(m_files.folder());
    const bool isKnown =
        isMachine && m_document.value().exports.contains(target()) && !needsConsent(target(), folder.path());
    if (!isKnown &&
        (!mayReplace(path()) || (target().selfTest && !mayReplace(folder.filePath(selfTestFileOf(target()))))))
        return;
    const std::optional<Error> error = attempt([&] {
        if (target().selfTest)
            writeTarget(m_document.value(), target(), folder.path());
        else
            writeFile(path(), m_preview->bytes());
    });
    if (error) {
        ask(this, tr("Nothing was exported."), error->message(), {tr("OK")});
        return;
    }
    if (isMachine && !m_files.path().isEmpty())
        remember();
    QSettings().setValue("exportFormat", m_preview->format().name);
    emit m_document.messageWanted(tr("Exported to %1.").arg(QDir::toNativeSeparators(path())));
    QDialog::accept();
}

} // namespace sandtable::ui
