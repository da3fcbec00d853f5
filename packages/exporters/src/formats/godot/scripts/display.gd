extends CanvasLayer
## Shows the player's health, the keys that are left, and messages.

const Health := preload("health.gd")
const Lock := preload("lock.gd")
const MESSAGE_SECONDS := 3.0
const LETTERS_PER_SECOND := 20.0

## Whether the player has reached the end.
var has_ended := false

var _message := ""
var _message_seconds := 0.0

@onready var _text: Label = $Text


func _ready() -> void:
	process_mode = PROCESS_MODE_ALWAYS


func _process(delta: float) -> void:
	_message_seconds -= delta
	var shows_message := has_ended or _message_seconds > 0.0
	_text.text = "    ".join(_health() + _keys_left()) + "\n" + (_message if shows_message else "")
	if not shows_message:
		_text.lines_skipped = 0


func _unhandled_input(event: InputEvent) -> void:
	if has_ended and event.is_action_pressed(&"use"):
		get_tree().paused = false
		get_tree().reload_current_scene()


## Showing it again turns the page, if it is too long for the window.
func show_message(text: String) -> void:
	var next_line := _text.lines_skipped + _text.get_visible_line_count()
	_text.lines_skipped = next_line if text == _message and next_line < _text.get_line_count() else 0
	_message = text
	_message_seconds = maxf(MESSAGE_SECONDS, text.length() / LETTERS_PER_SECOND)


func hide_message(text: String) -> void:
	if text == _message:
		_message_seconds = 0.0


func show_ending() -> void:
	has_ended = true
	get_tree().paused = true
	show_message("Level complete. Press E to play again.")


func _health() -> PackedStringArray:
	var player := get_tree().get_first_node_in_group(&"player")
	var health := player.get_node_or_null(^"Health") as Health if player else null
	return ["Health %d" % ceili(health.points)] if health else []


## One entry for each class of key that a shut lock waits for.
func _keys_left() -> PackedStringArray:
	var by_class := {}
	for node in get_tree().get_nodes_in_group(&"locks"):
		var lock := node as Lock
		if lock and not lock.is_open():
			for key in lock.missing_keys():
				var of_class: Dictionary = by_class.get_or_add(key.get_meta(&"class", "key"), {})
				of_class[key] = true
	var entries: PackedStringArray = []
	for key_class: String in by_class:
		entries.append("%s: %d left" % [key_class.capitalize(), len(by_class[key_class])])
	return entries
