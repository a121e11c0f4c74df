#pragma once

#include "widgets/editable.h"
#include "widgets/expression_edit.h"

#include <QPointer>

class QHBoxLayout;
class QLabel;
class QTableView;

namespace sandtable::ui {

struct Column {
    QString heading;
    QString help;
    std::function<QString(int row)> get;
    /// Gives why the text is refused, or nothing. Without it the column cannot be edited.
    std::function<QString(int row, const QString&)> set;
    std::function<QStringList()> choices;                 ///< Offered in a list; other text can still be typed.
    std::function<ExpressionContext(int row)> expression; ///< Makes its editor an expression's, if it has a scope.
    std::function<QString(int row)> problem;              ///< Marks a cell, and is its tooltip.
    bool isFlag = false;                                  ///< A check box, for the texts "true" and "false".
    int width = 0;                                        ///< 0 shares what is left.
    std::function<QString(int row)> shown;                ///< In place of `get`, while the cell is not being edited.
    std::function<bool()> isOffered;                      ///< It is hidden while this is false.
};

/// What can be done with a sheet's rows. Whatever is absent is not offered.
struct Rows {
    std::function<int()> count;
    std::function<void(int current)> add;
    std::function<void(const QList<int>& rows)> remove; ///< In descending order.
    std::function<void(int from, int to)> move;
    std::function<void(const QString& text)> paste; ///< Throws Error.
    std::function<QString(const QList<int>& rows)> copy;
    std::function<void(int row)> chosen;
    std::function<void(int row)> clicked;   ///< Or entered with the keyboard.
    std::function<QString(int row)> number; ///< By default, its position.
    std::function<bool(int row)> isLit;
    std::function<bool(int row)> isLocked; ///< It shows a lock, and cannot be edited.
    QString whenEmpty;
    bool addsBelowCurrent = false; ///< Otherwise `add` appends.
};

/// An editable table over values that live elsewhere. Rows are dragged by their numbers.
class Sheet : public QWidget, public Editable {
    Q_OBJECT

public:
    Sheet(const QString& name, std::vector<Column> columns, Rows rows, QWidget* parent = nullptr);

    QTableView& table() const { return *m_table; }
    /// Makes it as tall as its rows, for a place in a form.
    void fitToRows();
    /// Nothing in a locked sheet can be edited.
    void setLocked(bool isLocked);
    void refresh();
    void showRow(int row);
    /// For a sheet that is about to be deleted. Its focus, its current cell, and the rest of what a key or a click has
    /// begun here go to the one that takes its place.
    void handOver(Sheet& successor);

    void copy() override;
    void paste() override;
    void removeSelected() override;
    bool renameSelected() override;
    void selectEverything() override;

private:
    class Delegate;
    class Model;

    /// This one, or the last that it was handed over to. Any edit may bring that about.
    Sheet& live();
    bool isLocked(int row) const;
    void addButtons(QHBoxLayout* bar);
    void addRow();
    void showCell(int row, int column);
    int columnToType(int row) const;
    /// Gives the column's refusal, which may be empty, or nothing if the cell says that already.
    std::optional<QString> write(const QModelIndex& cell, const QString& text);
    void moveCurrent(int by);
    void dragged(int from, int to);
    void say(const QString& refusal);
    QList<int> selectedRows() const;

    std::vector<Column> m_columns;
    Rows m_rows;
    Model* m_model;
    QTableView* m_table;
    QLabel* m_message;
    QPointer<Sheet> m_successor;
    bool m_fitsRows = false;
    bool m_isLocked = false;
    bool m_isFollowing = false;
};

} // namespace sandtable::ui
