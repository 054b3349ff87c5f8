#include "kit/world/splashes.h"

#include "kit/models/model.h"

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

static void describe_sheet(struct splashes *splashes, const tarn_bow_sheet *sheet, vec3s shift,
                           struct frame_spray *spray)
{
    for (int column = 0; column < TARN_BOW_SHEET_RAYS; column++) {
        const tarn_bow_ray *ray = &sheet->rays[column];
        const vec3s root = glms_vec3_add(from_library(ray->root), shift),
                    velocity = from_library(ray->velocity);
        for (int row = 0; row < SHEET_ROWS; row++) {
            const float progress = (float)row / (SHEET_ROWS - 1), seconds = progress * ray->seconds;
            const uint32_t own = (uint32_t)spray->sheet_vertex_count++, astern = own - SHEET_ROWS;
            vec3s position = glms_vec3_muladds(velocity, seconds, root);
            position.y -= TARN_GRAVITY / 2 * seconds * seconds;
            splashes->sheet_vertices[own] = (struct frame_sheet_vertex){
                position,
                {{(float)column * sheet->spacing, seconds * glms_vec3_norm(velocity)}},
                progress,
                ray->strength};
            if (column == 0 || row == 0 || ray[0].strength + ray[-1].strength == 0)
                continue;
            const uint32_t quad[] = {own, astern, astern - 1, own, astern - 1, own - 1};
            for (size_t i = 0; i < COUNT_OF(quad); i++)
                splashes->sheet_indices[spray->sheet_index_count++] = quad[i];
        }
    }
    spray->sheet_vertices = splashes->sheet_vertices;
    spray->sheet_indices = splashes->sheet_indices;
}

void splashes_describe(struct scene *scene, struct splashes *splashes, float blend, vec3s shift,
                       struct frame_world *world)
{
    const tarn_spray_view view = tarn_spray_describe(splashes->spray);
    const float seconds_back = (1 - blend) / (float)scene->type->steps_per_second;
    for (const tarn_spray_particle *particle = view.particles;
         particle < view.particles + view.count; particle++) {
        const enum frame_spray_group position = group_of(particle->kind);
        world->spray.items[position] = splashes->items[position];
        splashes->items[position][world->spray.counts[position]++] = (struct frame_spray_particle){
            glms_vec3_muladds(from_library(particle->velocity), -seconds_back,
                              glms_vec3_add(from_library(particle->position), shift)),
            particle->radius,
            from_library(particle->velocity),
            glm_clamp_zo((particle->age - seconds_back) / particle->life),
            particle->seed,
            particle->surface + shift.y,
            (uint8_t)particle->kind};
    }
    const tarn_bow_sheet *sheet;
    for (int i = 0; (sheet = tarn_spray_bow_sheet(splashes->spray, i)); i++)
        describe_sheet(splashes, sheet,
                       glms_vec3_muladds(from_library(sheet->hull_velocity), -seconds_back, shift),
                       &world->spray);
    world->spray.revision = scene_new_revision(scene);
}
