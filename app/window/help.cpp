#include "window/help.h"

#include "base/text.h"
#include "panels/live_panel.h"
#include "render/fonts.h"
#include "widgets/look.h"

#include <QAbstractTextDocumentLayout>
#include <QApplication>
#include <QDialog>
#include <QFileInfo>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLineEdit>
#include <QMenuBar>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>
#include <QToolButton>
#include <QTreeWidget>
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

class CommandPalette : public QDialog {
public:
    explicit CommandPalette(QMenuBar& menus)
        : QDialog(menus.window()), m_search(new QLineEdit), m_list(new QTreeWidget) {
        setWindowTitle(QMenuBar::tr("Commands"));
        resize(560, 380);
        m_search->setPlaceholderText(QMenuBar::tr("Type part of a command's name"));
        m_search->setAccessibleName(windowTitle());
        m_list->setColumnCount(2);
        m_list->setHeaderHidden(true);
        m_list->setRootIsDecorated(false);
        m_list->setFocusPolicy(Qt::NoFocus);
        m_list->setColumnWidth(0, 400);
        auto* layout = new QVBoxLayout(this);
        layout->addWidget(m_search);
        layout->addWidget(m_list);
        for (const QAction* menu : menus.actions())
            addAllOf(menu->iconText(), *menu->menu());
        connect(m_search, &QLineEdit::textChanged, this, [this] { filter(); });
        connect(m_search, &QLineEdit::returnPressed, this, &QDialog::accept);
        connect(m_list, &QTreeWidget::itemClicked, this, &QDialog::accept);
        filter();
    }

    QAction* chosen() const { return m_actions.value(m_list->currentIndex().row()); }

protected:
    void keyPressEvent(QKeyEvent* event) override {
        if (event->key() != Qt::Key_Up && event->key() != Qt::Key_Down)
            QDialog::keyPressEvent(event);
        else if (QTreeWidgetItem* next = event->key() == Qt::Key_Up ? m_list->itemAbove(m_list->currentItem())
                                                                    : m_list->itemBelow(m_list->currentItem()))
            m_list->setCurrentItem(next);
    }

private:
    void addAllOf(const QString& title, QMenu& menu) {
        // Some are filled only then.
        emit menu.aboutToShow();
        for (QAction* action : menu.actions()) {
            if (action->menu())
                addAllOf(title + ": " + action->iconText(), *action->menu());
            else if (!action->isSeparator() && action->isEnabled())
                add(title, action);
        }
    }

    void add(const QString& menu, QAction* action) {
        auto* item = new QTreeWidgetItem(
            m_list, {menu + ": " + action->iconText(), action->shortcut().toString(QKeySequence::NativeText)});
        item->setIcon(0, action->icon());
        item->setForeground(1, theme().muted);
        m_actions << action;
    }

    void filter() {
        const QStringList words = m_search->text().split(' ', Qt::SkipEmptyParts);
        QTreeWidgetItem* best = nullptr;
        for (int row = 0; row < m_list->topLevelItemCount(); ++row) {
            QTreeWidgetItem* item = m_list->topLevelItem(row);
            item->setHidden(!std::ranges::all_of(
                words, [&](const QString& word) { return item->text(0).contains(word, Qt::CaseInsensitive); }));
            if (!item->isHidden() && (!best || (!words.isEmpty() && item->text(0).size() < best->text(0).size())))
                best = item;
        }
        m_list->setCurrentItem(best);
    }

    QLineEdit* m_search;
    QTreeWidget* m_list;
    QList<QAction*> m_actions;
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

void showCommandPalette(QMenuBar& menus) {
    CommandPalette palette(menus);
    if (palette.exec() != QDialog::Accepted || !palette.chosen())
        return;
    // The command acts on the view that has the focus, so that must be back first. activateWindow() only asks for it.
    QT_IGNORE_DEPRECATIONS(QApplication::setActiveWindow(menus.window());)
    palette.chosen()->trigger();
}

QString exampleTitle(const QString& path) {
    return capitalised(QFileInfo(path).completeBaseName().replace('-', ' '));
}

} // namespace sandtable::ui
