extends StaticBody2D
## The leaf of a door: it stops the player until the parent is used. The next use shuts it.

const Entity := preload("../entity.gd")

var is_open := false

@onready var _shape: CollisionShape2D = $Shape


func on_used(_player: Node) -> void:
	is_open = not is_open
	_shape.set_deferred(&"disabled", is_open)
	Entity.play_sound(get_parent(), "start")


## Its two ends, in global coordinates.
func ends() -> PackedVector2Array:
	var line := _shape.shape as SegmentShape2D
	return _shape.global_transform * PackedVector2Array([line.a, line.b])
