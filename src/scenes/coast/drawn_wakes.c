#include "scenes/coast/coast.h"

enum { CELLS = 256, MAX_WAKE_SOURCES = 12 };

static const float cell_size = 0.45f;

void drawn_wakes_restart(struct coast *coast)
{
    tarn_ripples_def def = tarn_ripples_default_def();
    def.size = CELLS;
    def.cell_size = cell_size;
    def.damping = 0.16f; /* so that they die before they have crossed much land */
    def.runtime = coast->scene.host->runtime;
    tarn_ripples_destroy(coast->wakes.ripples);
    coast->wakes = (struct drawn_wakes){0};
    if (!coast->scene.host->never_drawn)
        tarn_ripples_create(&def, &coast->wakes.ripples);
}

void drawn_wakes_step(struct coast *coast)
{
    const struct entities *entities = &coast->entities;
    tarn_ripples *ripples = coast->wakes.ripples;
    if (!ripples)
        return;
    const vec2s middle = glms_vec2_muladds(
        heading_vector(glm_rad(entities->follow.heading)), -0.15f * CELLS * cell_size,
        (vec2s){{entities->follow.position.x, entities->follow.position.z}});
    tarn_ripples_follow(ripples, middle.x, middle.y);
    for (size_t i = 0; i < entities->vehicle_count && i < MAX_WAKE_SOURCES; i++) {
        const size_t number = (entities->helm + i) % entities->vehicle_count;
        const struct entity *boat = &entities->items[number];
        const struct prefab *prefab = boat->prefab;
        if (role_of(boat) != ROLE_BOAT)
            continue;
        /* The ripples do not include the swell that the boat rides, so the boat is treated as
         * level. */
        tarn_body_state state = entity_state(entities, boat);
        const float half_yaw = heading_of(state) / 2;
        state.position.y = prefab->height;
        state.orientation = (tarn_quat){0, sinf(half_yaw), 0, cosf(half_yaw)};
        state.velocity.y = state.spin.x = state.spin.z = 0;
        const tarn_floater floater = floater_of(prefab->shape, prefab->density, state);
        tarn_water_push(tarn_ripples_water(ripples), &floater, &coast->wakes.pending[number]);
    }
    tarn_ripples_step(ripples, 1);
}

struct frame_wakes drawn_wakes_describe(struct coast *coast)
{
    const tarn_ripples_view view = tarn_ripples_describe(coast->wakes.ripples);
    return (struct frame_wakes){
        {view.heights,
         1,
         view.stride,
         {CELLS, CELLS},
         {{(float)view.first_x * cell_size, (float)view.first_z * cell_size}},
         cell_size,
         scene_new_revision(&coast->scene)},
        {{(float)((uint64_t)view.first_x % CELLS), (float)((uint64_t)view.first_z % CELLS)}}};
}
