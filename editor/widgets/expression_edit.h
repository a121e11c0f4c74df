#pragma once

#include "edits/declaring.h"

#include <QPlainTextEdit>

class QCompleter;
class QLabel;
class QStandardItemModel;
class QSyntaxHighlighter;

namespace sandtable::ui {

/// Where an expression stands, and so what it can name.
struct ExpressionContext {
    Site site;
    std::function<std::shared_ptr<const MachineScope>()> scope;
    /// What quoted text might name: states, events and things on the map.
    std::function<QStringList()> quotable;
    /// Declares one of the unknown names in a source text.
    std::function<void(const QString& source, const QString& name, edits::NumberCall numberCall)> declare;
    /// For a text that holds more than the expression: blanks out the rest.
    std::function<QString(const QString& text)> expressionIn;

    Checked check(const QString& text) const;
};

/// The object name of the window's command, which the context menu of an expression offers.
inline constexpr QLatin1StringView extractCommand("extractFunction");

/// Edits one expression, or one to a line. It completes names, and underlines mistakes while they are typed.
class ExpressionEdit : public QPlainTextEdit {
    Q_OBJECT

public:
    struct Finding {
        QString message;
        QString source;
        QString name;               ///< An unknown one that could be declared,
        QString offer;              ///< and what it would become: "Make it an input".
        bool mayBeFunction = false; ///< The offer is of a curve.
    };

    struct Selected {
        int line = 0; ///< Among lines(), if it has lines.
        QString source;
        expr::Span span;
    };

    ExpressionEdit(ExpressionContext context, bool hasLines, QWidget* parent = nullptr);

    QString text() const { return toPlainText().trimmed(); }
    QStringList lines() const;
    void setText(const QString& text);
    /// Whether it differs from what it was last given, or was last settled with. The document's own flag is no guide,
    /// as colouring the text sets it.
    bool isEdited() const { return toPlainText() != m_settled; }
    void settle() { m_settled = toPlainText(); }

    Finding firstMistake() const;
    void acceptOffer(edits::NumberCall numberCall = edits::NumberCall::Curve);
    const ExpressionContext& context() const { return m_context; }
    /// Nothing if the selection goes over several of its expressions.
    std::optional<Selected> selected() const;
    QSize sizeHint() const override;
    QSize minimumSizeHint() const override { return {40, sizeHint().height()}; }

signals:
    void accepted();
    void cancelled();
    void leftField();
    void checked();

protected:
    void keyPressEvent(QKeyEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    bool event(QEvent* event) override;

private:
    struct Prefix {
        QString text;
        bool isQuoted = false;
    };

    Prefix prefix() const;
    void complete(bool isAskedFor);
    void insertCompletion(const QModelIndex& index);
    bool handleCompletionKey(const QKeyEvent& event);

    ExpressionContext m_context;
    bool m_hasLines;
    QString m_settled;
    QSyntaxHighlighter* m_highlighter;
    QStandardItemModel* m_names;
    QCompleter* m_completer;
};

/// An editor with its first mistake spelt out underneath.
class ExpressionField : public QWidget {
public:
    ExpressionField(const ExpressionContext& context, bool hasLines, QWidget* parent = nullptr);

    ExpressionEdit& edit() const { return *m_edit; }

private:
    void showMistake();

    ExpressionEdit* m_edit;
    QLabel* m_message;
};

} // namespace sandtable::ui
