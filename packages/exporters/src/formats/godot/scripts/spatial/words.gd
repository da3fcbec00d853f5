extends Node
## Shows the parent's texts, such as the pages of a book, when it is used or fired.

const Entity := preload("../entity.gd")
## In metres. A reader who walks this far has put it down.
const PARTING := 2.0

var _reader: Node3D
var _place := Vector3.ZERO


func _process(_delta: float) -> void:
	if is_instance_valid(_reader) and _reader.global_position.distance_to(_place) > PARTING:
		_reader = null
		get_tree().call_group(&"display", &"hide_message", _text())


func on_used(player: Node3D) -> void:
	_reader = player
	_place = player.global_position
	Entity.say(self, _text())


func on_fired(_player: Node) -> void:
	Entity.say(self, _text())


func _text() -> String:
	return "\n".join(PackedStringArray(get_parent().get_meta(&"texts", [])))
