extends Node
## Keeps the parent from doing anything until the player holds its keys.
##
## A key is held when it is in the group "held". Whoever puts it there calls
## [method refresh] on the group "locks".

signal opened

const Entity := preload("entity.gd")

@export var keys: Array[NodePath] = []
## Otherwise any one of them will do.
@export var needs_all := false
## The parent is not shown while it is locked.
@export var hides := false

var _was_open := false
var _was_tried := false
var _is_forced := false


func _ready() -> void:
	if hides:
		get_parent().set(&"visible", false)


## The keys that are still to be found. One that was deleted from the scene does not count.
func missing_keys() -> Array[Node]:
	var missing: Array[Node] = []
	for path in keys:
		var key := get_node_or_null(path)
		if key and not key.is_in_group(&"held"):
			missing.append(key)
	return missing


func is_open() -> bool:
	var missing := missing_keys().size()
	var held := keys.filter(has_node).size() - missing
	return _is_forced or (held > 0 and (missing == 0 or not needs_all))


## A try without the key. If that lies nowhere, as with a lock that is to be picked, the second
## try forces it, so that all of the level can be reached.
func rattle() -> void:
	if missing_keys().any(func(key: Node) -> bool: return key.can_process()):
		Entity.say(self, "Locked")
	elif _was_tried:
		_is_forced = true
		Entity.say(self, "Forced open")
		refresh()
	else:
		_was_tried = true
		Entity.say(self, "Locked, and no key lies about. Use it again to force it.")


func refresh() -> void:
	if _was_open or not is_open():
		return
	_was_open = true
	if hides:
		get_parent().set(&"visible", true)
	Entity.play_sound(get_parent(), "unlock")
	opened.emit()
