/* The pool's commands, keys and mouse. */
#include "scenes/pool/pool.h"

#include "io/model/mesh_file.h"
#include "io/text/words.h"

#include <string.h>

static const float water_refractive_index = 1.333f;

void pool_raindrop(struct pool *pool, float amount)
{
    const struct extent grid = pool->scene.grid;
    const float radius = setting_float(pool->scene.settings, POOL_DROP_RADIUS);
    tarn_result result = TARN_ERROR_OUTSIDE;
    for (int attempt = 0; attempt < 64 && result == TARN_ERROR_OUTSIDE; attempt++) {
        const int x = tarn_random_below(&pool->scene.random, grid.width),
                  z = tarn_random_below(&pool->scene.random, grid.height);
        result = tarn_pool_drop(pool->water, (float)x, (float)z, radius, amount);
    }
}

static vec3s point_of(const struct command *command, size_t first)
{
    return xyz(argument(command, first), argument(command, first + 1),
               argument(command, first + 2));
}

static bool poke(struct scene *scene, const struct command *command, struct failure *failure)
{
    return succeeded(tarn_pool_pour(pool_of(scene)->water, (int)argument(command, 0),
                                    (int)argument(command, 1), argument(command, 2)),
                     failure);
}

static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    return succeeded(tarn_pool_drop(pool_of(scene)->water, argument(command, 0),
                                    argument(command, 1), argument_or(command, 3, 0),
                                    argument(command, 2)),
                     failure);
}

static bool raindrop(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    pool_raindrop(pool_of(scene), argument_or(command, 0, 1.5f * pool_of(scene)->cell_size));
    return true;
}

static bool point(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)failure;
    pool_of(scene)->pointer = (vec2s){{argument(command, 0), argument(command, 1)}};
    return true;
}

static bool press(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    struct pool *pool = pool_of(scene);
    pool->pressed = true;
    pool->stirred = pool->pointer;
    const float radius =
        fmaxf(0.04f * setting_float(scene->settings, POOL_SIZE) / pool->cell_size, 2);
    tarn_pool_drop(pool->water, pool->pointer.x, pool->pointer.y, radius,
                   -0.25f * radius * pool->cell_size);
    return true;
}

static bool release(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    struct pool *pool = pool_of(scene);
    pool->pressed = pool->holding = false;
    return succeeded(tarn_bodies_release(tarn_pool_bodies(pool->water)), failure);
}

static struct body_request request_of(const struct command *command)
{
    const struct value *shape = &command->arguments[0];
    return (struct body_request){shape->path ? TARN_SHAPE_MESH : (tarn_shape_kind)shape->word,
                                 shape->path,
                                 to_library(command->arguments[4].lengths),
                                 argument(command, 5),
                                 point_of(command, 1),
                                 command->count > 6 ? point_of(command, 6) : GLMS_VEC3_ZERO,
                                 text_is(command->spec->name, "float")};
}

static bool check_body(const struct command *command, struct failure *failure)
{
    const struct body_request request = request_of(command);
    return pool_check_model(&request, failure);
}

static bool add_body(struct scene *scene, const struct command *command, struct failure *failure)
{
    const struct body_request request = request_of(command);
    return pool_add_body(pool_of(scene), &request, failure);
}

static struct body_request toss_request(const struct command *command, float size)
{
    const struct value *shape = &command->arguments[0];
    const bool ballasted = command->count > 1 && command->arguments[1].word == 1;
    return (struct body_request){shape->path ? TARN_SHAPE_MESH : (tarn_shape_kind)shape->word,
                                 shape->path,
                                 {size},
                                 ballasted ? 0 : 0.4f,
                                 .ballasted = ballasted};
}

static bool check_toss(const struct command *command, struct failure *failure)
{
    const struct body_request request = toss_request(command, 1);
    return pool_check_model(&request, failure);
}

static bool toss(struct scene *scene, const struct command *command, struct failure *failure)
{
    const float side = setting_float(scene->settings, POOL_SIZE);
    struct body_request request =
        toss_request(command, side * (command->arguments[0].path ? 0.18f : 0.1f));
    vec2s position;
    for (int i = 0; i < 2; i++)
        position.raw[i] = tarn_random_between(&scene->random, -0.25f * side, 0.25f * side);
    position = pool_find_free_space(pool_of(scene), position, request.size.x);
    request.position = xyz(position.x, 0.2f * side, position.y);
    request.angles.x = tarn_random_between(&scene->random, 0, 360);
    request.angles.y = 10;
    return pool_add_body(pool_of(scene), &request, failure);
}

static bool find_body(const struct pool *pool, const struct command *command, size_t *index,
                      struct failure *failure)
{
    *index = (size_t)argument(command, 0);
    return *index < pool->entities.count ||
           fail_usage(failure, "%s: there is no body %zu; the pool has %zu, counted from 0",
                      command->spec->name, *index, pool->entities.count);
}

static bool grab(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    size_t index;
    if (!find_body(pool, command, &index, failure))
        return false;
    pool->holding = true;
    pool->grab_point = command->count > 1 ? point_of(command, 1)
                                          : from_library(pool_body_state(pool, index).position);
    return succeeded(tarn_body_grab(tarn_pool_bodies(pool->water), pool->entities.items[index].id,
                                    to_library(pool->grab_point)),
                     failure);
}

static bool drag(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    if (tarn_bodies_drag(tarn_pool_bodies(pool->water), to_library(point_of(command, 0))) !=
        TARN_OK)
        return fail_usage(failure, "drag: no body is held; grab one first");
    pool->grab_point = point_of(command, 0);
    return true;
}

static bool throw(struct scene * scene, const struct command *command, struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    size_t index;
    return find_body(pool, command, &index, failure) &&
           succeeded(tarn_body_set_velocity(
                         tarn_pool_bodies(pool->water), pool->entities.items[index].id,
                         to_library(point_of(command, 1)), pool_body_state(pool, index).spin),
                     failure);
}

struct removal {
    size_t index, number;
    struct body_request request;
    char path[PATH_LIMIT]; /* the history keeps only as much as is used */
};

/* Undo restores a removed body at its spawn position. */
static bool undo_or_redo_removal(struct scene *scene, void *data, enum history_direction way,
                                 struct failure *failure)
{
    struct pool *pool = pool_of(scene);
    struct removal removal;
    memcpy(&removal, data, offsetof(struct removal, path));
    if (way == REDO) {
        pool_remove_body(pool, removal.index);
        return true;
    }
    if (removal.request.path)
        removal.request.path = (const char *)data + offsetof(struct removal, path);
    if (!pool_add_body(pool, &removal.request, failure))
        return false;
    struct entity *position = &pool->entities.items[removal.index],
                  restored = pool->entities.items[pool->entities.count - 1];
    memmove(position + 1, position, (pool->entities.count - 1 - removal.index) * sizeof *position);
    *position = restored;
    pool_body_at(pool, removal.index)->number = removal.number;
    return true;
}

static bool remove_body(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const struct change_type removal_type = {undo_or_redo_removal};
    struct pool *pool = pool_of(scene);
    size_t index;
    if (!find_body(pool, command, &index, failure))
        return false;
    const struct pool_body *body = pool_body_at(pool, index);
    struct removal removal = {index, body->number, body->request};
    text_append(removal.path, sizeof removal.path, "%s", body->path ? body->path : "");
    const size_t size = offsetof(struct removal, path) + strlen(removal.path) + 1;
    if (!history_reserve(&scene->history, 1, size, failure))
        return false;
    history_add(&scene->history, &removal_type, &removal, size, false);
    pool_remove_body(pool, index);
    return true;
}

static void undo_add_body(struct scene *scene)
{
    pool_remove_body(pool_of(scene), pool_of(scene)->entities.count - 1);
}

static const char *const shapes[] = {"box", "sphere", "capsule", NULL};

#define SHAPE \
    { \
        "SHAPE", PARAM_FILE, .words = shapes \
    }
#define BODY INTEGER("BODY", 0, MAX_BODIES - 1)
#define POINT NUMBER("X", -1000, 1000), NUMBER("Y", -1000, 1000), NUMBER("Z", -1000, 1000)
#define AMOUNT NUMBER("AMOUNT", -100, 100)
#define BODY_ARGUMENTS \
    ARGUMENTS(SHAPE, POINT, {"SIZE", PARAM_LENGTHS, NULL, 0.01, 100, "m"}, \
              NUMBER("DENSITY", 0.001, 100), NUMBER("YAW", -3600, 3600), \
              NUMBER("PITCH", -3600, 3600), NUMBER("ROLL", -3600, 3600))

const struct command_spec *const pool_commands[] = {
    &(const struct command_spec){
        "body", "add a box, sphere, capsule or model file; metres, and degrees", BODY_ARGUMENTS, 3,
        .check = check_body, .apply = add_body, .undo = undo_add_body},
    &(const struct command_spec){"float", "the same, but watertight and ballasted to float upright",
                                 BODY_ARGUMENTS, 3, .check = check_body, .apply = add_body,
                                 .undo = undo_add_body},
    &(const struct command_spec){
        "toss", "drop a body in from a random place",
        ARGUMENTS(SHAPE, {"KIND", PARAM_CHOICE, .words = WORDS("solid", "ballasted")}), 1,
        .check = check_toss, .apply = toss, .undo = undo_add_body},
    &(const struct command_spec){"grab", "hold a body, by default at its centre; they count from 0",
                                 ARGUMENTS(BODY, POINT), 3, .apply = grab},
    &(const struct command_spec){"drag", "pull the held point to a place", ARGUMENTS(POINT),
                                 .apply = drag},
    &(const struct command_spec){"throw", "give a body a velocity, in metres a second",
                                 ARGUMENTS(BODY, POINT), .apply = throw},
    &(const struct command_spec){"remove", "take a body out; later ones move up", ARGUMENTS(BODY),
                                 .apply = remove_body},
    &(const struct command_spec){
        "drop", "raise the water at a cell, in metres, and lower it round about",
        ARGUMENTS(CELL_ARGUMENTS(NUMBER), AMOUNT, NUMBER("RADIUS", 0, TARN_GRID_MAX_SIDE)), 1, true,
        .apply = drop},
    &(const struct command_spec){"raindrop", "a drop at a random cell", ARGUMENTS(AMOUNT), 1,
                                 .apply = raindrop},
    &(const struct command_spec){"poke", "add water to one cell",
                                 ARGUMENTS(CELL_ARGUMENTS(INTEGER), AMOUNT), 0, true,
                                 .apply = poke},
    &(const struct command_spec){"pointer", "move the fingertip to a cell",
                                 ARGUMENTS(CELL_ARGUMENTS(NUMBER)), 0, true, .apply = point},
    &(const struct command_spec){"press", "put the fingertip in the water", .apply = press},
    &(const struct command_spec){"release", "lift the fingertip, and let go of a body",
                                 .apply = release},
    CAMERA_COMMANDS,
    NULL,
};

static void toggle_rain(const struct scene *scene, struct command_lines *lines)
{
    environment_toggle_rain(scene, POOL_RAIN, 12, lines);
}

static bool is_raining(const struct scene *scene)
{
    return setting(scene->settings, POOL_RAIN) > 0;
}

static const struct binding keys[] = {
    {.shown = "Drag the water", .help = "draw ripples"},
    {.shown = "Drag a body", .help = "move, dunk or throw it"},
    {"r", "R", "a drop", ACTION_RUN, "raindrop", .label = "Drop", .featured = true},
    {"i", "I, Space", "rain on or off", ACTION_CALL, .call = toggle_rain, .label = "Rain",
     .is_on = is_raining, .featured = true},
    {"space", .action = ACTION_CALL, .call = toggle_rain},
    {"1", "1 2 3", "toss in a box, a ball, a capsule", ACTION_RUN, "toss box",
     .label = "Toss a box", .featured = true},
    {"2", .action = ACTION_RUN, "toss sphere", .label = "Toss a ball", .featured = true},
    {"3", .action = ACTION_RUN, "toss capsule", .label = "Toss a capsule", .featured = true},
    {.shown = "Drop a file", .help = "toss in a model"},
    {"s", "S", "next shape of pool", ACTION_CYCLE, .param = POOL_SHAPE},
    {0},
};

const struct binding *const pool_bindings[] = {keys, environment_bindings, camera_bindings, NULL};

/* A held body moves in the plane that faces the camera, so that down the screen is under water. */
static void drag_held_body(const struct pool *pool, const struct frame *frame, struct ray ray,
                           struct command_lines *lines)
{
    const vec3s ahead = frame_ray(frame, (vec2s){{0.5f, 0.5f}}).direction;
    const float distance = glms_dot(glms_vec3_sub(pool->grab_point, ray.origin), ahead) /
                           glms_dot(ray.direction, ahead);
    const vec3s position =
        glms_vec3_clamp(glms_vec3_muladds(ray.direction, distance, ray.origin), -1000, 1000);
    if (glms_vec3_distance(position, pool->grab_point) > 0.003f)
        command_lines_add(lines, "drag %.3f %.3f %.3f", position.x, position.y, position.z);
}

static bool grab_along(const struct pool *pool, struct ray ray, struct command_lines *lines)
{
    tarn_body_id id;
    float distance;
    if (tarn_bodies_cast_ray(tarn_pool_bodies(pool->water), to_library(ray.origin),
                             to_library(ray.direction), &id, &distance) != TARN_OK)
        return false;
    const vec3s at = glms_vec3_muladds(ray.direction, distance, ray.origin);
    for (size_t i = 0; i < pool->entities.count; i++)
        if (pool->entities.items[i].id.index == id.index)
            command_lines_add(lines, "grab %zu %.3f %.3f %.3f", i, at.x, at.y, at.z);
    return true;
}

/* What is under water is seen along the refracted ray. */
static bool grab_with_refraction(const struct pool *pool, struct ray ray,
                                 struct command_lines *lines)
{
    vec3s entry;
    if (ray.origin.y <= 0 || !ray_meets_level(ray, 0, &entry))
        return grab_along(pool, ray, lines);
    tarn_body_id id;
    float distance = INFINITY;
    tarn_bodies_cast_ray(tarn_pool_bodies(pool->water), to_library(ray.origin),
                         to_library(ray.direction), &id, &distance);
    if (distance <= glms_vec3_distance(ray.origin, entry) + 0.3f)
        return grab_along(pool, ray, lines);
    const vec2s refracted_xz = {
        {ray.direction.x / water_refractive_index, ray.direction.z / water_refractive_index}};
    return grab_along(
        pool,
        (struct ray){
            entry, xyz(refracted_xz.x, -sqrtf(1 - glms_vec2_norm2(refracted_xz)), refracted_xz.y)},
        lines);
}

void pool_follow_mouse(const struct scene *scene, const struct frame *frame, struct mouse mouse,
                       struct command_lines *lines)
{
    const struct pool *pool = const_pool_of(scene);
    if (!mouse.left && mouse.was_left && (pool->pressed || pool->holding))
        command_lines_add(lines, "release");
    if (!mouse.left || !mouse.placed)
        return;
    const struct ray ray = frame_ray(frame, mouse.position);
    if (pool->holding) {
        drag_held_body(pool, frame, ray, lines);
        return;
    }
    vec3s at;
    if ((!mouse.was_left && grab_with_refraction(pool, ray, lines)) ||
        !ray_meets_level(ray, 0, &at))
        return;
    const vec2s cell = clamp_to_grid(frame_grid_cell(frame, at), scene->grid);
    if (!pool->pressed && tarn_shore_distance(tarn_pool_shore(pool->water), at.x, at.z) < 0)
        return;
    if (glms_vec2_distance(cell, pool->pointer) > 0.1f)
        command_lines_add(lines, "pointer %.1f %.1f", cell.x, cell.y);
    if (!pool->pressed)
        command_lines_add(lines, "press");
}

void pool_open_file(const char *path, struct command_lines *lines)
{
    char quoted[PATH_LIMIT] = "";
    words_append_quoted(quoted, sizeof quoted, path);
    if (mesh_file_is_named(path))
        command_lines_add(lines, "toss %s ballasted", quoted);
}

void pool_status(const struct scene *scene, char *buffer, size_t size)
{
    text_append(buffer, size, "Bodies\t%zu\n", const_pool_of(scene)->entities.count);
    scene_append_setting(scene, POOL_RAIN, buffer, size);
    scene_append_setting(scene, WORLD_QUALITY, buffer, size);
}
