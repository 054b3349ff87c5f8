@tool
extends Node3D
## The meshes and textures that draw a TarnWater, which makes this for itself.

const MAX_INSTANCES := 2048
const EVERYWHERE := AABB(Vector3.ONE * -1e5, Vector3.ONE * 2e5)

var _simulation: TarnSimulation
var _textures: Array[Texture2DArray] = []
var _materials: Array[ShaderMaterial] = []
var _tiles: MultiMesh
var _sprites: MultiMesh
var _land: MultiMesh


func _init(simulation: TarnSimulation = null) -> void:
	_simulation = simulation


## Returns false if the view is refused.
func update(view: Dictionary, shows_land: bool) -> bool:
	var result: Variant = _simulation.draw(view)
	if result == null:
		return false
	var frame: Dictionary = result
	var textures: Array = frame.textures
	if _textures.is_empty():
		_build(frame)
	else:
		for kind in textures.size():
			var texture: Dictionary = textures[kind]
			for layer: int in texture.layers:
				if texture.changed_layers & (1 << layer):
					_textures[kind].update_layer(_image(texture, kind, layer), layer)
	for material in _materials:
		material.set_shader_parameter("tarn_parameters", frame.parameters)
	_materials[0].set_shader_parameter("camera", view.eye)
	_tiles.visible_instance_count = frame.tile_count
	_sprites.visible_instance_count = frame.sprite_count
	_land.visible_instance_count = int(shows_land)
	return true


func _image(texture: Dictionary, kind: int, layer: int) -> Image:
	var format := Image.FORMAT_RGBAF if texture.is_float else Image.FORMAT_RGBAH
	return Image.create_from_data(texture.width, texture.height, texture.has_mipmaps, format, _simulation.get_texels(kind, layer))


func _build(frame: Dictionary) -> void:
	var textures: Array = frame.textures
	var tile := _plane(frame.quads, frame.quads)
	tile.size = Vector2.ONE * frame.quads
	tile.center_offset = Vector3(0.5, 0, 0.5) * frame.quads
	var sprite := QuadMesh.new()
	sprite.size = Vector2(2, 2)
	var bed: Dictionary = textures.filter(func(one: Dictionary) -> bool: return one.name == "tarn_bed")[0]
	var land := _plane(mini(bed.width, 512), mini(bed.height, 512))
	land.size = Vector2.ONE
	_tiles = _instances(tile, preload("water.gdshader"), MAX_INSTANCES)
	_sprites = _instances(sprite, preload("spray.gdshader"), MAX_INSTANCES)
	_land = _instances(land, preload("land.gdshader"), 1)
	_materials[0].render_priority = -1
	for kind in textures.size():
		var texture: Dictionary = textures[kind]
		var images: Array[Image] = []
		for layer: int in texture.layers:
			images.append(_image(texture, kind, layer))
		_textures.append(Texture2DArray.new())
		_textures[kind].create_from_images(images)
		for material in _materials:
			material.set_shader_parameter(texture.name, _textures[kind])


static func _plane(columns: int, rows: int) -> PlaneMesh:
	var plane := PlaneMesh.new()
	plane.subdivide_width = columns - 1
	plane.subdivide_depth = rows - 1
	return plane


func _instances(mesh: Mesh, shader: Shader, count: int) -> MultiMesh:
	var instances := MultiMesh.new()
	instances.transform_format = MultiMesh.TRANSFORM_3D
	instances.mesh = mesh
	instances.instance_count = count
	instances.custom_aabb = EVERYWHERE
	for i in count:
		instances.set_instance_transform(i, Transform3D.IDENTITY)
	var material := ShaderMaterial.new()
	material.shader = shader
	_materials.append(material)
	var node := MultiMeshInstance3D.new()
	node.multimesh = instances
	node.material_override = material
	node.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	node.physics_interpolation_mode = Node.PHYSICS_INTERPOLATION_MODE_OFF
	add_child(node)
	return instances
