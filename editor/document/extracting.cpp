#include "document/extracting.h"

#include "edits/extraction.h"
#include "edits/owners.h"
#include "widgets/look.h"

#include <QInputDialog>
#include <QLabel>
#include <QLineEdit>

namespace sandtable::ui {
namespace {

/// Stays open for as long as `take` gives a reason against the name.
class NameDialog : public QInputDialog {
public:
    NameDialog(QWidget& window, const QString& title, std::function<QString(const QString&)> take)
        : QInputDialog(&window), m_take(std::move(take)) {
        setWindowTitle(title);
        setOkButtonText(OpenDocument::tr("Extract"));
        setLabelText(m_question);
        findChild<QLabel*>()->setWordWrap(true);
    }

    void done(int result) override {
        const QString refusal = result == Accepted ? m_take(textValue().trimmed()) : QString();
        if (refusal.isEmpty()) {
            QInputDialog::done(result);
            return;
        }
        setLabelText(QString("<p>%1</p><p style='color: %2'>%3</p>")
                         .arg(m_question, theme().error.name(), refusal.toHtmlEscaped()));
        findChild<QLineEdit*>()->selectAll();
    }

private:
    QString m_question = OpenDocument::tr("What is the function to be called?");
    std::function<QString(const QString&)> m_take;
};

void nameAndExtract(OpenDocument& document, const edits::Excerpt& excerpt, QWidget& window) {
    const Document before = document.value();
    const QString title = OpenDocument::tr("Extract as function");
    NameDialog(window, title, [&](const QString& name) {
        // While the question is open, a layout may come in, or the file be loaded again.
        if (!behavesAlike(before, document.value()))
            return OpenDocument::tr("The document has changed meanwhile. Cancel, and select the part again.");
        QString refusal;
        document.edit(title,
                      [&](Document& value, Selection&) { refusal = edits::extractFunction(value, excerpt, name); });
        return refusal;
    }).exec();
}

/// Where the selection lies in `source`. A field may hold more than that, as an arrow's whole label does.
std::optional<expr::Span> spanIn(const QString& source, const ExpressionEdit::Selected& selected) {
    const int offset = static_cast<int>(selected.source.lastIndexOf(source, selected.span.begin));
    const QString rest = selected.source.left(selected.span.end).mid(offset + source.size());
    if (source.isEmpty() || offset < 0 || !rest.trimmed().isEmpty())
        return std::nullopt;
    return expr::Span{selected.span.begin - offset, selected.span.end - offset};
}

} // namespace

void extractSelection(OpenDocument& document, QWidget& window) {
    const auto* field = qobject_cast<ExpressionEdit*>(window.focusWidget());
    if (!field || !field->textCursor().hasSelection()) {
        emit document.messageWanted(OpenDocument::tr("Select the part of an expression that is to become a function."));
        return;
    }
    const std::optional<ExpressionEdit::Selected> selected = field->selected();
    if (!selected) {
        emit document.messageWanted(OpenDocument::tr("Select a part of one line."));
        return;
    }
    const ExpressionContext context = field->context();
    const int owner = context.scope()->machine().id == commonId ? commonId : document.selection().machine;
    const Site site{context.site.item, context.site.field, selected->line};
    // This closes a field that lies over a table or the diagram.
    commitTyping();
    const std::optional<expr::Span> span =
        spanIn(edits::sourceAt(edits::machineOfOwner(document.value(), owner), site), *selected);
    const QString refusal =
        span && context.declare
            ? edits::whyNotExtractable(document.value(), {owner, site, *span})
            : OpenDocument::tr("Only a part of one of a machine's own expressions can become a function.");
    if (refusal.isEmpty())
        nameAndExtract(document, {owner, site, *span}, window);
    else
        emit document.messageWanted(refusal);
}

} // namespace sandtable::ui
