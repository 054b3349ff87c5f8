/* Spray that the water throws by itself, and that air blows off it. */
#include "spray.h"

enum { PROBES = 3 * TARN_SPRAY_BATCH };

static const float min_foam = 0.3f;
static const float min_tearing_wind = 12; /* spindrift starts at about force 7 */

/* `patch` is how many gouts would cover the water that this sample stands for. */
static void churn_at(tarn_spray *spray, tarn_vec3 at, const tarn_sample *here, float patch,
                     float size)
{
    const float white = (here->foam - min_foam) / (1 - min_foam),
                speed = vec_length(here->velocity),
                tearing = maxf(vec_length(spray->wind) / min_tearing_wind - 1, 0);
    const float own = sqrtf(TARN_GRAVITY * size),
                lively = clamp(speed / own - 0.4f, 0, 1.5f) / (1 + 8 * tearing);
    /* The wind tears at crests, where the water moves its way. */
    const float windward = vec_dot(here->velocity, spray->wind) > 0 ? 1.0f : 0.0f;
    /* It comes in bursts, as each crest trips. */
    if (tarn_spray_trickle(spray, 1.6f * patch * white * white *
                                      (lively + 0.5f * tearing * windward)) == 0)
        return;
    const float burst =
        tarn_spray_skewed(spray, 0.55f, 1.3f) * own * (0.7f + 0.4f * lively + 0.6f * tearing);
    const tarn_vec3 carried =
        vec_along(vec(here->velocity.x, 0, here->velocity.z), spray->wind, 0.4f * minf(tearing, 1));
    for (int i = 0; i < 11; i++) {
        const tarn_vec3 place = vec_add(
            at, vec_mul(tarn_spray_scatter(spray, (1.5f + 2 * tearing) * size), vec(1, 0, 1)));
        const tarn_vec3 thrown =
            vec_add(vec_add(carried, vec(0, burst, 0)), tarn_spray_scatter(spray, 0.4f * burst));
        if (i < 4)
            tarn_spray_emit(spray, TARN_SPRAY_SHEET, place, thrown, size);
        else if (i < 9)
            tarn_spray_emit(spray, TARN_SPRAY_DROP, place,
                            vec_along(thrown, vec(0, burst, 0), 0.4f),
                            size * tarn_spray_skewed(spray, 0.03f, 0.08f));
        else if (tarn_spray_between(spray, 0, 1) < 0.06f + 0.3f * tearing)
            tarn_spray_emit(spray, TARN_SPRAY_MIST, place, thrown, size * (2.2f + 0.8f * tearing));
        else
            tarn_spray_emit(spray, TARN_SPRAY_BUBBLE,
                            vec_along(place, vec(0, -1, 0), minf(0.7f * here->depth, 4 * size)),
                            carried, size * tarn_spray_skewed(spray, 0.02f, 0.07f));
    }
}

tarn_result tarn_spray_churn(tarn_spray *spray, const tarn_water *water, tarn_place centre,
                             tarn_place reach, float size)
{
    if (!spray || !water || !within(fabsf(centre.x), 0, 1e8f) ||
        !within(fabsf(centre.z), 0, 1e8f) || !within(reach.x, 0, 1e8f) ||
        !within(reach.z, 0, 1e8f) || !within(size, 1e-3f, 100))
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    tarn_place places[PROBES];
    tarn_sample samples[PROBES];
    for (int i = 0; i < PROBES; i++) {
        const tarn_vec3 offset = tarn_spray_scatter(spray, 1);
        places[i] = (tarn_place){centre.x + offset.x * reach.x, centre.z + offset.z * reach.z};
    }
    tarn_water_sample(water, places, PROBES, samples);
    const float patch = reach.x * reach.z / (PROBES * size * size);
    for (int i = 0; i < PROBES; i++)
        if (samples[i].foam > min_foam && samples[i].depth > 0.2f * size)
            churn_at(spray, vec(places[i].x, samples[i].height, places[i].z), &samples[i], patch,
                     size);
    return TARN_OK;
}

tarn_result tarn_spray_blow(tarn_spray *spray, const tarn_water *water, tarn_vec3 hub, float radius)
{
    tarn_sample here;
    if (!spray || !vec_is_valid(hub) || !within(radius, 1e-3f, 1e3f) ||
        tarn_water_sample(water, &(tarn_place){hub.x, hub.z}, 1, &here) != TARN_OK)
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    const float strength = hub.y > here.height ? 1 - (hub.y - here.height) / (4 * radius) : 0,
                speed = 1.3f * sqrtf(TARN_GRAVITY * radius);
    for (int i = tarn_spray_trickle(spray, 420 * strength); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_heading(spray);
        const tarn_vec3 at = vec_along(hub, out, radius * tarn_spray_between(spray, 0.9f, 1.6f));
        if (tarn_water_sample(water, &(tarn_place){at.x, at.z}, 1, &here) != TARN_OK ||
            here.depth <= 0)
            continue;
        const float chance = tarn_spray_between(spray, 0, 1);
        const tarn_vec3 thrown =
            vec_scale(vec(out.x, tarn_spray_between(spray, 0.1f, 0.4f), out.z), speed * strength);
        if (chance < 0.2f)
            tarn_spray_emit(spray, TARN_SPRAY_MIST, vec(at.x, here.height, at.z), thrown,
                            0.3f * radius);
        else
            tarn_spray_emit(spray, chance < 0.5f ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP,
                            vec(at.x, here.height, at.z), vec_scale(thrown, 0.7f),
                            radius * (chance < 0.5f ? 0.04f : 0.003f));
    }
    return TARN_OK;
}
