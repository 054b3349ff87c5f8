/* The mesh's picture: where the sheet, the camera and the lights are.
 *
 * The demo's world is left-handed and its angles are degrees. Its figures are written here as it
 * has them, for a sheet 1024 units square, and pass through from_demo. */
#include "scenes/mesh/mesh.h"

static const float demo_side = 1024;

static float sine(double degrees)
{
    return (float)sin(degrees * GLM_PI / 180);
}

static float cosine(double degrees)
{
    return sine(degrees + 90);
}

/* The angle, in degrees, of a motion that takes `ms_per_degree`. */
static double angle_at(const struct scene *scene, double seconds, double ms_per_degree)
{
    return loop_time(seconds, ms_per_degree * 0.36, scene_loop_seconds(scene)) * 1000 /
           ms_per_degree;
}

/* How much larger than the demo's this sheet is along x and z. */
static vec2s stretch_of(struct extent grid)
{
    return (vec2s){{(float)grid.width * MESH_CELL_SIZE / demo_side,
                    (float)grid.height * MESH_CELL_SIZE / demo_side}};
}

/* The camera keeps its angles, so it scales by one factor: the one that suits the longer side. */
static float zoom_of(struct extent grid)
{
    return glms_vec2_max(stretch_of(grid));
}

/* Scales a point of the demo about the sheet's middle, and negates z. */
static vec3s from_demo(struct extent grid, vec3s scale, float x, float y, float z)
{
    const vec2s stretch = stretch_of(grid);
    const float half = demo_side / 2;
    return (vec3s){{half * stretch.x + (x - half) * scale.x, y * scale.y,
                    -(half * stretch.y + (z - half) * scale.z)}};
}

static struct pose demo_path(const struct scene *scene, int mode, double seconds)
{
    (void)mode;
    const struct extent grid = scene->grid;
    const vec3s scale = glms_vec3_broadcast(zoom_of(grid));
    const vec3s eye = from_demo(grid, scale, 512 - 200 * sine(angle_at(scene, seconds, 100)), 300,
                                100 * cosine(angle_at(scene, seconds, 110)));
    /* The demo aims under the sheet. Halfway there is the same view, and a point to zoom in on. */
    struct pose pose =
        pose_between(eye, glms_vec3_center(eye, from_demo(grid, scale, 512, -300, 512)));
    /* Keep as close to a wide sheet's near edge as to a square one's, but never aim past its
     * middle. */
    pose.target.z -= demo_side * fminf((scale.z - stretch_of(grid).y) / 2, scale.z / 4);
    return pose;
}

static struct pose underwater_pose(const struct scene *scene)
{
    const float zoom = zoom_of(scene->grid);
    const vec3s middle = scene->camera.rig.home.target;
    return (struct pose){xyz(middle.x, -25 * zoom, middle.z), -50, -9, 400 * zoom};
}

struct camera_rig mesh_camera_rig(struct extent grid)
{
    const float zoom = zoom_of(grid);
    return (struct camera_rig){
        .home = {.target = from_demo(grid, GLMS_VEC3_ONE, 512, 0, 512),
                 .pitch = 42,
                 .distance = 680 * zoom},
        .field_of_view = 61.96f,
        .reach = 3000 * zoom,
        .mirrored = true,
        .path = demo_path,
        .underwater_pose = underwater_pose,
    };
}

tarn_normals mesh_normals(const struct scene *scene)
{
    static const tarn_normals by_look[] = {TARN_NORMALS_CORNER, TARN_NORMALS_AVERAGED,
                                           TARN_NORMALS_NONE, TARN_NORMALS_NONE, TARN_NORMALS_NONE};
    return by_look[setting_word(scene->settings, VIEW_LOOK)];
}

static void describe_lights(const struct scene *scene, double seconds, struct frame *frame)
{
    const struct extent grid = scene->grid;
    const float zoom = zoom_of(grid);
    const vec2s stretch = stretch_of(grid);
    const vec3s scale = {{stretch.x, zoom, stretch.y}};
    const vec3s positions[FRAME_LIGHTS] = {
        from_demo(grid, scale, 512 - 200 * cosine(angle_at(scene, seconds, 40)), 100,
                  512 + 100 * sine(angle_at(scene, seconds, 110))),
        frame->camera.eye,
        from_demo(grid, scale, 512 - 200 * sine(angle_at(scene, seconds, 100)), 100,
                  512 + 100 * cosine(angle_at(scene, seconds, 40))),
    };
    for (int i = 0; i < FRAME_LIGHTS; i++) {
        frame->lights[i] = (struct frame_light){
            .position = positions[i], .falloff = 500 * zoom, .range = 1500 * zoom};
        frame->lights[i].colour.raw[i] = 1; /* red, green, blue */
    }
    frame->light_count = FRAME_LIGHTS;
    frame->ambient = 0.25f;
}

/* A ring round the pointer, lying on the water. */
static void describe_marker(const struct mesh *mesh, struct frame *frame)
{
    const struct frame_sheet *water = &frame->sheet;
    const tarn_place centre = pointer_end(&mesh->pointer);
    const float finger = pointer_is_finger(&mesh->pointer)
                             ? setting_float(mesh->scene.settings, MESH_FINGER_RADIUS)
                             : 0;
    const float radius = fmaxf(2.5f * fmaxf(zoom_of(water->cells), 0.4f), finger);
    frame->marker.shown = true;
    for (int i = 0; i < FRAME_MARKER_POINTS; i++) {
        const double degrees = 360.0 * i / FRAME_MARKER_POINTS;
        const float x = centre.x + radius * cosine(degrees);
        const float z = centre.z + radius * sine(degrees);
        const vec3s offset = {{x * water->spacing.x, tarn_grid_height_at(mesh->sheet.grid, x, z),
                               z * water->spacing.y}};
        frame->marker.points[i] = glms_vec3_add(water->origin, offset);
    }
}

/* The realistic look is in metres about the middle: the sheet becomes a pool 10 metres long. */
static bool describe_as_pool(struct mesh *mesh, double seconds, struct frame *frame,
                             struct failure *failure)
{
    const struct extent grid = frame->sheet.cells;
    const float scale = 10 / (demo_side * zoom_of(grid));
    const vec3s middle = xyz(MESH_CELL_SIZE * (float)(grid.width + 1) / 2, 0,
                             -MESH_CELL_SIZE * (float)(grid.height + 1) / 2);
    const mat4s to_metres =
        glms_translate(glms_scale_make(glms_vec3_broadcast(scale)), glms_vec3_negate(middle));
    frame->stereo.separation *= scale;
    frame->stereo.convergence *= scale;
    frame->camera.eye = glms_mat4_mulv3(to_metres, frame->camera.eye, 1);
    frame->camera.target = glms_mat4_mulv3(to_metres, frame->camera.target, 1);
    for (int i = 0; i < FRAME_MARKER_POINTS; i++)
        frame->marker.points[i] = glms_mat4_mulv3(to_metres, frame->marker.points[i], 1);
    for (struct frame_light *light = frame->lights; light < frame->lights + FRAME_LIGHTS; light++)
        *light = (struct frame_light){glms_mat4_mulv3(to_metres, light->position, 1), light->colour,
                                      light->falloff * scale * 0.6f, light->range * scale};
    frame->lights[0].colour.x = 2.6f; /* the water absorbs much of the red */
    frame->lights[1].colour.y = 1.3f;
    frame->lights[2].colour.z = 1.3f;

    const struct layout *layout = &mesh->sheet.layout;
    const bool walled =
        layout_count(layout, FAMILY_WALLS) + layout_count(layout, FAMILY_SHALLOWS) > 0 ||
        layout->mask.pixels || layout->speeds.greys;
    const bool rains = setting_word(mesh->scene.settings, MESH_INTERFERENCE) == INTERFERENCE_RAIN;
    if (mesh->basin_layout != layout->revision)
        basin_free(&mesh->basin);
    mesh->basin_layout = layout->revision;
    const struct basin_request request = {.water = {.heights = mesh->sheet.vertices.heights,
                                                    .flipped = true,
                                                    .height_scale = scale,
                                                    .cell_size = MESH_CELL_SIZE * scale,
                                                    .ripples = 0.6f,
                                                    .seconds = seconds},
                                          .steepness = 5,
                                          .outline = walled ? OUTLINE_ANY : OUTLINE_BOX,
                                          .depth = 1.4f,
                                          .rainfall = rains ? 25 : 0,
                                          .speeds =
                                              tarn_grid_speeds(walled ? mesh->sheet.grid : NULL)};
    return basin_describe(&mesh->scene, &mesh->basin, &request, mesh->objects, frame, failure);
}

bool mesh_describe(struct scene *scene, struct view view, struct frame *frame,
                   struct failure *failure)
{
    struct mesh *mesh = mesh_of(scene);
    if (sheet_is_chart(scene))
        return chart_describe(scene, view, frame, failure);
    if (!sheet_describe(scene, view.blend, mesh_normals(scene), &frame->sheet, failure))
        return false;
    frame->sheet.origin = (vec3s){{MESH_CELL_SIZE, 0, -MESH_CELL_SIZE}};
    frame->sheet.spacing = (vec2s){{MESH_CELL_SIZE, -MESH_CELL_SIZE}};
    frame->grid = scene->type->placement(scene).grid;
    frame->backdrop = (vec3s){{0, 0, 128.0f / 255}};

    const struct value *repeat = &scene->settings->values[MESH_TEXTURE_REPEAT];
    if (setting_word(scene->settings, VIEW_LOOK) != LOOK_REALISTIC)
        scene_image_refresh(scene, &mesh->texture);
    frame->texture = scene_image_describe(&mesh->texture);
    frame->texture_per_cell =
        repeat->word == NO_WORD ? (float)repeat->number / (float)(frame->sheet.cells.width - 1) : 1;

    const double seconds = scene_seconds(scene, view.blend);
    camera_describe(scene, seconds, frame);
    describe_lights(scene, seconds, frame);
    if (view_shows_tools(view) &&
        setting_word(scene->settings, MESH_INTERFERENCE) == INTERFERENCE_SINE)
        describe_marker(mesh, frame);
    return (frame->look != LOOK_REALISTIC || describe_as_pool(mesh, seconds, frame, failure)) &&
           tank_describe(scene, view, frame, failure);
}
