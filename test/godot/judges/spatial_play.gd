extends "judge.gd"
## Plays each of `plays`, and tells the player's state after each of its steps.
##
## Places are in the level's own axes, and lengths in its `unit` of metres. A step may put the feet
## `at` a place with a `yaw`, `aim` at an entity, and `hold` actions for some `ticks`.


func answer(question: Dictionary) -> Variant:
	root.size = Vector2i(1280, 720)
	var states := {}
	for name in question.plays:
		var play: Dictionary = question.plays[name]
		await open(play.place)
		await ticks(3)
		states[name] = []
		for step in play.steps:
			await take(step, play.unit)
			states[name].append(state(play.unit, step.get("watch", "")))
	return states


func take(step: Dictionary, unit: float) -> void:
	var body := player()
	var camera: Camera3D = body.get_node("Camera")
	if step.has("at"):
		body.global_position = Vector3(step.at[0], step.at[2] + 0.1, -step.at[1]) * unit
		body.velocity = Vector3.ZERO
		body.rotation_degrees.y = step.get("yaw", 0) - 90
		camera.rotation.x = 0
	if step.has("aim"):
		var way: Vector3 = by_id(step.aim).global_position - camera.global_position
		body.rotation.y = atan2(-way.x, -way.z)
		camera.rotation.x = asin(way.normalized().y)
	await hold(step.get("hold", []), step.get("ticks", 3))
	await ticks(1)


func state(unit: float, watched: String) -> Dictionary:
	var body := player()
	var feet: Vector3 = body.global_position / unit
	return {
		"x": feet.x, "y": -feet.z, "z": feet.y,
		"yaw": body.rotation_degrees.y + 90,
		"stands": body.is_on_floor(),
		"swims": body.is_swimming(),
		"health": body.get_node("Health").points,
		"says": current_scene.get_node("Display/Text").text,
		"firstLine": current_scene.get_node("Display/Text").lines_skipped,
		"shown": by_id(watched).visible if watched else null,
		"height": by_id(watched).global_position.y / unit if watched else null,
	}
