#include "kit/world/splashes.h"

#include "kit/models/model.h"

_Static_assert((int)SPRAY_BUBBLE == (int)TARN_SPRAY_BUBBLE &&
                   (int)SPRAY_FOAM == (int)TARN_SPRAY_FOAM,
               "a frame has the library's kinds");

bool splashes_create(struct scene *scene, struct splashes *splashes, float wall_height,
                     struct failure *failure)
{
    tarn_spray_def def = tarn_spray_default_def();
    def.wall_height = wall_height;
    def.budget = MAX_SPRAY;
    def.step_seconds = 1.0f / (float)scene->type->steps_per_second;
    def.runtime = scene->host->runtime;
    return splashes->spray || scene->host->never_drawn ||
           succeeded(tarn_spray_create(&def, &splashes->spray), failure);
}

void splashes_free(struct splashes *splashes)
{
    tarn_spray_destroy(splashes->spray);
}

void splashes_follow(struct splashes *splashes, const tarn_water *water, const tarn_shape *shape,
                     float density, tarn_body_state state, tarn_wetness *wetness)
{
    const tarn_floater floater = floater_of(shape, density, state);
    tarn_spray_follow(splashes->spray, water, &floater, wetness);
}

void splashes_plunge(struct splashes *splashes, const tarn_water *water, vec2s position,
                     float radius, float speed)
{
    tarn_spray_splash(splashes->spray, water,
                      &(tarn_splash){{position.x, position.y}, {0, -speed, 0}, radius, 1});
}

static enum frame_spray_group group_of(tarn_spray_kind kind)
{
    return kind == TARN_SPRAY_BUBBLE ? SPRAY_UNDER
           : kind >= TARN_SPRAY_FOAM ? SPRAY_FLOATING
                                     : SPRAY_IN_AIR;
}

/* A sheet tears from its hull after a while, and then keeps its length. */
static vec3s from_root(const tarn_spray_particle *sheet, float age)
{
    const float seconds = glm_clamp(age, 0, 0.35f), max_radii = 9;
    vec3s velocity =
        glms_vec3_sub(from_library(sheet->velocity), from_library(sheet->source_velocity));
    velocity.y += TARN_GRAVITY / 2 * seconds;
    return glms_vec3_scale(
        velocity, fminf(seconds, max_radii * sheet->radius / (glms_vec3_norm(velocity) + 1e-6f)));
}

void splashes_describe(struct scene *scene, struct splashes *splashes, float blend, vec3s shift,
                       struct frame_world *world)
{
    const tarn_spray_view view = tarn_spray_describe(splashes->spray);
    const float seconds_back = (1 - blend) / (float)scene->type->steps_per_second;
    for (const tarn_spray_particle *particle = view.particles;
         particle < view.particles + view.count; particle++) {
        const enum frame_spray_group position = group_of(particle->kind);
        const bool is_rooted = particle->kind == TARN_SPRAY_SHEET &&
                               glms_vec3_norm2(from_library(particle->source_velocity)) > 0;
        world->spray.items[position] = splashes->items[position];
        splashes->items[position][world->spray.counts[position]++] = (struct frame_spray_particle){
            glms_vec3_muladds(from_library(particle->velocity), -seconds_back,
                              glms_vec3_add(from_library(particle->position), shift)),
            particle->radius,
            is_rooted ? from_root(particle, particle->age - seconds_back)
                      : from_library(particle->velocity),
            glm_clamp_zo((particle->age - seconds_back) / particle->life),
            particle->seed,
            particle->surface + shift.y,
            is_rooted ? SPRAY_ROOTED_SHEET : (uint8_t)particle->kind};
    }
    world->spray.revision = scene_new_revision(scene);
}
