extends "judge.gd"
## Reads back what a level's entities and tiles hold.


func answer(question: Dictionary) -> Variant:
	var level := await open(question.place, "level")
	var entities := {}
	var cells := []
	for node in level.find_children("*"):
		if node.scene_file_path and node.owner == level:
			entities[node.get_meta("id")] = describe(node)
		if node is TileMapLayer:
			cells.append(describe_tile(node, node.get_used_cells()[0]))
	return {"entities": entities, "cells": cells, "classes": DirAccess.get_files_at("res://%s/classes" % question.place)}


func describe(node: Node) -> Dictionary:
	var paths: Array = node.get_meta("links", {}).get("target", [])
	return {
		"name": node.name,
		"type": node.get_class(),
		"scene": node.scene_file_path,
		"groups": node.get_groups(),
		"class": node.get_meta("class"),
		"properties": node.get_meta("properties", {}),
		"targets": paths.map(func(path): return node.get_node(path).get_meta("id")),
		"children": node.get_children().map(func(child): return child.get_class()),
	}


func describe_tile(layer: TileMapLayer, cell: Vector2i) -> Dictionary:
	var tile := layer.get_cell_tile_data(cell)
	var source: TileSetAtlasSource = layer.tile_set.get_source(layer.get_cell_source_id(cell))
	var data := {}
	for index in layer.tile_set.get_custom_data_layers_count():
		data[layer.tile_set.get_custom_data_layer_name(index)] = tile.get_custom_data_by_layer_id(index)
	return {
		"data": data,
		"seconds": source.get_tile_animation_total_duration(layer.get_cell_atlas_coords(cell)),
		"oneWay": range(tile.get_collision_polygons_count(0)).map(func(at): return tile.is_collision_polygon_one_way(0, at)),
	}
