#pragma once

#include <QAbstractButton>

/// The small controls of the preview without a map. None takes the focus when it is clicked, so the keys stay live.
namespace sandtable::ui {

class KeyCap : public QWidget {
    Q_OBJECT

public:
    explicit KeyCap(const QString& key);

    bool isLit() const { return m_isLit; }
    void setLit(bool isLit);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_key;
    bool m_isLit = false;
};

class Switch : public QAbstractButton {
public:
    Switch();

protected:
    void paintEvent(QPaintEvent* event) override;
};

class EventButton : public QAbstractButton {
    Q_OBJECT

public:
    explicit EventButton(const QString& event);

    /// It is dim while no active state waits for the event.
    void setAwaited(bool isAwaited);
    QSize sizeHint() const override { return {60, 26}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString m_event;
    bool m_isAwaited = true;
};

/// A number's recent past, with the present at the right edge.
class Sparkline : public QWidget {
public:
    /// Its width holds this many steps.
    explicit Sparkline(int steps);

    void setValues(std::vector<double> values);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    int m_steps;
    std::vector<double> m_values;
};

/// The active states, from the outside in.
class StateChips : public QWidget {
public:
    struct Chip {
        QString name;
        QColor color;
        bool isInnermost = false;

        bool operator==(const Chip&) const = default;
    };

    StateChips();

    /// `whenEmpty` stands in for no chips.
    void setChips(const QList<Chip>& chips, const QString& whenEmpty);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QList<Chip> m_chips;
    QString m_whenEmpty;
};

} // namespace sandtable::ui
