extends "judge.gd"
## Puts a bare body of the user's own into levels that have none of ours, and tells what they do to it.


func answer(_question: Dictionary) -> Variant:
	var result := {}
	var body := await enter("temple", CharacterBody2D.new(), CollisionShape2D.new(), CircleShape2D.new())
	body.global_position = current_scene.find_child("red_key", true, false).global_position
	await ticks(5)
	result.held = get_nodes_in_group("held").map(func(node): return node.name)

	set_meta("arrival", "jump-point-2")
	body = await enter("maps/CRYPT", CharacterBody2D.new(), CollisionShape2D.new(), CircleShape2D.new())
	result.arrives = body.global_position == by_id("jump-point-2").global_position

	body = await enter("court", CharacterBody3D.new(), CollisionShape3D.new(), CapsuleShape3D.new())
	var launch := current_scene.find_child("Launch", true, false)
	body.global_position = launch.get_parent().global_position
	await ticks(5)
	result.isThrown = body.velocity == launch.velocity
	var arrival := current_scene.find_child("Arrival", true, false)
	body.global_position = arrival.get_parent().global_position
	await ticks(5)
	result.isSent = body.global_position.is_equal_approx(arrival.global_position)
	return result


func enter(place: String, body: Node, collider: Node, shape: Resource) -> Node:
	await close()
	var main := Node.new()
	main.add_child(load("res://%s/level.tscn" % place).instantiate())
	collider.shape = shape
	body.add_child(collider)
	body.add_to_group("player")
	main.add_child(body)
	root.add_child(main)
	current_scene = main
	return body
