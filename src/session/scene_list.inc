/* Every scene, as SCENE(name) for a `name_scene`. The first is the default. */
SCENE(mesh)
SCENE(picture)
SCENE(pool)
SCENE(coast)
SCENE(ocean)
SCENE(river)
SCENE(shore)
