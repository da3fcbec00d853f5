extends Object
## What can be done to any entity, in 2D or 3D.
##
## An entity is a plain node whose children give it behaviour: a Touch, a Lock, a sound.
## It and they hear of events through two methods, if they have them:
## [code]on_fired(player)[/code] and [code]on_used(player)[/code].


## The nodes that an entity's links of one type point at.
static func linked(entity: Node, type: String) -> Array[Node]:
	var nodes: Array[Node] = []
	var links: Dictionary = entity.get_meta(&"links", {})
	for path: NodePath in links.get(type, []):
		if entity.has_node(path):
			nodes.append(entity.get_node(path))
	return nodes


static func fire_targets(entity: Node, player: Node) -> void:
	fire(linked(entity, "target"), player)


## One that is firing already is skipped, as links may form a ring.
static func fire(targets: Array[Node], player: Node) -> void:
	for target in targets:
		if target.is_in_group(&"firing"):
			continue
		target.add_to_group(&"firing")
		play_sound(target, "fired")
		target.propagate_call(&"on_fired", [player])
		target.remove_from_group(&"firing")


static func use(entity: Node, player: Node) -> void:
	if is_locked(entity):
		entity.get_node(^"Lock").call(&"rattle")
	if not is_locked(entity):
		entity.propagate_call(&"on_used", [player])


static func is_locked(entity: Node) -> bool:
	var lock := entity.get_node_or_null(^"Lock")
	return lock != null and not lock.call(&"is_open")


## Takes an entity out of play, or puts it back. It stays in the tree, as links point at it.
static func set_present(entity: Node, present: bool) -> void:
	entity.set(&"visible", present)
	var mode := Node.PROCESS_MODE_INHERIT if present else Node.PROCESS_MODE_DISABLED
	entity.set_deferred(&"process_mode", mode)


## Plays the child named after an event, such as touch_sound.
static func play_sound(entity: Node, event: String) -> void:
	var sound := entity.get_node_or_null(event + "_sound")
	if sound:
		sound.call(&"play")


## Shows a line of text for a moment, if the scene has a display.
static func say(speaker: Node, text: String) -> void:
	speaker.get_tree().call_group(&"display", &"show_message", text)
