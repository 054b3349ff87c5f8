extends Node3D
## A barge off an island, with crates to throw overboard.

const HELP := "Arrows steer. Space drops a crate. Page Up saves the water, and Page Down restores it.\n"

var _snapshot := PackedByteArray()

@onready var _water: TarnWater = $Water
@onready var _boat: RigidBody3D = $Boat
@onready var _floater: TarnFloater = $Boat/Floater
@onready var _camera: Camera3D = $Camera
@onready var _help: Label = $Help


func _ready() -> void:
	var land := Image.create_empty(128, 128, false, Image.FORMAT_RF)
	for z in 128:
		for x in 128:
			var inland := 50 + 8 * sin(3 * atan2(x - 64, z - 64)) - 2.5 * Vector2(x - 64, z - 64).length()
			land.set_pixel(x, z, Color(maxf(inland * (0.06 + 0.0035 * maxf(inland, -0.2 * inland)), -12), 0, 0))
	_water.kind = "world"
	_water.height_map = land
	_water.cell_size = 2.5
	_water.set(&"wind_direction", 90.0)
	_water.settle(10)
	_help.text = HELP
	_floater.grounded.connect(_report.bind("Aground"))


func _physics_process(_delta: float) -> void:
	var rudder := 0.4 * Input.get_axis("ui_left", "ui_right")
	var outboard := {"centre": Vector3(0, -0.7, -2.7), "axis": Vector3(sin(rudder), 0, cos(rudder)), "diameter": 0.4, "power": 3e4 * Input.get_axis("ui_down", "ui_up")}
	var skeg := {"centre": Vector3(0, -0.8, -2), "span": Vector3(0, -0.7, 0), "chord": Vector3(0, 0, -0.6)}
	_floater.rig = {"propellers": [outboard], "foils": [skeg]}
	var astern := _boat.global_position - 18 * (_boat.global_basis.z * Vector3(1, 0, 1)).normalized()
	_camera.position = _camera.position.lerp(Vector3(astern.x, maxf(_water.height_at(astern), 0) + 7, astern.z), 0.04)
	_camera.look_at(Vector3(_boat.global_position.x, 3, _boat.global_position.z))


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed("ui_select"):
		drop_crate(_boat.global_position + 4 * _boat.global_basis.x + 3 * Vector3.UP).splashed.connect(_report.bind("Splash"))
	elif event.is_action_pressed("ui_page_up"):
		_snapshot = _water.save()
	elif event.is_action_pressed("ui_page_down") and _snapshot:
		_water.restore(_snapshot)


## A cubic metre of 400 kg.
func drop_crate(place: Vector3) -> TarnFloater:
	var crate := RigidBody3D.new()
	var shape := CollisionShape3D.new()
	var mesh := MeshInstance3D.new()
	var floater := TarnFloater.new()
	shape.shape = BoxShape3D.new()
	mesh.mesh = BoxMesh.new()
	crate.mass = 400
	crate.position = place
	for part: Node in [shape, mesh, floater]:
		crate.add_child(part)
	add_child(crate)
	return floater


func _report(_place: Vector3, speed: float, what: String) -> void:
	_help.text = HELP + "%s, at %.1f m/s" % [what, speed]
