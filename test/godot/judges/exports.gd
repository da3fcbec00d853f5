extends "judge.gd"
## Compares the type of each value that the scenes of `places` store for a script with the script's own.


func answer(question: Dictionary) -> Variant:
	var result := {"count": 0, "mistyped": []}
	for place in question.places:
		var scenes := {}
		for node in (await open(place)).find_children("*", "", true, false):
			if node.scene_file_path:
				scenes[node.scene_file_path] = node
		for path in scenes:
			compare(load(path).get_state(), scenes[path], result)
	return result


func compare(state: SceneState, scene: Node, result: Dictionary) -> void:
	for index in state.get_node_count():
		var node := scene.get_node(state.get_node_path(index))
		var exports: Array = node.get_script().get_script_property_list() if node.get_script() else []
		for at in state.get_node_property_count(index):
			var name := state.get_node_property_name(index, at)
			for export in exports.filter(func(one): return one.name == name):
				result.count += 1
				if typeof(state.get_node_property_value(index, at)) != export.type:
					result.mistyped.append("%s %s" % [scene.scene_file_path, name])
