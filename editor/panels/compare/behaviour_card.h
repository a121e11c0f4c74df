#pragma once

#include "analysis/behaviour/verdict.h"

#include <QFrame>

namespace sandtable::ui {

/// The verdict on one machine. Where the versions part, also what each does, and the inputs that lead there.
class BehaviourCard : public QFrame {
    Q_OBJECT

public:
    explicit BehaviourCard(const sandtable::behaviour::Verdict& verdict);

signals:
    void showWanted();
};

} // namespace sandtable::ui
