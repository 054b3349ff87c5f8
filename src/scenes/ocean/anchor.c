/* Moves the floating origin, the camera's target and the wake window with the followed boat. */
#include "scenes/ocean/ocean.h"

static const double anchor_step = 1024;   /* metres: the anchor moves by multiples of this */
static const float window_astern = 0.27f; /* from the boat to the window's centre, in windows */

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
    tarn_vec3 middle = {0, 0, 0};
    if (entities->vehicle_count > 0) {
        const tarn_vec3 at = entity_state(entities, &entities->items[entities->helm]).position;
        if (fmaxf(fabsf(at.x), fabsf(at.z)) > anchor_step)
            ocean_move_anchor(ocean, anchor_near(to_world(ocean, at)));
        entities_follow(entities, at_once);
        const vec2s ahead =
            glms_vec2_scale(heading_vector(glm_rad(entities->follow.heading)),
                            window_astern * WAKE_CELLS * ocean->def.ripple_cell_size);
        middle = entity_state(entities, &entities->items[entities->helm]).position;
        middle = (tarn_vec3){middle.x - ahead.x, 0, middle.z - ahead.y};
    }
    ocean->scene.camera.rig.home.target =
        entities->vehicle_count > 0 ? entities->follow.position : GLMS_VEC3_ZERO;
    const struct sea_position window = in_drifting_frame(ocean, to_world(ocean, middle)),
                              origin = in_drifting_frame(ocean, ocean->anchor);
    tarn_water_set_origin(tarn_ripples_water(tarn_ocean_ripples(ocean->sea)),
                          (tarn_position){origin.x, 0, origin.z});
    tarn_ripples_follow(tarn_ocean_ripples(ocean->sea), window.x, window.z);
}
