/* Moves the floating origin, the camera's target and the wakes' windows with the boats. */
#include "scenes/ocean/ocean.h"

static const double anchor_step = 1024; /* metres: the anchor moves by multiples of this */

static struct sea_position anchor_near(struct sea_position position)
{
    return (struct sea_position){round(position.x / anchor_step) * anchor_step,
                                 round(position.z / anchor_step) * anchor_step};
}

static void shift_state(tarn_body_state *state, vec3s by)
{
    state->position = to_library(glms_vec3_add(from_library(state->position), by));
}

void ocean_move_anchor(struct ocean *ocean, struct sea_position anchor)
{
    struct entities *entities = &ocean->entities;
    if (tarn_ocean_set_anchor(ocean->sea, anchor.x, anchor.z) != TARN_OK)
        return;
    const vec2s moved = from_anchor(ocean, anchor);
    const vec3s back = xyz(-moved.x, 0, -moved.y);
    ocean->anchor = anchor;
    tarn_water_set_origin(tarn_ocean_water(ocean->sea), (tarn_position){anchor.x, 0, anchor.z});
    for (size_t i = 0; i < entities->count; i++)
        shift_state(&entities->items[i].before, back);
    entities->follow.position = glms_vec3_add(entities->follow.position, back);
    entities->followed_before.position = glms_vec3_add(entities->followed_before.position, back);
    camera_rebase(&ocean->scene.camera, anchor.x, anchor.z);
}

void ocean_follow(struct ocean *ocean, bool at_once)
{
    struct entities *entities = &ocean->entities;
    if (entities->vehicle_count > 0) {
        const tarn_vec3 at = entity_state(entities, &entities->items[entities->helm]).position;
        if (fmaxf(fabsf(at.x), fabsf(at.z)) > anchor_step)
            ocean_move_anchor(ocean, anchor_near(to_world(ocean, at)));
        entities_follow(entities, at_once);
    }
    ocean->scene.camera.rig.home.target =
        entities->vehicle_count > 0 ? entities->follow.position : GLMS_VEC3_ZERO;
    wake_windows_follow(entities, ocean->sea, GLMS_VEC2_ZERO);
}
