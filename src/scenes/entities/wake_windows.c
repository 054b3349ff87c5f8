#include "scenes/entities/wake_windows.h"

/* In windows' sides. */
static const float astern = 0.27f;  /* from a boat to its window's middle */
static const float covered = 0.43f; /* from the middle, along x or z */
static const float parked = 3e4f;

struct windows {
    tarn_ocean *ocean;
    float side;
    vec2s middles[WAKE_WINDOWS];
    bool is_taken[WAKE_WINDOWS];
};

static struct windows windows_of(tarn_ocean *ocean)
{
    struct windows windows = {ocean};
    const tarn_position drift = tarn_ocean_drift(ocean),
                        origin = tarn_water_origin(tarn_ocean_water(ocean));
    for (int i = 0; i < WAKE_WINDOWS; i++) {
        const tarn_ripples_view view = tarn_ripples_describe(tarn_ocean_window(ocean, i));
        const double half = view.size / 2.0;
        windows.side = (float)view.size * view.cell_size;
        windows.middles[i] =
            xy((float)(((double)view.first_x + half) * view.cell_size + drift.x - origin.x),
               (float)(((double)view.first_z + half) * view.cell_size + drift.z - origin.z));
    }
    return windows;
}

static bool covers(const struct windows *windows, int index, vec2s place)
{
    const vec2s offset = glms_vec2_sub(place, windows->middles[index]);
    return fmaxf(fabsf(offset.x), fabsf(offset.y)) < covered * windows->side;
}

static bool is_served(const struct windows *windows, vec2s place)
{
    for (int i = 0; i < WAKE_WINDOWS; i++)
        if (windows->is_taken[i] && covers(windows, i, place))
            return true;
    return false;
}

/* Returns -1 if all are taken. */
static int nearest_free(const struct windows *windows, vec2s place)
{
    int nearest = -1;
    for (int i = 0; i < WAKE_WINDOWS; i++)
        if (!windows->is_taken[i] &&
            (nearest < 0 || glms_vec2_distance2(place, windows->middles[i]) <
                                glms_vec2_distance2(place, windows->middles[nearest])))
            nearest = i;
    return nearest;
}

static void take(struct windows *windows, int index, vec2s middle)
{
    windows->is_taken[index] = true;
    windows->middles[index] = middle;
    tarn_ocean_follow(windows->ocean, index, (tarn_place){middle.x, middle.y});
}

/* The window is dragged as if on a rope, so that it lies over the wake. */
static void trail(struct windows *windows, int index, vec2s boat)
{
    const vec2s rope = glms_vec2_sub(windows->middles[index], boat);
    const float length = glms_vec2_norm(rope), max_length = astern * windows->side;
    take(windows, index,
         !covers(windows, index, boat) ? boat
         : length > max_length         ? glms_vec2_muladds(rope, max_length / length, boat)
                                       : windows->middles[index]);
}

static vec2s place_of(const struct entities *entities, size_t index)
{
    const tarn_vec3 position = entity_state(entities, &entities->items[index]).position;
    return xy(position.x, position.z);
}

void wake_windows_park(tarn_ocean *ocean)
{
    const float far = parked * windows_of(ocean).side;
    for (int i = 1; i < WAKE_WINDOWS; i++)
        tarn_ripples_follow(tarn_ocean_window(ocean, i), far, far);
}

void wake_windows_follow(const struct entities *entities, tarn_ocean *ocean, vec2s otherwise)
{
    struct windows windows = windows_of(ocean);
    const vec2s first =
        entities->vehicle_count == 0
            ? otherwise
            : glms_vec2_muladds(heading_vector(glm_rad(entities->follow.heading)),
                                -astern * windows.side, place_of(entities, entities->helm));
    take(&windows, nearest_free(&windows, first), first);
    /* Boats keep the windows that they are in, before any other is given one. */
    for (int pass = 0; pass < 2; pass++) {
        for (size_t i = 0; i < entities->vehicle_count; i++) {
            const vec2s boat = place_of(entities, i);
            const int window = nearest_free(&windows, boat);
            if (window >= 0 && !is_served(&windows, boat) &&
                (pass == 1 || covers(&windows, window, boat)))
                trail(&windows, window, boat);
        }
    }
}

bool wake_windows_cover(tarn_ocean *ocean, vec2s place)
{
    const struct windows windows = windows_of(ocean);
    for (int i = 0; i < WAKE_WINDOWS; i++)
        if (covers(&windows, i, place))
            return true;
    return false;
}
