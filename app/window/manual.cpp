#include "window/manual.h"

#include "panels/live_panel.h"
#include "render/fonts.h"
#include "widgets/look.h"

#include <QAbstractTextDocumentLayout>
#include <QDialog>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>
#include <QVBoxLayout>

namespace sandtable::ui {
namespace {

class ManualBrowser : public QTextBrowser {
public:
    ManualBrowser() {
        connect(this, &QTextBrowser::sourceChanged, this, [this](const QUrl& url) {
            addSpacing();
            useCodeFont();
            scrollToHeading(url.fragment());
        });
    }

protected:
    /// Screenshots are wider than the page.
    QVariant loadResource(int type, const QUrl& name) override {
        QVariant resource = QTextBrowser::loadResource(type, name);
        if (type != QTextDocument::ImageResource)
            return resource;
        const QImage image = QImage::fromData(resource.toByteArray());
        // Qt asks for the pictures of a page once more as it is left, relative to the next one.
        if (image.isNull())
            return resource;
        return image.scaledToWidth(std::min(image.width(), 820), Qt::SmoothTransformation);
    }

private:
    /// Qt leaves no room between paragraphs or around the text of a table's cells.
    void addSpacing() {
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            cursor.setPosition(block.position());
            QTextBlockFormat format = block.blockFormat();
            const bool continuesCode = format.hasProperty(QTextFormat::BlockCodeFence) &&
                                       block.previous().blockFormat().hasProperty(QTextFormat::BlockCodeFence);
            if (!cursor.currentTable() && !continuesCode) {
                format.setTopMargin(format.headingLevel() > 0 ? 22 : 10);
                cursor.setBlockFormat(format);
            }
        }
        for (QTextFrame* frame : document()->rootFrame()->childFrames()) {
            if (auto* table = qobject_cast<QTextTable*>(frame)) {
                QTextTableFormat format = table->format();
                format.setTopMargin(10);
                format.setCellPadding(4);
                format.setBorderCollapse(true);
                format.setBorder(1);
                format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
                format.setBorderBrush(palette().mid());
                table->setFormat(format);
            }
        }
        cursor.endEditBlock();
    }

    /// Qt takes the system's, which is not of a fixed width everywhere.
    void useCodeFont() {
        QTextCharFormat code;
        code.setFontFamilies(render::codeFamilies());
        QTextCursor cursor(document());
        cursor.beginEditBlock();
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& range : block.textFormats()) {
                if (!range.format.fontFixedPitch() && !block.blockFormat().hasProperty(QTextFormat::BlockCodeFence))
                    continue;
                cursor.setPosition(block.position() + range.start);
                cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
                cursor.mergeCharFormat(code);
            }
        }
        cursor.endEditBlock();
    }

    /// Qt gives the headings of Markdown no anchors, so a link to a section would only open its page.
    void scrollToHeading(const QString& anchor) {
        for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
            if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == anchor) {
                verticalScrollBar()->setValue(qRound(document()->documentLayout()->blockBoundingRect(block).top()));
                return;
            }
        }
    }

    static QString anchorOf(const QString& heading) {
        static const QRegularExpression punctuation(R"([^\w -])");
        return heading.toLower().remove(punctuation).replace(' ', '-');
    }
};

} // namespace

void showManual(QWidget* parent, const QString& page) {
    auto* dialog = new QDialog(parent);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(QMenuBar::tr("Sandtable manual"));
    dialog->resize(QSize(900, 700).boundedTo(parent->size()));
    auto* browser = new ManualBrowser;
    browser->setAccessibleName(dialog->windowTitle());
    browser->setOpenExternalLinks(true);
    browser->document()->setDocumentMargin(20);
    browser->setSource(QUrl("qrc:/README.md"));
    browser->setSource(QUrl("qrc:/" + page));
    auto* layout = new QVBoxLayout(dialog);
    layout->addWidget(rowOf({iconButton("arrow-left", QMenuBar::tr("Back"), [=] { browser->backward(); }),
                             iconButton("house", QMenuBar::tr("Contents"), [=] { browser->home(); }), nullptr}));
    layout->addWidget(browser);
    dialog->show();
}

} // namespace sandtable::ui
