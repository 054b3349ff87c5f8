@tool
class_name TarnFloater
extends Node3D
## Makes its parent, a RigidBody3D, float and leave a wake.
##
## The body's own mass decides its draft: fresh water is 1000 kg a cubic metre. It must be at least a thousandth as dense as that.

## The body falls into the water. The speed is that of their approach.
signal splashed(place: Vector3, speed: float)
## It was afloat, and comes down hard.
signal slammed(place: Vector3, speed: float)
## It touches the bed or the land.
signal grounded(place: Vector3, speed: float)
signal left_water

enum Source { AUTOMATIC, COLLISION_SHAPES, MESHES }

const FIT_ANY := 1
const FIT_HULL := 2
const LOAD_BED := 11
const MIN_EVENT_SPEED := 0.3
const SLAM_SPEED := 1.5

## With none, it is whichever the body is in or over.
@export var water: TarnWater
## Where its shape comes from. Automatically that is the collision shapes if they are simple solids, and otherwise the meshes.
@export var source := Source.AUTOMATIC
## For a boat that is open to the sky, whose hollow keeps the water out.
@export var is_open_hull := false
## Lowers the body's centre of mass, so that it floats upright.
@export var ballast := false
@export var makes_waves := true
## The height map holds it up. Turn this off if the land has a collision shape of its own.
@export var feels_bed := true
## Sails, keels, rudders and propellers: [code]foils[/code] and [code]propellers[/code] are arrays of dictionaries. Their places are from
## the middle of the shape's volume, and you may change them at any time.
@export var rig := {}

## Of its shape, in cubic metres.
var volume := 0.0
var submerged_volume := 0.0

var _afloat_in: TarnWater
var _index := -1
var _centre := Vector3.ZERO
var _has_failed := false
var _is_aground := false
var _is_falling := false
var _is_new := true


## Call this after the body's shapes change.
func refresh() -> void:
	if is_instance_valid(_afloat_in):
		_afloat_in.floaters.erase(self)
		_afloat_in.rebuilt.disconnect(_forget)
		if _index >= 0:
			_afloat_in.invoke(&"remove_floater", [_index])
	_afloat_in = null
	_forget()


func _forget() -> void:
	_index = -1
	_has_failed = false


func _exit_tree() -> void:
	refresh()


func _get_configuration_warnings() -> PackedStringArray:
	return [] if get_parent() is RigidBody3D else ["Make this a child of a RigidBody3D."]


static func _mesh_of(shape: Shape3D) -> Mesh:
	var mesh: PrimitiveMesh
	if shape is BoxShape3D:
		mesh = BoxMesh.new()
		mesh.size = shape.size
	elif shape is SphereShape3D or shape is CapsuleShape3D:
		mesh = SphereMesh.new() if shape is SphereShape3D else CapsuleMesh.new()
		mesh.radius = shape.radius
		mesh.height = 2 * shape.radius if shape is SphereShape3D else shape.height
		mesh.radial_segments = 24
		mesh.rings = 12
	elif shape is CylinderShape3D:
		mesh = CylinderMesh.new()
		mesh.top_radius = shape.radius
		mesh.bottom_radius = shape.radius
		mesh.height = shape.height
		mesh.radial_segments = 24
		mesh.rings = 0
	return mesh


func _faces(body: RigidBody3D) -> PackedVector3Array:
	var faces := PackedVector3Array()
	var to_body := body.global_transform.affine_inverse()
	if source != Source.MESHES:
		for part: CollisionShape3D in body.find_children("*", "CollisionShape3D", false, false):
			var mesh := _mesh_of(part.shape)
			if not mesh:
				faces.clear()
				break
			if not part.disabled:
				faces += part.transform * mesh.get_faces()
	if source != Source.COLLISION_SHAPES and faces.is_empty():
		for part: MeshInstance3D in body.find_children("*", "MeshInstance3D", true, false):
			if part.mesh and part.visible:
				faces += to_body * part.global_transform * part.mesh.get_faces()
	return faces


func _launch(body: RigidBody3D) -> void:
	var faces := _faces(body)
	if faces.is_empty():
		push_error("TarnFloater: %s has no mesh, and no box, sphere, capsule or cylinder, to float" % body.name)
	var made: Dictionary = _afloat_in.invoke(&"add_floater", [faces, FIT_HULL if is_open_hull else FIT_ANY, body.mass], {}) if faces else {}
	_has_failed = made.is_empty()
	if _has_failed:
		return
	_index = made.index
	_centre = made.centre
	volume = made.volume
	# Godot finds a body's inertia from its collision shapes alone. With none, the least torque would set it spinning.
	if body.inertia == Vector3.ZERO and PhysicsServer3D.body_get_shape_count(body.get_rid()) == 0:
		body.inertia = made.inertia
	if ballast:
		body.center_of_mass_mode = RigidBody3D.CENTER_OF_MASS_MODE_CUSTOM
		body.center_of_mass = _centre + made.centre_of_mass


## The highest whose bed is not over the place.
func _water_under(place: Vector3) -> TarnWater:
	var waters := get_tree().get_nodes_in_group(TarnWater.GROUP)
	var best: TarnWater = waters[0] if waters else null
	var highest := -INF
	for one: TarnWater in waters if waters.size() > 1 else []:
		var here := one.sample(place)
		if here.depth > 0 and here.height - here.depth < place.y and here.height > highest:
			best = one
			highest = here.height
	return best


func _physics_process(delta: float) -> void:
	var body := get_parent() as RigidBody3D
	if Engine.is_editor_hint() or not body:
		return
	var wanted := water if is_instance_valid(water) else _water_under(body.global_position)
	if not wanted or not wanted.is_inside_tree() or delta == 0:
		return
	if not is_instance_valid(_afloat_in) or wanted != _afloat_in:
		refresh()
		_afloat_in = wanted
		_afloat_in.floaters.append(self)
		_afloat_in.rebuilt.connect(_forget)
	if not _afloat_in.is_ready() or (_index < 0 and _has_failed):
		return
	if _index < 0:
		_launch(body)
	if _index >= 0:
		_float(body, delta)


func _float(body: RigidBody3D, delta: float) -> void:
	var place := body.global_transform * _centre
	var state := {
		"position": place - _afloat_in.global_position, "orientation": body.global_basis.get_rotation_quaternion(),
		"velocity": body.linear_velocity, "spin": body.angular_velocity, "mass": body.mass, "step_seconds": clampf(delta, 1e-4, 0.1),
		"centre_of_mass": PhysicsServer3D.body_get_direct_state(body.get_rid()).center_of_mass_local - _centre,
	}
	var scales := range(LOAD_BED + 1).map(func(cause: int) -> float: return float(cause != LOAD_BED))
	# Before the body's own wave is in it.
	var surface := _afloat_in.sample(place) if submerged_volume == 0 or _is_falling else {}
	var forces: Dictionary = _afloat_in.invoke(&"float_step", [_index, state, rig if feels_bed else rig.merged({"scales": scales}), int(makes_waves and _afloat_in.is_about_to_step())], {})
	if forces.is_empty():
		return
	body.apply_central_force(forces.force)
	body.apply_torque(forces.torque)
	_announce(body, place, forces, surface)


func _announce(body: RigidBody3D, place: Vector3, forces: Dictionary, surface: Dictionary) -> void:
	var was_submerged := submerged_volume
	var was_aground := _is_aground
	submerged_volume = forces.submerged_volume
	_is_aground = forces.bed != Vector3.ZERO
	if _is_new:
		_is_new = false
		return
	var displaced := minf(body.mass / 1000, volume)
	var enters := was_submerged == 0 and submerged_volume > 0
	if enters or (_is_falling and submerged_volume >= displaced):
		var speed: float = (surface.velocity - body.linear_velocity).dot(surface.normal)
		if speed > (MIN_EVENT_SPEED if enters else SLAM_SPEED):
			(splashed if enters else slammed).emit(Vector3(place.x, surface.height, place.z), speed)
	_is_falling = submerged_volume > 0 and submerged_volume < displaced and (_is_falling or submerged_volume < was_submerged)
	if was_submerged > 0 and submerged_volume == 0:
		left_water.emit()
	if _is_aground and not was_aground and body.linear_velocity.length() > MIN_EVENT_SPEED:
		grounded.emit(place, body.linear_velocity.length())
