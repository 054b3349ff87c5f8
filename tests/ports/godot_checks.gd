extends SceneTree
## Run by godot.py, inside the demo project. It writes what it finds to the folder that it is given.

var folder: String = OS.get_cmdline_user_args()[0]
var found := {}


func _initialize() -> void:
	await process_frame
	if DisplayServer.get_name() == "headless":
		save_snapshots()
		refuse_bad_settings()
		time_calls()
		await float_crates()
	else:
		root.msaa_3d = Viewport.MSAA_DISABLED
		await compare_heights()
		await photograph()
	FileAccess.open(folder + "/found.json", FileAccess.WRITE).store_string(JSON.stringify(found))
	quit()


func make_water(kind: String, settings: Dictionary) -> TarnWater:
	var water := TarnWater.new()
	water.kind = kind
	for key: String in settings:
		water.set(key, settings[key])
	root.add_child(water)
	return water


func island() -> Image:
	var land := Image.create_empty(32, 32, false, Image.FORMAT_RF)
	for i in 1024:
		land.set_pixel(i % 32, i >> 5, Color(3 - ((i % 32 - 12) ** 2 + ((i >> 5) - 16) ** 2) / 32.0, 0, 0))
	return land


## As in tests/bindings/reference.c.
func save_snapshots() -> void:
	var waters := {
		"grid": make_water("sheet", {"width": 65, "height": 65, "cell_size": 0.25}), "pool": make_water("pool", {"width": 65, "height": 65, "cell_size": 0.25}),
		"flow": make_water("flow", {"height_map": island(), "cell_size": 4}), "world": make_water("world", {"height_map": island(), "cell_size": 4, "wind": 10}),
		"ocean": make_water("ocean", {"wind": 12}),
	}
	waters.flow.set_level(0)
	for name: String in waters:
		var water: TarnWater = waters[name]
		if name != "world":
			water.splash(Vector3(1, 0, 2), 0.5, 8 if name == "flow" else 1)
		water.step(30)
		var snapshot := water.save()
		water.step(5)
		water.restore(snapshot)
		FileAccess.open("%s/%s.godot" % [folder, name], FileAccess.WRITE).store_buffer(water.save())
		water.free()


func refuse_bad_settings() -> void:
	var messages: Array[String] = []
	var water := make_water("ocean", {"wind": 5})
	water.refused.connect(messages.append)
	Engine.print_error_messages = false
	var before := water.save()
	water.set(&"wind", 18)
	water.restore(before)
	water.set(&"wind", 99)
	water.set(&"swell", "high")
	water.restore(before.slice(0, 99))
	water.step(-1)
	water.set_land(PackedFloat32Array([1, 2, 3]), 2)
	water.set(&"ripple_cells", 100)
	found.is_unchanged = water.save() == before and water.get(&"wind") == 5
	Engine.print_error_messages = true
	found.refusals = messages
	water.free()


func best_microseconds(action: Callable) -> int:
	var best := 1 << 30
	for i in 500:
		var start := Time.get_ticks_usec()
		action.call()
		best = mini(best, Time.get_ticks_usec() - start)
	return best


func time_calls() -> void:
	var water := make_water("ocean", {"ripple_cells": 0})
	var places := PackedVector2Array(range(1000).map(func(i: int) -> Vector2: return Vector2(i * 37 % 200, i * 91 % 203)))
	found.costs = [best_microseconds(water.step), best_microseconds(water.heights_at.bind(places))]
	water.free()


func float_crates() -> void:
	var water := make_water("ocean", {"wind": 0, "swell": 0})
	water.position = Vector3(50, 10, 0)
	var lower := make_water("ocean", {"wind": 0, "ripple_cells": 0})
	root.move_child(lower, 0)
	var bodies: Array[RigidBody3D] = []
	found.splashes = []
	for i in 2:
		var body := RigidBody3D.new()
		var parts: Array[Node] = [CollisionShape3D.new(), MeshInstance3D.new(), TarnFloater.new()]
		parts[0].shape = BoxShape3D.new()
		parts[0].shape.size = Vector3(2, 0.5, 2)
		parts[1].mesh = BoxMesh.new()
		parts[1].mesh.size = Vector3(2, 0.5, 1)
		parts[2].source = TarnFloater.Source.MESHES if i else TarnFloater.Source.AUTOMATIC
		parts[2].splashed.connect(func(_place: Vector3, speed: float) -> void: found.splashes.append(speed))
		body.mass = 400
		body.position = Vector3(50 + 30 * i, 11.25, 0)
		for part in parts:
			body.add_child(part)
		root.add_child(body)
		bodies.append(body)
	for tick in 900:
		await physics_frame
		if tick == 200:
			water.set(&"seed", 5)
		Engine.time_scale = 0.0 if tick in [400, 401] else 0.25 if tick in range(410, 430) else 1.0
		Engine.print_error_messages = tick not in range(500, 503)
		bodies[1].get_child(2).rig = {"propellers": [{"center": 1}]} if tick == 500 else {}
		if tick == 300:
			root.remove_child(bodies[0])
			root.add_child(bodies[0])
	found.drafts = bodies.map(func(body: RigidBody3D) -> float: return 10.25 - body.position.y)
	water.free()
	lower.free()
	await physics_frame
	await physics_frame


func frames(count: int) -> void:
	for i in count:
		await RenderingServer.frame_post_draw


## From straight above, with a shader that is the water's but for its colour, which is white above a level.
func compare_heights() -> void:
	var camera := Camera3D.new()
	root.add_child(camera)
	camera.look_at_from_position(Vector3(50, 6, -10), Vector3(50, 0, -10), Vector3.FORWARD)
	camera.set_orthogonal(24, 0.1, 100)
	var source := preload("res://addons/tarn/water.gdshader").code.replace("cull_disabled", "unshaded, cull_disabled").replace("#include \"", "#include \"res://addons/tarn/")
	var shader := Shader.new()
	shader.code = source.replace("as_albedo(water.albedo)", "vec3(step(0.0, sin(point_here.y * 6.2831853 / 0.25)))").replace("= water.opacity", "= 1.0")
	found.height_errors = []
	for kind: String in ["ocean", "world"]:
		var water := make_water(kind, {"wind": 12, "height_map": island(), "cell_size": 4})
		water.step(100)
		water.set_physics_process(false)
		await frames(2)
		(water._drawing.get_child(0) as GeometryInstance3D).material_override.shader = shader
		await frames(3)
		var image := root.get_texture().get_image()
		var misses: Array[float] = []
		for y in range(0, image.get_height(), 5):
			for x in image.get_width() - 1:
				if (image.get_pixel(x, y).r > 0.5) != (image.get_pixel(x + 1, y).r > 0.5):
					var height := water.height_at(camera.project_position(Vector2(x + 1, y + 0.5), 1))
					misses.append(height - snappedf(height, 0.125))
		var significant: float = water._drawing.get_child(0).material_override.get_shader_parameter("tarn_parameters")[32]
		found.height_errors.append([misses.size(), sqrt(misses.reduce(func(sum: float, miss: float) -> float: return sum + miss * miss, 0.0) / misses.size()) / significant])
		water.free()
	camera.free()


func photograph() -> void:
	var scenery := preload("res://demo.tscn").instantiate()
	make_water("ocean", {"wind": 12, "wind_direction": 215, "fetch": 60})
	for name: String in ["Environment", "Sun", "Camera"]:
		root.add_child(scenery.get_node(name).duplicate())
	root.get_camera_3d().look_at_from_position(Vector3(0, 12, 30), Vector3.ZERO)
	await frames(3)
	root.get_texture().get_image().save_png(folder + "/ocean.png")
	for child in root.get_children():
		child.free()
	root.add_child(scenery)
	Input.action_press("ui_up")
	scenery.drop_crate(Vector3(-110, 3, 2))
	RenderingServer.render_loop_enabled = false
	for tick in 240:
		await physics_frame
	RenderingServer.render_loop_enabled = true
	await frames(2)
	found.boat_speed = scenery.get_node("Boat").linear_velocity.length()
	root.get_texture().get_image().save_png(folder + "/demo.png")
