#include "preview/map_import.h"

#include "base/error.h"
#include "document/titles.h"
#include "formats/maps/maps.h"
#include "render/art_notices.h"
#include "widgets/look.h"

#include <QDialogButtonBox>
#include <QFileDialog>
#include <QLabel>
#include <QListWidget>
#include <QVBoxLayout>

namespace sandtable::ui {

std::optional<Imported> importMapAsking(QWidget* parent, const QString& path) {
    const QList<MapLayer> layers = layersOfMap(path);
    if (layers.isEmpty())
        return render::withArtNotices(importMap(path));
    QDialog dialog(parent);
    dialog.setWindowTitle(OpenDocument::tr("Import a map"));
    auto* list = new QListWidget;
    list->setAccessibleName(OpenDocument::tr("Layers that block"));
    for (const MapLayer& layer : layers)
        (new QListWidgetItem(OpenDocument::tr("%1 (%2 cells)").arg(layer.name, QString::number(layer.cells)), list))
            ->setCheckState(layer.looksSolid ? Qt::Checked : Qt::Unchecked);
    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(OpenDocument::tr("Import"), QDialogButtonBox::AcceptRole);
    QObject::connect(buttons, &QDialogButtonBox::accepted, &dialog, &QDialog::accept);
    QObject::connect(buttons, &QDialogButtonBox::rejected, &dialog, &QDialog::reject);
    auto* layout = new QVBoxLayout(&dialog);
    layout->addWidget(new QLabel(OpenDocument::tr("Which layers block the way?")));
    layout->addWidget(list);
    layout->addWidget(
        hintLabel(OpenDocument::tr("Their tiles become walls. You can change this later under World, Layers.")));
    layout->addWidget(buttons);
    if (dialog.exec() != QDialog::Accepted)
        return std::nullopt;
    // By position, as several layers may have one name.
    Imported imported = render::withArtNotices(importMap(path));
    Map& map = imported.document.scenarios.first().map;
    int row = 0;
    for (int layer = 0; layer < map.art.layers.size(); ++layer)
        if (map.art.layers[layer].image.isEmpty() && list->item(row++)->checkState() == Qt::Checked)
            setLayerBlocking(map, layer, true);
    if (std::ranges::any_of(map.art.layers, &TileLayer::blocks))
        imported.notices.removeFirst();
    return imported;
}

void addImportedMap(QWidget* parent, OpenDocument& document) {
    const QString path = QFileDialog::getOpenFileName(
        parent, OpenDocument::tr("Import a map"), {},
        OpenDocument::tr("Tiled and Moving AI maps (*.%1)").arg(mapSuffixes().join(" *.")));
    try {
        const std::optional<Imported> imported = path.isEmpty() ? std::nullopt : importMapAsking(parent, path);
        if (!imported)
            return;
        Scenario scenario = imported->document.scenarios.first();
        scenario.teams = document.scenario().teams;
        scenario.diplomacy = document.scenario().diplomacy;
        document.edit(OpenDocument::tr("Import a map"), [&](Document& value, Selection& selected) {
            scenario.id = nextId(value.scenarios);
            scenario.name = unusedNameIn(value.scenarios, scenario.name);
            selected = {selected.machine, countOf(value.scenarios), Selection::Subject::Scenario};
            value.scenarios << scenario;
        });
        emit document.messageWanted(imported->notices.join('\n'));
    } catch (const Error& error) {
        emit document.messageWanted(error.message());
    }
}

} // namespace sandtable::ui
