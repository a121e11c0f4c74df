#include "panels/overview/use_list.h"

#include "document/titles.h"
#include "edits/wording.h"
#include "widgets/look.h"

#include <QLabel>
#include <QTreeWidget>

namespace sandtable::ui {
namespace {

constexpr int mostUsesShown = 2000;

QString iconAt(const edits::Location& location) {
    switch (location.area) {
    case edits::Area::Machine:
    case edits::Area::Common: return iconOf(location.item.part);
    case edits::Area::Scenario: return "map";
    case edits::Area::Piece: return "geo-alt";
    case edits::Area::Test: return "clipboard-check";
    case edits::Area::Sweep: return "graph-up";
    case edits::Area::Accepted: return "check2";
    case edits::Area::Export: return "box-arrow-up-right";
    case edits::Area::Replay: return "play-circle";
    case edits::Area::Team:
    case edits::Area::Diplomacy:
    case edits::Area::Terrain:
    case edits::Area::Wave:
    case edits::Area::Kind:
    case edits::Area::Skill:
    case edits::Area::Item: break;
    }
    return "table";
}

} // namespace

UseList::UseList(OpenDocument& document)
    : m_document(document), m_summary(hintLabel()), m_list(panelList(tr("Uses"), 2)) {
    m_summary->setAccessibleName(tr("What was found"));
    stack({rowOf({m_summary}), m_list}, m_list);
    connect(m_list, &QTreeWidget::itemClicked, this, &UseList::choose);
    connect(m_list, &QTreeWidget::itemActivated, this, &UseList::choose);
    document.onChange(behaviour | Section::Tests | Section::Sweeps | Section::Accepted | Section::Exports |
                          Section::Replay,
                      this, [this] { invalidate(true); });
    connect(&document, &OpenDocument::wasReset, this, [this] {
        m_job.cancel();
        display({});
    });
    display({});
}

void UseList::search(const edits::Symbol& symbol) {
    start([symbol](const Document& document) { return edits::findUses(document, symbol); });
}

void UseList::refresh() {
    if (m_uses && !isBusy() && m_searched != m_document.value())
        start([earlier = *m_uses](const Document& document) { return edits::findAgain(document, earlier); });
}

void UseList::start(const std::function<edits::Uses(const Document&)>& find) {
    m_searched = m_document.value();
    m_job.start([find, document = m_searched](const auto&) { return find(document); },
                [this](const edits::Uses& uses) {
                    display(uses);
                    invalidate(true);
                },
                [this](const QString& cause) {
                    display({});
                    emit m_document.messageWanted(cause);
                });
}

void UseList::display(const std::optional<edits::Uses>& uses) {
    const bool isSame = m_uses && uses && m_uses->symbol.sort == uses->symbol.sort && m_uses->name == uses->name;
    const int current = isSame ? m_list->currentIndex().row() : 0;
    m_uses = uses;
    m_summary->setText(summary());
    m_list->clear();
    for (const edits::Uses::Entry& entry : uses.value_or(edits::Uses()).entries.mid(0, mostUsesShown)) {
        auto* item = new QTreeWidgetItem(
            m_list, {entry.place.simplified(), entry.isDeclaration ? tr("declared here") : entry.text.simplified()});
        item->setIcon(0, icon(iconAt(entry.location), &render::Theme::muted));
        item->setToolTip(0, plainTip(entry.place));
        item->setToolTip(1, plainTip(entry.text));
        if (entry.isDeclaration)
            item->setForeground(1, theme().muted);
    }
    m_list->setCurrentItem(m_list->topLevelItem(current));
    m_list->resizeColumnToContents(0);
    m_list->setColumnWidth(0, std::min(m_list->columnWidth(0) + 12, 340));
}

QString UseList::summary() const {
    if (!m_uses)
        return tr("Select something that has a name, and choose “Find uses” in the Edit menu.");
    const QString sort = edits::titleOf(m_uses->symbol.sort);
    const QString what = m_uses->name.isEmpty() ? sort : tr("%1 “%2”").arg(sort, m_uses->name);
    const auto count = std::ranges::count(m_uses->entries, false, &edits::Uses::Entry::isDeclaration);
    if (m_uses->entries.isEmpty())
        return tr("The %1 is no longer there.").arg(what);
    if (count == 0)
        return tr("Nothing uses the %1.").arg(what);
    if (count == 1)
        return tr("The %1 is used in one place.").arg(what);
    return tr("The %1 is used in %2 places.").arg(what, QString::number(count)) +
           (m_uses->entries.size() > mostUsesShown ? tr(" The list ends after %1 rows.").arg(mostUsesShown)
                                                   : QString());
}

/// A list that is behind the document could lead to the wrong place.
void UseList::choose() {
    if (const int row = m_list->currentIndex().row(); row >= 0 && !isBusy() && m_searched == m_document.value())
        emit chosen(m_uses->entries[row].location);
}

} // namespace sandtable::ui
