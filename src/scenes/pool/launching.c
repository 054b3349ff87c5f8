/* The pool's bodies: their shapes, their looks, and the ones that it starts with. */
#include "scenes/pool/pool.h"

#include "io/os/path.h"
#include "io/text/words.h"

#include <stdlib.h>
#include <string.h>

static const char *const kind_names[] = {"box", "sphere", "capsule"};
static const float capsule_aspect = 0.4f; /* of its length, when only that is given */

/* What sinks looks like stone or metal. */
static struct paint paint_for(const struct body_request *request, size_t number,
                              enum frame_pattern *pattern)
{
    static const uint32_t plastics[] = {0xF2621A, 0xF7C51E, 0xD92A2A, 0x2FA35C},
                          woods[] = {0xD09A5C, 0xB57A45};
    const bool sinks = request->density > 1;
    if (request->kind == TARN_SHAPE_BOX) {
        *pattern = sinks ? PATTERN_STONE : PATTERN_PLANKS;
        return sinks ? (struct paint){0x9A9590, 0.82f}
                     : (struct paint){woods[number % COUNT_OF(woods)], 0.75f};
    }
    *pattern = sinks || request->path               ? PATTERN_NONE
               : request->kind == TARN_SHAPE_SPHERE ? PATTERN_PANELS
                                                    : PATTERN_BANDS;
    return sinks ? (struct paint){0xF8C868, 0.3f, 1}
                 : (struct paint){plastics[number % COUNT_OF(plastics)], 0.22f};
}

/* With a null scene, only the physics shape is loaded. */
static bool load_model(struct scene *scene, struct pool_body *body,
                       const struct body_request *request, struct failure *failure)
{
    const struct user_model_request model = {.path = request->path,
                                             .size = request->size,
                                             .is_boat = request->ballasted,
                                             .paint = body->prefab.hull.paint};
    body->prefab.is_own = true;
    return user_model_load(scene, &body->prefab.own, &body->prefab.shape, &model, failure);
}

static bool make_primitive(struct pool_body *body, const struct body_request *request,
                           struct failure *failure)
{
    tarn_shape_def def = {request->kind, request->size};
    if (def.size.y == 0)
        def.size.y = def.size.z =
            def.size.x * (def.kind == TARN_SHAPE_CAPSULE ? capsule_aspect : 1);
    return prefab_create_primitive(&body->prefab, &def, failure);
}

static bool put_in_water(struct pool *pool, struct pool_body *body,
                         const struct body_request *request, struct failure *failure)
{
    const vec3s angles = glms_vec3_scale(request->angles, GLM_PIf / 180);
    const versors orientation = glms_quat_mul(
        glms_quatv(angles.x, GLMS_YUP),
        glms_quat_mul(glms_quatv(angles.y, GLMS_XUP), glms_quatv(angles.z, GLMS_ZUP)));
    struct prefab *prefab = &body->prefab;
    prefab->density = request->density;
    tarn_trim trim;
    if (request->ballasted && tarn_shape_ballast(prefab->shape, prefab->density, &trim) == TARN_OK)
        prefab->centre_of_mass = trim.centre_of_mass;
    const vec3s at = request->position;
    const struct entity entity = {
        ENTITY_BODY, prefab,
        .before = {to_library(at), {orientation.x, orientation.y, orientation.z, orientation.w}}};
    if (entities_add(&pool->scene, entity, failure))
        return true;
    failure_prefix(failure, "cannot put %s at %g %g %g: ", body->name, at.x, at.y, at.z);
    return false;
}

static void free_body(struct pool_body *body)
{
    prefab_free(&body->prefab);
    free(body->path);
    free(body);
}

bool pool_check_model(const struct body_request *request, struct failure *failure)
{
    struct pool_body body = {0};
    const bool valid = !request->path || load_model(NULL, &body, request, failure);
    prefab_free(&body.prefab);
    return valid;
}

static bool make_body(struct pool *pool, struct pool_body *body, const struct body_request *request,
                      struct failure *failure)
{
    body->request = *request;
    body->request.path = body->path = request->path ? text_copy(request->path) : NULL;
    if (request->path && !body->path)
        return fail_memory(failure);
    body->prefab.hull.paint = paint_for(request, pool->entities.count, &body->prefab.pattern);
    if (request->path ? !load_model(&pool->scene, body, request, failure)
                      : !make_primitive(body, request, failure))
        return false;
    if (request->density == 0)
        body->request.density = hull_guess_density(body->prefab.shape);
    return model_finish(&pool->scene, &body->prefab.hull, failure) &&
           put_in_water(pool, body, &body->request, failure);
}

bool pool_add_body(struct pool *pool, const struct body_request *request, struct failure *failure)
{
    if (pool->entities.count == MAX_BODIES)
        return fail_usage(failure, "the pool holds at most %d bodies", MAX_BODIES);
    struct pool_body *body = calloc(1, sizeof *body);
    if (!body)
        return fail_memory(failure);
    const char *name = request->path ? path_base_name(request->path) : kind_names[request->kind];
    size_t length = strlen(name) < sizeof body->name ? strlen(name) : sizeof body->name - 1;
    while (length > 0 && (name[length] & 0xC0) == 0x80) /* don't split a UTF-8 sequence */
        length--;
    snprintf(body->name, sizeof body->name, "%.*s", (int)length, name);
    if (!make_body(pool, body, request, failure)) {
        free_body(body);
        return false;
    }
    const tarn_shape_info info = tarn_shape_describe(body->prefab.shape);
    if (info.wrapped && !request->ballasted)
        fprintf(stderr,
                "tarn: %s floats by a simplified hull, since it is open or its parts overlap\n",
                body->name);
    else if (!info.wrapped && (info.holes_filled || info.triangles_turned))
        fprintf(stderr, "tarn: mended %s (holes filled: %u, triangles turned: %u)\n", body->name,
                info.holes_filled, info.triangles_turned);
    body->number = pool->added++;
    return true;
}

void pool_remove_body(struct pool *pool, size_t index)
{
    struct pool_body *body = pool_body_at(pool, index);
    entities_remove(&pool->entities, index);
    free_body(body);
}

vec2s pool_find_free_space(const struct pool *pool, vec2s wanted, float radius)
{
    enum { STEPS = 24 };
    const tarn_shore shore = tarn_pool_shore(pool->water);
    vec2s best = wanted;
    float best_score = 100 * fminf(tarn_shore_distance(shore, wanted.x, wanted.y), radius);
    for (int j = -STEPS; j <= STEPS; j++) {
        for (int i = -STEPS; i <= STEPS; i++) {
            const vec2s position =
                glms_vec2_scale((vec2s){{(float)(i * shore.width), (float)(j * shore.height)}},
                                shore.spacing / (2 * STEPS));
            const float score =
                100 * fminf(tarn_shore_distance(shore, position.x, position.y), radius) -
                glms_vec2_distance(position, wanted);
            if (score > best_score) {
                best = position;
                best_score = score;
            }
        }
    }
    return best;
}

void pool_populate(struct pool *pool)
{
    /* For a pool of 10 metres. */
    static const struct body_request varied[] = {
        {TARN_SHAPE_CAPSULE,
         NULL,
         {1.7f, 0.55f, 0.55f},
         0.35f,
         {{2.2f, 0.5f, 1.9f}},
         {{35, 0, 10}}},
        {TARN_SHAPE_SPHERE, NULL, {1.2f}, 0.12f, {{-0.6f, 1.6f, 0.9f}}, {{20, 35, 20}}},
        {TARN_SHAPE_BOX, NULL, {1.1f, 0.85f, 1.1f}, 0.6f, {{1.6f, 0.6f, -1.6f}}, {{25, 8, 12}}},
        {TARN_SHAPE_BOX, NULL, {2, 0.28f, 1.4f}, 0.4f, {{-2.4f, 0.2f, -2}}, {{-20, 0, 4}}},
        {TARN_SHAPE_SPHERE, NULL, {0.7f}, 2.5f, {{-2.5f, 0.5f, 1.2f}}},
        {0},
    };
    static const struct body_request blocks[] = {
        {TARN_SHAPE_BOX, NULL, {1, 0.8f, 1}, 0.5f, {{-1.5f, 0, 0}}},
        {TARN_SHAPE_BOX, NULL, {1, 0.8f, 1}, 0.5f, {{1.5f, 0, 0}}},
        {0},
    };
    pool->added = 0;
    const int choice = setting_word(pool->scene.settings, POOL_BODIES);
    const struct extent grid = pool->scene.grid;
    const float scale = fminf((float)grid.width, (float)grid.height) * pool->cell_size / 10;
    for (const struct body_request *next = choice == BODIES_VARIED ? varied : blocks;
         choice != BODIES_NONE && next->density > 0; next++) {
        struct body_request request = *next;
        request.size = to_library(glms_vec3_scale(from_library(next->size), scale));
        const vec2s position = pool_find_free_space(
            pool, (vec2s){{next->position.x * scale, next->position.z * scale}},
            0.7f * request.size.x);
        request.position = xyz(position.x, next->position.y * scale, position.y);
        struct failure ignored; /* a narrow pool starts with fewer */
        if (tarn_shore_distance(tarn_pool_shore(pool->water), position.x, position.y) <=
                0.5f * request.size.x ||
            !pool_add_body(pool, &request, &ignored))
            fprintf(stderr, "tarn: the pool is too narrow for its %s\n", kind_names[request.kind]);
    }
    pool->initial_count = pool->added;
}

static void save_body(const struct body_request *request, struct text_buffer *script)
{
    char shape[PATH_LIMIT] = "";
    if (request->path)
        words_append_quoted(shape, sizeof shape, request->path);
    else
        text_append(shape, sizeof shape, "%s", kind_names[request->kind]);
    const vec3s at = request->position, angles = request->angles;
    text_buffer_printf(script, "%s %s %g %g %g %g", request->ballasted ? "float" : "body", shape,
                       at.x, at.y, at.z, request->size.x);
    if (request->size.y > 0)
        text_buffer_printf(script, "x%gx%g", request->size.y, request->size.z);
    text_buffer_printf(script, " %g %g %g %g\n", request->density, angles.x, angles.y, angles.z);
}

/* Bodies are saved at their spawn positions, which are known to be free. */
void pool_save_bodies(const struct scene *scene, struct text_buffer *script)
{
    const struct pool *pool = const_pool_of(scene);
    size_t kept = 0;
    for (size_t number = 0; number < pool->initial_count; number++) {
        if (kept < pool->entities.count && pool_body_at(pool, kept)->number == number)
            kept++;
        else
            text_buffer_printf(script, "remove %zu\n", kept);
    }
    for (size_t i = kept; i < pool->entities.count; i++)
        save_body(&pool_body_at(pool, i)->request, script);
}

tarn_body_state pool_body_state(const struct pool *pool, size_t index)
{
    return entity_state(&pool->entities, &pool->entities.items[index]);
}

bool pool_report_body(const struct scene *scene, size_t index, struct report_body *body)
{
    const struct pool *pool = const_pool_of(scene);
    if (index >= pool->entities.count)
        return false;
    *body = report_of_body(pool_body_at(pool, index)->name, pool_body_state(pool, index));
    return true;
}
