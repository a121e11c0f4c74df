#include "document/slow_edits.h"

namespace sandtable::ui {

SlowEdits::SlowEdits(OpenDocument& document)
    : m_document(document), m_worker([&document](const Error& failure) {
          emit document.messageWanted(tr("Nothing was changed. %1").arg(failure.message()));
      }) {
    connect(&m_worker, &Worker::lengthyChanged, this, &SlowEdits::lengthyChanged);
    connect(&document, &OpenDocument::changed, this,
            [this] { m_previous = std::exchange(m_present, m_document.value()); });
    connect(&document, &OpenDocument::wasReset, this, &SlowEdits::cancel);
}

void SlowEdits::make(Fits fits, const Prepare& prepare) {
    if (!m_document.isDrafting())
        m_worker.request(Worker::all, [=, this, asked = m_document.value()] { attemptEdit(asked, fits, prepare); });
}

void SlowEdits::attemptEdit(const Document& asked, Fits fits, const Prepare& prepare) {
    const Document present = m_document.value();
    if (fits == Fits::ThisVersion
            ? present != asked
            : !std::ranges::equal(present.machines, asked.machines, {}, &Machine::id, &Machine::id)) {
        emit m_document.messageWanted(tr("The document changed while an edit was worked out, so that was not made."));
        return;
    }
    m_worker.start([=] { return prepare(present); },
                   [=, this](const Finish& finish) {
                       m_document.value() == present ? finish() : attemptEdit(asked, fits, prepare);
                   });
}

} // namespace sandtable::ui
