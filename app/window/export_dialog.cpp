#include "window/export_dialog.h"

#include "base/error.h"
#include "base/files.h"
#include "panels/code_view.h"
#include "widgets/look.h"
#include "window/files.h"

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

ExportDialog::ExportDialog(OpenDocument& document, const QString& folder, QWidget* parent)
    : QDialog(parent), m_document(document), m_folder(folder), m_preview(new CodeView(document, true)),
      m_path(new QLineEdit) {
    static const QRegularExpression unsafe(R"([^\w -])", QRegularExpression::UseUnicodePropertiesOption);
    setWindowTitle(tr("Export %1").arg(document.machine().name));
    resize(820, 600);
    m_path->setAccessibleName(tr("File"));
    m_path->setText(QDir(folder).filePath(QString(document.machine().name).replace(unsafe, "_")));
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    m_export = buttons->addButton(tr("Export"), QDialogButtonBox::AcceptRole);
    m_export->setDefault(true);
    auto* layout = new QVBoxLayout(this);
    layout->addWidget(m_preview, 1);
    layout->addWidget(
        rowOf({hintLabel(tr("File")), m_path, iconButton("folder2-open", tr("Choose a file"), [this] { browse(); })}));
    layout->addWidget(buttons);
    connect(buttons, &QDialogButtonBox::accepted, this, &ExportDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);
    connect(m_preview, &CodeView::changed, this, &ExportDialog::followFormat);
    m_preview->setFormat(QSettings().value("exportFormat").toString());
    followFormat();
}

void ExportDialog::followFormat() {
    m_export->setEnabled(!m_preview->bytes().isEmpty());
    const QString suffix = '.' + m_preview->format().suffix;
    if (const QString old = std::exchange(m_suffix, suffix); old != suffix && m_path->text().endsWith(old))
        m_path->setText(m_path->text().chopped(old.size()) + suffix);
}

void ExportDialog::browse() {
    const QString path = QFileDialog::getSaveFileName(this, windowTitle(), m_path->text(), '*' + m_suffix, nullptr,
                                                      QFileDialog::DontConfirmOverwrite);
    if (!path.isEmpty())
        m_path->setText(path);
}

void ExportDialog::accept() {
    const QString path = QDir(m_folder).absoluteFilePath(m_path->text().trimmed());
    if (QFileInfo(path).isFile() &&
        ask(this, tr("Replace %1?").arg(QFileInfo(path).fileName()), path, {tr("Replace"), tr("Cancel")}) != 0)
        return;
    try {
        writeFile(path, m_preview->bytes());
    } catch (const Error& error) {
        ask(this, tr("Nothing was exported."), error.message(), {tr("OK")});
        return;
    }
    QSettings().setValue("exportFormat", m_preview->format().name);
    emit m_document.messageWanted(tr("Exported to %1.").arg(QDir::toNativeSeparators(path)));
    QDialog::accept();
}

} // namespace sandtable::ui
