#pragma once

#include "document/job.h"
#include "render/map_painter.h"

class QWidget;

namespace sandtable::ui {

/// What takes long to make for the picture of a large map. That is made in the background, and null until it is there.
class MapExtras {
public:
    /// The view is drawn again when something has come.
    explicit MapExtras(QWidget& view) : m_view(view) {}

    std::shared_ptr<render::MapArt> artOf(const Map& map);
    /// Null too for an agent that is on no path.
    const render::PathSearch* searchOf(const sim::World& world, int agent);

private:
    template <class Value>
    struct Extra {
        std::shared_ptr<Value> value;
        Job<std::shared_ptr<Value>> job;
    };

    template <class Value, class Make>
    void renew(Extra<Value>& extra, bool isSlow, const Make& make);

    QWidget& m_view;
    Extra<render::MapArt> m_art;
    std::pair<TileArt, QSize> m_artFor;
    Extra<render::PathSearch> m_search;
    std::tuple<std::shared_ptr<const sim::Setup>, QPointF, QPointF, bool, int> m_searchFor;
};

} // namespace sandtable::ui
