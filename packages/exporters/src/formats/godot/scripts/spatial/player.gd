extends CharacterBody3D
## Walks, jumps and swims. Its origin is at its feet, and lengths are metres.

const Footing := preload("footing.gd")
## The physics layer of the areas that can be swum in.
const LIQUID_LAYER := 0b100

@export var speed := 5.0
@export var swim_speed := 3.0
@export var jump_speed := 4.5
@export var gravity := 9.8
@export var max_fall_speed := 100.0
## The speed that a second of walking adds. With 0, full speed is reached at once.
@export var acceleration := 0.0
## The share of its speed that a second on the ground takes away.
@export var friction := 6.0
## The share of the acceleration that is left in the air.
@export var air_control := 1.0
@export var step_height := 0.45
## How far it pulls itself up onto a ledge while jump is held.
@export var ledge_height := 0.0

var _is_launched := false

@onready var _camera: Camera3D = $Camera
@onready var _eye_height := _camera.position.y
@onready var _shape: CollisionShape3D = $Shape
@onready var _size := (_shape.shape as BoxShape3D).size


func _physics_process(delta: float) -> void:
	# A box that turned with the view would catch on walls.
	_shape.global_basis = Basis.IDENTITY
	var input := Input.get_vector(&"move_left", &"move_right", &"move_forward", &"move_back")
	var wish := Vector3(input.x, 0.0, input.y)
	var climb := maxf(step_height, ledge_height) if Input.is_action_pressed(&"jump") else step_height
	var fall := 0.0
	if is_swimming() and not _is_launched:
		_swim(_camera.global_basis * wish, delta)
		climb = _size.y
	else:
		_walk(global_basis * wish, delta)
		fall = gravity * delta
	# Half of the fall comes before the move and half after, which keeps an arc true at any tick rate.
	velocity.y = maxf(velocity.y - fall / 2.0, -max_fall_speed)
	if input:
		# The eye follows a step smoothly.
		_camera.position.y -= Footing.step_up(self, Vector3(velocity.x, 0.0, velocity.z) * delta, climb)
	_camera.position.y = maxf(lerpf(_camera.position.y, _eye_height, 15.0 * delta), _eye_height / 2.0)
	move_and_slide()
	if not is_on_floor():
		velocity.y -= fall / 2.0
		_glance_off_walls()
	_is_launched = false


## Throws it, with no friction from the floor that it leaves.
func launch(new_velocity: Vector3) -> void:
	velocity = new_velocity
	_is_launched = true


## Puts its middle at a point, or as much higher as the floor there needs.
func arrive(middle: Vector3) -> void:
	global_position = Footing.feet_below(self, middle, _size)
	velocity = Vector3.ZERO
	reset_physics_interpolation()


func height() -> float:
	return _size.y


func is_swimming() -> bool:
	var waist := PhysicsPointQueryParameters3D.new()
	waist.position = _shape.global_position
	waist.collision_mask = LIQUID_LAYER
	waist.collide_with_areas = true
	return not get_world_3d().direct_space_state.intersect_point(waist, 1).is_empty()


func _walk(wish: Vector3, delta: float) -> void:
	var stands := is_on_floor() and not _is_launched
	if stands and Input.is_action_pressed(&"jump"):
		velocity.y = jump_speed
		stands = false
	var level := Vector3(velocity.x, 0.0, velocity.z)
	if acceleration > 0.0:
		if stands:
			level = level.move_toward(Vector3.ZERO, maxf(level.length(), speed / 3.0) * friction * delta)
		var gain := acceleration * delta * (1.0 if stands else air_control)
		var way := wish.normalized()
		level += way * clampf(wish.length() * speed - level.dot(way), 0.0, gain)
	elif stands or (wish and not _is_launched):
		level = wish * speed
	velocity = Vector3(level.x, velocity.y, level.z)


func _swim(wish: Vector3, delta: float) -> void:
	if Input.is_action_pressed(&"jump"):
		wish.y = 1.0
	elif not wish:
		wish.y = -0.2
	velocity = velocity.lerp(wish.limit_length() * swim_speed, minf(4.0 * delta, 1.0))


## Godot keeps the speed that a wall has stopped, so a curved one would not turn a flight.
func _glance_off_walls() -> void:
	for index in get_slide_collision_count():
		var normal := get_slide_collision(index).get_normal()
		if normal.y < -0.01 and velocity.dot(normal) < 0.0:
			velocity = velocity.slide(normal)
