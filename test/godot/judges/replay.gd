extends "judge.gd"
## Plays each of `games`: recorded `input`, from the level's start or `from` a point.
## The player first `takes` all items of a class.
## Input is words such as "RJ12": the actions to hold, and for how many ticks.

const ACTIONS := {
	"L": "move_left", "R": "move_right", "F": "move_forward", "B": "move_back", "J": "jump", "U": "use"
}


func answer(question: Dictionary) -> Variant:
	var results := {}
	for title in question.games:
		var game: Dictionary = question.games[title]
		await open(game.place, game.get("scene", "main"))
		if game.has("from"):
			player().place_at(Vector2(game.from[0], game.from[1]))
		for item in get_nodes_in_group("item"):
			if item.get_meta("class") == game.get("takes", ""):
				item.get_node("Touch").apply(player())
		results[title] = await play(game.input)
	return results


func play(input: String) -> Dictionary:
	var deaths := []
	var health := player().get_node_or_null("Health")
	if health:
		health.died.connect(func(): deaths.append(place()))
	var steps := []
	for word in input.split(" ", false):
		var letters := word.rstrip("0123456789")
		var actions := Array(letters.split()).filter(func(letter): return letter).map(func(letter): return ACTIONS[letter])
		var top := INF
		for action in actions:
			Input.action_press(action)
		for tick in word.to_int():
			await physics_frame
			top = minf(top, player().global_position.y) if player() else top
		for action in actions:
			Input.action_release(action)
		steps.append({"at": place(), "top": top, "onFloor": player().is_on_floor()})
	await process_frame
	await process_frame
	var display := get_first_node_in_group("display")
	return {
		"steps": steps,
		"deaths": deaths,
		"level": current_scene.get_node("Level").get_meta("id"),
		"area": player().get_node("Camera").area.get_meta("id"),
		"held": get_nodes_in_group("held").map(func(node): return node.get_meta("class")),
		"pose": player().get_node("Sprite").animation if player().has_node("Sprite") else "",
		"text": display.get_node("Text").text,
		"hasEnded": display.has_ended,
	}


func place() -> Array:
	return [player().global_position.x, player().global_position.y]
