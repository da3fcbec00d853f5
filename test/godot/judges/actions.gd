extends "judge.gd"
## Tells what the level's actions are bound to, once each of `places` has run.


func answer(question: Dictionary) -> Variant:
	for place in question.places:
		await open(place)
		await ticks(3)
	var bindings := {}
	for action in InputMap.get_actions():
		if not action.begins_with("ui_"):
			bindings[action] = InputMap.action_get_events(action).map(func(event): return event.as_text())
	return bindings
