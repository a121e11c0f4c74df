#include "preview/map_extras.h"

#include <QWidget>

namespace sandtable::ui {

template <class Value, class Make>
void MapExtras::renew(Extra<Value>& extra, bool isSlow, const Make& make) {
    extra.job.cancel();
    extra.value = isSlow ? nullptr : make();
    // Without room for it, the map is drawn without it.
    if (isSlow)
        extra.job.start([make](const auto&) { return make(); },
                        [this, &extra](const std::shared_ptr<Value>& made) {
                            extra.value = made;
                            m_view.update();
                        },
                        [](const QString&) {});
}

std::shared_ptr<render::MapArt> MapExtras::artOf(const Map& map) {
    constexpr int mostQuickTiles = 20'000;
    const QSize size(map.width(), map.height());
    if (const std::pair wanted{map.art, size}; std::exchange(m_artFor, wanted) != wanted) {
        const bool isSlow = map.art.layers.size() * size.width() * size.height() > mostQuickTiles;
        renew(m_art, isSlow, [art = map.art, size, isSlow] {
            auto made = std::make_shared<render::MapArt>(art, size);
            if (isSlow)
                made->drawOverview();
            return made;
        });
    }
    return m_art.value;
}

const render::PathSearch* MapExtras::searchOf(const sim::World& world, int agent) {
    constexpr std::size_t mostQuickCells = 50'000;
    const int index = world.hasAgent(agent) ? world.agents[agent].unit : engine::none;
    if (index == engine::none || world.paths[index].empty())
        return nullptr;
    const sim::Unit& unit = world.units[index];
    const std::tuple wanted{world.setup, unit.origin, unit.goal, unit.order.task == sim::Task::Flow, index};
    if (std::exchange(m_searchFor, wanted) != wanted)
        renew(m_search, world.setup->grid.size() > mostQuickCells,
              [setup = world.setup, unit] { return std::make_shared<render::PathSearch>(setup, unit); });
    return m_search.value.get();
}

} // namespace sandtable::ui
