extends RefCounted
## What the crew and the ready-made body ask of Godot's navigation.


## Whether the navigation maps of a level have taken in their regions, which takes a few frames.
static func is_ready(level: Node) -> bool:
    var raised: RID = level.get_viewport().find_world_3d().navigation_map
    if not NavigationServer3D.map_get_regions(raised).is_empty():
        if NavigationServer3D.map_get_iteration_id(raised) == 0:
            return false
    var map: RID = level.get_viewport().find_world_2d().navigation_map
    if NavigationServer2D.map_get_regions(map).is_empty():
        return true
    if NavigationServer2D.map_get_iteration_id(map) == 0:
        return false
    var regions: Array[Node] = level.find_children("*", "NavigationRegion2D", true, false)
    for region: NavigationRegion2D in regions:
        if not _is_on(map, region):
            return false
    return not regions.is_empty() or has_ground(map)


## For a few frames, a map still has the regions of the level before.
static func has_ground(map: RID) -> bool:
    if NavigationServer2D.map_get_iteration_id(map) == 0:
        return false
    return NavigationServer2D.map_get_closest_point_owner(map, Vector2.ZERO) in NavigationServer2D.map_get_regions(map)


## With both its ends. Where no way leads to the goal, it ends as near as it can.
static func path(map: RID, from: Vector2, to: Vector2, layers: int) -> Array[Vector2]:
    var query: NavigationPathQueryParameters2D = NavigationPathQueryParameters2D.new()
    query.map = map
    query.start_position = from
    query.target_position = to
    query.navigation_layers = layers
    query.metadata_flags = NavigationPathQueryParameters2D.PATH_METADATA_INCLUDE_NONE
    # Otherwise a far goal counts as out of reach.
    query.path_search_max_polygons = 0
    var result: NavigationPathQueryResult2D = NavigationPathQueryResult2D.new()
    NavigationServer2D.query_path(query, result)
    var corners: Array[Vector2] = []
    corners.assign(result.path)
    return corners


static func _is_on(map: RID, region: NavigationRegion2D) -> bool:
    var mesh: NavigationPolygon = region.navigation_polygon
    if not region.enabled or mesh == null or mesh.get_polygon_count() == 0:
        return true
    var corners: PackedInt32Array = mesh.get_polygon(0)
    var vertices: PackedVector2Array = mesh.get_vertices()
    var middle: Vector2 = Vector2.ZERO
    for corner: int in corners:
        middle += region.to_global(vertices[corner]) / corners.size()
    return has_ground(map) and NavigationServer2D.map_get_closest_point(map, middle).distance_to(middle) < 1.0
