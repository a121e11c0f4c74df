#include "panels/compare/behaviour_card.h"

#include "widgets/look.h"

#include <QBoxLayout>
#include <QGridLayout>
#include <QLabel>
#include <QPushButton>

namespace sandtable::ui {
namespace {

using sandtable::behaviour::Verdict;

QIcon iconOfVerdict(Verdict::Kind kind) {
    switch (kind) {
    case Verdict::Kind::Identical:
    case Verdict::Kind::Alike: return icon("check-circle-fill", &render::Theme::good);
    case Verdict::Kind::Parts: return icon("signpost-split-fill", &render::Theme::warning);
    case Verdict::Kind::NoneFound: return icon("question-circle", &render::Theme::muted);
    case Verdict::Kind::NotCompared: break;
    }
    return icon("slash-circle", &render::Theme::muted);
}

/// It wraps, and can be copied from.
QLabel* cardText(const QString& text, const QString& name, const char* role = "value") {
    QLabel* label = hintLabel(text);
    label->setProperty("role", role);
    label->setAccessibleName(name);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long name must not widen the panel.
    label->setMinimumWidth(60);
    return label;
}

/// What a row says that the one before has not. What is missing at first goes without saying.
QString newsInRow(const Witness& table, int row) {
    QStringList news;
    for (int column = 0; column < table.columns.size(); ++column) {
        const QString& heading = table.columns[column];
        const QString value = literalText(table.rows[row][column]);
        const QStringList known =
            row == 0 ? QStringList{"none", "''"} : QStringList(literalText(table.rows[row - 1][column]));
        if (heading == "event" && !value.isEmpty())
            news.prepend(BehaviourCard::tr("event %1").arg(value));
        else if (heading != "time" && !value.isEmpty() && !known.contains(value))
            news << heading + QStringLiteral(u"\u00a0=\u00a0") + value;
    }
    return news.join(", ");
}

/// For a row without news. An input keeps its value, but an event is over after its think.
QString quietRowText(const Witness& table, int row) {
    if (row == 0)
        return BehaviourCard::tr("no inputs");
    const qsizetype event = table.columns.indexOf("event");
    return event >= 0 && !literalText(table.rows[row - 1][event]).isEmpty()
               ? BehaviourCard::tr("no event, and nothing else changes")
               : BehaviourCard::tr("the same inputs");
}

/// Thinks in which nothing changes share a line.
void addInputRows(QLayout& layout, const Witness& table) {
    const int time = static_cast<int>(table.columns.indexOf("time"));
    for (int row = 0; row < table.rows.size(); ++row) {
        const int first = row;
        const QString news = newsInRow(table, row);
        while (news.isEmpty() && row + 1 < table.rows.size() && newsInRow(table, row + 1).isEmpty())
            ++row;
        QString title = first == row ? BehaviourCard::tr("Think %1").arg(row + 1)
                                     : BehaviourCard::tr("Thinks %1 to %2").arg(first + 1).arg(row + 1);
        if (time >= 0)
            title += (first == row ? BehaviourCard::tr(", at %1 s") : BehaviourCard::tr(", until %1 s"))
                         .arg(literalText(table.rows[row][time]));
        layout.addWidget(cardText(title + ": " + (news.isEmpty() ? quietRowText(table, first) : news), title, "hint"));
    }
}

} // namespace

BehaviourCard::BehaviourCard(const Verdict& verdict) {
    setProperty("role", "card");
    auto* sign = new QLabel;
    sign->setPixmap(iconOfVerdict(verdict.kind).pixmap(16));
    auto* top = new QHBoxLayout;
    top->addWidget(sign);
    top->addWidget(cardText(verdict.name + ": " + headlineOf(verdict), tr("Verdict on %1").arg(verdict.name), "dock"),
                   1);
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins(10, 6, 8, 8);
    layout->setSpacing(4);
    layout->addLayout(top);
    if (const QStringList remarks = remarksOn(verdict); !remarks.isEmpty())
        layout->addWidget(cardText(remarks.join(' '), tr("Remarks on %1").arg(verdict.name), "hint"));
    if (verdict.kind != Verdict::Kind::Parts)
        return;

    auto* showMe = new QPushButton(icon("play-circle"), tr("Show me"));
    showMe->setToolTip(tr("Play these inputs on the diagram of this document's version"));
    connect(showMe, &QPushButton::clicked, this, &BehaviourCard::showWanted);
    top->addWidget(showMe);
    auto* form = new QGridLayout;
    form->setColumnStretch(1, 1);
    form->setHorizontalSpacing(12);
    form->setVerticalSpacing(3);
    for (const auto& [title, playing] :
         {std::pair(tr("The old one"), &verdict.before), std::pair(tr("The new one"), &verdict.after)}) {
        auto* caption = new QLabel(title);
        caption->setProperty("role", "dock");
        const int row = playing == &verdict.before ? 0 : 1;
        form->addWidget(caption, row, 0, Qt::AlignTop);
        form->addWidget(cardText(textOf(playing->thinks.last()), title), row, 1);
    }
    layout->addLayout(form);
    addInputRows(*layout, verdict.inputs);
}

} // namespace sandtable::ui
