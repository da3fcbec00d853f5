extends Node2D
## One screen or map of the level.

## The part that the camera shows and the player walks in.
@export var bounds := Rect2()


## An exit of another level may have named the entity at which the player begins.
func _ready() -> void:
	var arrival: String = get_tree().get_meta(&"arrival", "")
	var player := get_tree().get_first_node_in_group(&"player") as Node2D
	if not arrival or not player:
		return
	for node: Node2D in find_children("*", "Node2D"):
		if node.get_meta(&"id", "") == arrival:
			player.global_position = node.global_position
			get_tree().remove_meta(&"arrival")


func global_bounds() -> Rect2:
	return global_transform * bounds


## An area that is not in play is unseen, stands still and stops nobody.
func set_in_play(in_play: bool) -> void:
	visible = in_play
	process_mode = PROCESS_MODE_INHERIT if in_play else PROCESS_MODE_DISABLED
	for layer: TileMapLayer in find_children("*", "TileMapLayer"):
		layer.collision_enabled = in_play
		if in_play:
			layer.update_internals()
	if in_play:
		reset()


## Puts patrols and crumbled tiles back. What was picked up stays gone.
func reset() -> void:
	propagate_call(&"on_reset")
