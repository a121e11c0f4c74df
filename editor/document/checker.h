#pragma once

#include "analysis/proofs.h"
#include "document/open_document.h"
#include "document/worker.h"

#include <QTimer>

#include <mutex>

namespace sandtable::ui {

/// Keeps the problems of an open document current, in the background: first its structure, then, once the edits
/// pause, what its conditions imply.
class Checker : public QObject {
    Q_OBJECT

public:
    explicit Checker(OpenDocument& document);

    const Findings& findings() const { return m_found->findings; }
    const std::vector<Problem>& problems() const { return findings().problems; }
    /// With those that were too many to keep.
    std::size_t problemCount() const { return problems().size() + m_found->leftOut; }
    /// The first of those in this field of the machine with this id, or null.
    const Problem* problemAt(int machine, Item item, Field field) const;
    /// Whether the findings are still those of an earlier version.
    bool isBusy() const { return m_structure.has(Worker::all); }
    bool isProving() const { return m_pause.isActive() || m_proofs.isRunning(); }

signals:
    void changed();

private:
    using Spot = std::tuple<int, Part, int, Field>;
    /// It is made on the other thread, like the findings.
    struct Indexed {
        explicit Indexed(Findings found = {}, std::size_t dropped = 0);

        Findings findings;
        std::size_t leftOut;
        std::map<Spot, std::size_t> firstAt;
    };

    static std::shared_ptr<const Indexed> checkStructure(const Document& document);
    void check();
    void take(std::shared_ptr<const Indexed> found);
    void giveUp(Findings known, const QString& cause);

    OpenDocument& m_document;
    Document m_checked;
    Worker m_structure; ///< One check at a time, however fast the edits come.
    Job<std::shared_ptr<const Indexed>> m_proofs;
    std::shared_ptr<std::mutex> m_turn = std::make_shared<std::mutex>(); ///< To check a huge document.
    QTimer m_pause;
    std::shared_ptr<const Indexed> m_found = std::make_shared<const Indexed>();
};

/// Selects what a problem is about.
void selectCulprit(OpenDocument& document, const Problem& problem);

} // namespace sandtable::ui
