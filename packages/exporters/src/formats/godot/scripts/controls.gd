extends Node
## Adds the actions that the project lacks, so that the level plays wherever it is dropped.
##
## An action in the project's own input map is left as it is.

const DEADZONE := 0.2

## The input events of each action, by its name.
@export var actions := {}


func _enter_tree() -> void:
	for action: String in actions:
		if InputMap.has_action(action):
			continue
		InputMap.add_action(action, DEADZONE)
		for event: InputEvent in actions[action]:
			InputMap.action_add_event(action, event)
