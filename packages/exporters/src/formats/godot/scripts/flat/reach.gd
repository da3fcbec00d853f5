extends Node2D
## Lets the player use the nearest thing within reach.
##
## It also marks what can be used and where doors stand, as a level may have no art for them.

const Barrier := preload("barrier.gd")
const Entity := preload("../entity.gd")
const MARK := Color(1.0, 1.0, 1.0, 0.6)
const CHOSEN := Color(1.0, 0.85, 0.3)
const DOOR := Color(0.35, 0.15, 0.05)

@export var reach := 60.0

var _nearest: Node2D


func _physics_process(_delta: float) -> void:
	_nearest = null
	var least := reach
	for node: Node2D in _in_play(&"usable"):
		var distance := global_position.distance_to(node.global_position)
		if distance <= least:
			least = distance
			_nearest = node
	queue_redraw()
	if _nearest and Input.is_action_just_pressed(&"use"):
		Entity.use(_nearest, get_parent())


func _draw() -> void:
	for barrier: Barrier in _in_play(&"barriers"):
		var ends := global_transform.affine_inverse() * barrier.ends()
		draw_line(ends[0], ends[1], Color(DOOR, 0.25 if barrier.is_open else 1.0), 6.0)
	for node: Node2D in _in_play(&"usable"):
		var point := to_local(node.global_position)
		draw_arc(point, 10.0, 0.0, TAU, 24, CHOSEN if node == _nearest else MARK, 2.0)
		if node == _nearest:
			var exit := node.get_node_or_null(^"Exit")
			_draw_caption("E: %s" % (exit.get(&"title") if exit else node.name), point + Vector2(14.0, 5.0))


func _draw_caption(text: String, point: Vector2) -> void:
	var font := ThemeDB.fallback_font
	draw_string_outline(font, point, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, 6, Color.BLACK)
	draw_string(font, point, text, HORIZONTAL_ALIGNMENT_LEFT, -1, 16, CHOSEN)


func _in_play(group: StringName) -> Array[Node]:
	var nodes := get_tree().get_nodes_in_group(group)
	return nodes.filter(func(node: Node) -> bool: return node.can_process())
