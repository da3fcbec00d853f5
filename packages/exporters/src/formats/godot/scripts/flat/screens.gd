extends Camera2D
## Keeps the view within the area that the player is in, and takes the player from one to the next.

signal area_entered

const Area := preload("area.gd")
const Player := preload("player.gd")

var area: Area

@onready var _player := get_parent() as Player


func _ready() -> void:
	for each: Area in get_tree().get_nodes_in_group(&"areas"):
		each.set_in_play(false)
	_enter(_area_at(_player.global_box().get_center()))
	if not area:
		_enter(get_tree().get_first_node_in_group(&"areas") as Area)


func _physics_process(_delta: float) -> void:
	if not area:
		return
	var box := _player.global_box()
	var bounds := area.global_bounds()
	if not bounds.has_point(box.get_center()):
		# The player was put somewhere else.
		_enter(_area_at(box.get_center()))
		return
	for axis: int in [Vector2.AXIS_X, Vector2.AXIS_Y]:
		var before := box.position[axis] - bounds.position[axis]
		var beyond := box.end[axis] - bounds.end[axis]
		if before < 0.0 and _player.get_real_velocity()[axis] < 0.0:
			_cross(axis, before)
			return
		if beyond > 0.0 and _player.get_real_velocity()[axis] > 0.0:
			_cross(axis, beyond)
			return


## As soon as the player is over an edge by any amount, they are wholly in the next area.
## Where there is none, one who can fall comes back in at the far side, and any other is stopped.
func _cross(axis: int, overshoot: float) -> void:
	var box := _player.global_box()
	var step := Vector2.ZERO
	step[axis] = signf(overshoot) * box.size[axis] - overshoot
	var next := _area_at(box.get_center() + step)
	if not next and _player.gravity > 0.0:
		step[axis] -= signf(overshoot) * area.bounds.size[axis]
	elif not next:
		step[axis] = -overshoot
	_player.global_position += step
	_enter(next)


func _area_at(point: Vector2) -> Area:
	for each: Area in get_tree().get_nodes_in_group(&"areas"):
		if each.global_bounds().has_point(point):
			return each
	return null


func _enter(next: Area) -> void:
	if not next or next == area:
		return
	if area:
		area.set_in_play(false)
	area = next
	area.set_in_play(true)
	# An area that is smaller than the view lies in the middle of it.
	var bounds := area.global_bounds()
	var spare := (get_viewport_rect().size - bounds.size).max(Vector2.ZERO) / 2.0
	limit_left = floori(bounds.position.x - spare.x)
	limit_top = floori(bounds.position.y - spare.y)
	limit_right = ceili(bounds.end.x + spare.x)
	limit_bottom = ceili(bounds.end.y + spare.y)
	area_entered.emit()
