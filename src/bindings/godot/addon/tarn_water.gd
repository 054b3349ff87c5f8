@tool
class_name TarnWater
extends Node3D
## A water: an ocean, a world with land in it, a sheet to stir, a pool or a flow.
##
## It takes one step in each physics tick, or as [member Engine.time_scale] calls for. It may be moved, but not turned or scaled. Places are global.
## What it refuses is pushed as an error and emitted as [signal refused], and changes nothing.

## It has been made anew, as it is when a setting other than the weather changes.
signal rebuilt
## After each step.
signal stepped
signal refused(message: String)

const Drawing := preload("tarn_drawing.gd")
const GROUP := &"tarn_water"
const WEATHER: Array[String] = ["wind", "wind_direction", "fetch", "choppiness", "swell", "swell_period", "swell_direction", "current", "current_direction",
		"rainfall", "manning", "foam_life", "most_substeps", "dispersion"]
const WEATHER_SECONDS := 2.5
const KINDS: Array[String] = ["ocean", "world", "sheet", "pool", "flow"]
const SIDES: Array[String] = ["west", "east", "north", "south"]
## Where the node's defaults are not the library's.
const OWN_DEFAULTS := {"ocean": {"ripple_cells": 256}, "sheet": {"damping": 0.99}}

@export_enum("ocean", "world", "sheet", "pool", "flow") var kind := "ocean":
	set(value):
		kind = value
		_invalidate()
		notify_property_list_changed()
## The land of a world or a flow, with its top row to the north, which is -z. Import it as an Image, or without compression.
@export var height_map: Resource:
	set(value):
		if height_map:
			height_map.changed.disconnect(_invalidate)
		height_map = value
		if height_map:
			height_map.changed.connect(_invalidate)  # a noise texture is made on a thread, and comes later
		_invalidate()
## The heights of black and of white. An image of floats is in metres already.
@export var height_range := Vector2(-15, 25):
	set(value):
		height_range = value
		_invalidate()
## Metres between a height map's pixels. Surf needs 1 to 4. With 0 it is 2, or 0.1 for a sheet or a pool.
@export_range(0, 10, 0.01, "or_greater", "suffix:m") var cell_size := 0.0:
	set(value):
		cell_size = value
		_invalidate()
## Draws a height map as plain land.
@export var shows_land := true
## What the window for wakes follows. With none, it is the first floater.
@export var follows: Node3D
@export_group("Look")
## Per metre, for red, green and blue.
@export var absorption := Vector3(0.45, 0.075, 0.035)
@export var scattering := Vector3(0.002, 0.003, 0.006)
## What shows through shallows.
@export_color_no_alpha var bed_colour := Color(0.66, 0.58, 0.46)

## The floaters that are in it.
var floaters: Array[Node3D] = []

var _simulation := TarnSimulation.new()
var _drawing: Drawing
var _options := {}
var _is_stale := true
var _is_made := false
var _fault := ""
var _last_refusal := ""
var _window := 0.0
var _steps_due := 0.0


func _enter_tree() -> void:
	add_to_group(GROUP)
	process_physics_priority = 100  # after its floaters
	process_priority = 100  # after the camera has moved


## The surface's height at a place. On land, that is the ground's.
func height_at(place: Vector3) -> float:
	var heights := heights_at(PackedVector2Array([Vector2(place.x, place.z)]))
	return heights[0] if heights else global_position.y


## The same for many places, as x and z, which is quicker.
func heights_at(places: PackedVector2Array) -> PackedFloat32Array:
	var origin := global_position
	return invoke(&"get_heights", [places, origin.x, origin.y, origin.z], PackedFloat32Array())


## The [code]height[/code], [code]normal[/code], [code]velocity[/code], [code]depth[/code] and [code]foam[/code] at a place.
func sample(place: Vector3) -> Dictionary:
	var own := place - global_position
	var found: Dictionary = invoke(&"sample", [own.x, own.z], {"height": 0.0, "normal": Vector3.UP, "velocity": Vector3.ZERO, "depth": 0.0, "foam": 0.0})
	found.height += global_position.y
	return found


## Raises the water at a place, which starts rings. On an ocean or a world that must be near what the wakes follow.
func splash(place: Vector3, height := -0.3, radius := 1.0) -> bool:
	var own := place - global_position
	return invoke(&"splash", [own.x, own.z, height, radius])


## Takes a world's tide to a level over so many seconds, or fills a flow to it at once.
func set_level(level: float, seconds := 0.0) -> bool:
	return invoke(&"set_level", [level, seconds])


## Starts a world's water afresh so long ago, so that surf and rivers have formed by now.
func settle(seconds: float) -> bool:
	return invoke(&"settle", [seconds])


## For a flow, as in [code]set_edge("west", {"kind": "inflow", "discharge": 8})[/code].
func set_edge(side: String, edge: Dictionary) -> bool:
	if "kind" not in edge:
		return _refuse("an edge needs a kind")
	if side not in SIDES:
		return _refuse("side is %s; it takes %s" % [side, ", ".join(SIDES)])
	return invoke(&"set_edge", [SIDES.find(side), edge])


## For a world or a flow, as in [code][{"place": Vector2(0, 9), "radius": 2, "discharge": 5}][/code]. These places are from the node.
func set_springs(springs: Array) -> bool:
	return invoke(&"set_springs", [springs])


## Gives a rectangle of a world's or a flow's land new heights, in rows of [param width], from its first cell.
func set_land(heights: PackedFloat32Array, width: int, first := Vector2i.ZERO) -> bool:
	return invoke(&"set_land", [heights, width, first.x, first.y])


## Takes steps of its own accord, besides those of the physics ticks.
func step(steps := 1) -> bool:
	return invoke(&"step", [steps])


## The water as bytes, for a saved game or a rollback. Godot's bodies are not in it.
func save() -> PackedByteArray:
	return invoke(&"save", [], PackedByteArray())


## Goes back to what a water with the same settings saved.
func restore(snapshot: PackedByteArray) -> bool:
	if not invoke(&"restore", [snapshot]):
		return false
	var tuning: Dictionary = _simulation.get_tuning()
	for key: String in tuning:
		if key in WEATHER:
			_options[key] = tuning[key]
	return true


## Calls a method of its TarnSimulation, and gives [param otherwise] if that fails.
func invoke(method: StringName, arguments: Array, otherwise: Variant = false) -> Variant:
	if not is_ready():
		return otherwise
	var result: Variant = _simulation.callv(method, arguments)
	if result == null:
		_refuse("%s: %s" % [method, _simulation.get_error()])
	return otherwise if result == null else result


## Whether there is water, which it first makes if a setting has changed.
func is_ready() -> bool:
	if _is_stale:
		_rebuild()
	return _is_made


## Whether this physics tick has a step, which in slow motion some don't.
func is_about_to_step() -> bool:
	return _steps_due + Engine.time_scale > 1e-6


func _refuse(message: String) -> bool:
	if message != _last_refusal:
		push_error("TarnWater: ", message)
	_last_refusal = message
	refused.emit(message)
	return false


func _invalidate() -> void:
	_is_stale = true


func _defaults(of_kind := kind) -> Dictionary:
	var defaults: Dictionary = _simulation.get_defaults(of_kind)
	for key: String in ["step_seconds", "cell_size", "outline"] + (["width", "height"] if of_kind == "flow" else []):
		defaults.erase(key)
	return defaults.merged(OWN_DEFAULTS.get(of_kind, {}), true)


func _settings() -> Dictionary:
	var settings := _defaults()
	for key: String in settings:
		settings[key] = _options.get(key, settings[key])
	return settings


func _land() -> Image:
	var image: Image = height_map.get_image() if height_map is Texture2D else height_map as Image
	if not image:
		return null
	image = image.duplicate()
	image.decompress()
	image.clear_mipmaps()
	return image


func _heights_of(image: Image) -> PackedFloat32Array:
	var is_in_metres := image.get_format() >= Image.FORMAT_RF and image.get_format() <= Image.FORMAT_RGBE9995
	image.convert(Image.FORMAT_RF)
	var heights := image.get_data().to_float32_array()
	if not is_in_metres:
		for i in heights.size():
			heights[i] = lerpf(height_range.x, height_range.y, heights[i])
	return heights


func _rebuild() -> void:
	_is_stale = false
	var needs_land := kind in ["world", "flow"]
	var land := _land() if needs_land else null
	var size := cell_size if cell_size > 0 else 2.0 if needs_land else 0.1
	var settings := _settings()
	var heights := _heights_of(land) if land else PackedFloat32Array()
	_fault = ""
	if needs_land and not land:
		_fault = "a %s needs a height_map, which is an Image or a Texture2D" % kind
	elif not _simulation.create(kind, settings, heights, land.get_width() if land else 0, size, 1.0 / Engine.physics_ticks_per_second):
		_fault = _simulation.get_error()
	update_configuration_warnings()
	if _fault:
		if not Engine.is_editor_hint():
			_refuse(_fault)
		return
	_is_made = true
	_window = settings.get("ripple_cells", 0) * settings.get("ripple_cell_size", 0.0)
	_window += signi(settings.get("wake_windows", 0)) * settings.get("wake_cells", 0) * settings.get("wake_cell_size", 0.0)
	if _drawing:
		_drawing.queue_free()
		_drawing = null
	rebuilt.emit()


func _physics_process(_delta: float) -> void:
	if not is_ready():
		return
	var followed: Node3D = follows if is_instance_valid(follows) else floaters[0] if floaters else null
	if followed and _window > 0:
		var place := followed.global_position - global_position
		_simulation.follow(place.x, place.z)
	_steps_due += Engine.time_scale
	while _steps_due > 1e-6:
		_steps_due -= 1
		_simulation.step(1)
		stepped.emit()


func _process(_delta: float) -> void:
	var is_editor := Engine.is_editor_hint()
	var viewport: Viewport = Engine.get_singleton(&"EditorInterface").get_editor_viewport_3d(0) if is_editor else get_viewport()
	var camera := viewport.get_camera_3d()
	if not camera or not is_ready() or not is_visible_in_tree() or DisplayServer.get_name() == "headless":
		return
	var to_camera := camera.get_camera_transform().affine_inverse() * global_transform
	var to_clip := camera.get_camera_projection() * Projection(to_camera)
	var lag := 1 - Engine.get_physics_interpolation_fraction() if get_tree().physics_interpolation and can_process() else 0.0
	var bed := bed_colour.srgb_to_linear()
	var view := {
		"eye": to_camera.affine_inverse().origin, "reach": clampf(1.5 * camera.far, 1, 2e5),
		"blend": clampf(1 + _steps_due - lag * Engine.time_scale, 0, 1),
		"absorption": absorption, "scattering": scattering, "bed_colour": Vector3(bed.r, bed.g, bed.b),
		"view_projection": [] if is_editor else range(16).map(func(i: int) -> float: return to_clip[i >> 2][i & 3]),
	}
	if not _drawing:
		_drawing = Drawing.new(_simulation)
		add_child(_drawing, false, Node.INTERNAL_MODE_BACK)
	if not _drawing.update(view, shows_land and kind in ["world", "flow"]) and _fault != _simulation.get_error():
		_fault = _simulation.get_error()
		_refuse(_fault)


func _get_configuration_warnings() -> PackedStringArray:
	return [_fault] if _fault else []


func _get_property_list() -> Array[Dictionary]:
	var properties: Array[Dictionary] = [{"name": kind.capitalize(), "type": TYPE_NIL, "usage": PROPERTY_USAGE_GROUP}]
	var words: Dictionary = _simulation.get_words(kind)
	var defaults := _defaults()
	for key: String in defaults:
		properties.append({"name": key, "type": typeof(defaults[key]), "hint": PROPERTY_HINT_ENUM if key in words else PROPERTY_HINT_NONE, "hint_string": words.get(key, "")})
	return properties


func _get(property: StringName) -> Variant:
	return _settings().get(String(property))


func _set(property: StringName, value: Variant) -> bool:
	var key := String(property)
	if key not in _defaults():
		# It may be for a kind that is yet to be chosen.
		if not KINDS.any(func(other: String) -> bool: return key in _defaults(other)):
			return false
	elif key in WEATHER and _is_made and not _is_stale and key in _simulation.get_tuning():
		if not invoke(&"set_weather", [{key: value}, WEATHER_SECONDS]):
			return true
	else:
		_invalidate()
	_options[key] = value
	return true


func _property_can_revert(property: StringName) -> bool:
	return String(property) in _defaults()


func _property_get_revert(property: StringName) -> Variant:
	return _defaults().get(String(property))
