/* Spray from whitewater, and spray that wind or a rotor's downwash blows off the surface. */
#include "spray.h"

enum { PROBES = 3 * TARN_SPRAY_BATCH };

static const float min_foam = 0.3f;
static const float min_spindrift_wind = 12; /* spindrift starts at about force 7 */

/* Tuned for the look. A burst is sheets, then drops, then mist or bubbles. */
enum { BURST_SHEETS = 4, BURST_DROPS = 5, BURST_PARTICLES = 11 };
enum { DOWNWASH_RATE = 420 };            /* particles per second, at full strength */
static const float burst_seconds = 0.3f; /* a current draws a burst out by so long a way */
static const float burst_rate = 1.6f; /* per second, before scaling by area, foam and agitation */

/* How far a breaker has got, by the foam in its trail: 0 while its lip is in the air, a half as
 * that lands, and 1 for a roller. curl.glsl judges it alike. From a
 * wave's back, the place that this looks at is the next trough, which is lower. */
static float breaker_age(const tarn_water *water, tarn_vec3 at, const tarn_sample *here, float size)
{
    const tarn_vec3 behind =
        vec_add_scaled(at, vec_normalize(vec(here->normal.x, 0, here->normal.z)), -24 * size);
    tarn_sample there;
    return tarn_water_sample(water, &(tarn_place){behind.x, behind.z}, 1, &there) == TARN_OK &&
                   there.depth > 3 * size && there.height > here->height - size
               ? smoothstep(0.1f, 0.55f, there.foam)
               : 1;
}

/* `patch` is the area that this sample stands for, in units of one burst's area. */
static void emit_whitewater(tarn_spray *spray, const tarn_water *water, tarn_vec3 at,
                            const tarn_sample *here, float patch, float size)
{
    const float foam = (here->foam - min_foam) / (1 - min_foam), speed = vec_length(here->velocity),
                spindrift = maxf(vec_length(spray->wind) / min_spindrift_wind - 1, 0);
    const float wave_speed = sqrtf(TARN_GRAVITY * size),
                agitation = clamp(speed / wave_speed - 0.4f, 0, 1.5f) / (1 + 8 * spindrift);
    /* Spindrift comes off the crests, where the water moves with the wind. */
    const float windward = vec_dot(here->velocity, spray->wind) > 0 ? 1.0f : 0.0f;
    /* Spray comes in bursts, as each crest breaks. */
    /* A roller, whose front is steep and white, throws it all along its length. */
    const bool is_shallow = here->depth < 12 * size;
    const float roller = is_shallow ? clamp(40 * (0.99f - here->normal.y), 0, 1) : 0;
    const float body = minf(here->depth / (4.5f * size), 1); /* a thin sheet has little to throw */
    const float age = is_shallow ? breaker_age(water, at, here, size) : 1,
                landing = 4 * age * (1 - age);
    const float rate = burst_rate * minf(2 * age, 1) * (1 + 2 * landing) * patch * foam * foam *
                       body * body *
                       (agitation * (1 + 2.5f * roller) + 0.5f * spindrift * windward);
    if (tarn_spray_step_count(spray, rate) == 0)
        return;
    const float launch_speed = tarn_spray_skewed(spray, 0.55f, 1.3f) * wave_speed *
                               (0.7f + 0.4f * agitation + 0.6f * spindrift + 1.1f * landing);
    const tarn_vec3 base_velocity = vec_add_scaled(vec(here->velocity.x, 0, here->velocity.z),
                                                   spray->wind, 0.4f * minf(spindrift, 1));
    for (int i = 0; i < BURST_PARTICLES; i++) {
        const tarn_vec3 jitter = tarn_spray_jitter(spray, (2.4f + spindrift) * size),
                        position = vec_add_scaled(vec_add(at, vec(jitter.x, 0, jitter.z)),
                                                  vec(here->velocity.x, 0, here->velocity.z),
                                                  burst_seconds * tarn_spray_uniform(spray, -1, 1));
        const tarn_vec3 launch_velocity = vec_add(vec_add(base_velocity, vec(0, launch_speed, 0)),
                                                  tarn_spray_jitter(spray, 0.4f * launch_speed));
        if (i < BURST_SHEETS)
            tarn_spray_emit(spray, TARN_SPRAY_SHEET, position, launch_velocity,
                            size * tarn_spray_uniform(spray, 0.6f, 1.4f + landing));
        else if (i < BURST_SHEETS + BURST_DROPS)
            tarn_spray_emit(spray, TARN_SPRAY_DROP, position,
                            vec_add_scaled(launch_velocity, vec(0, launch_speed, 0), 0.4f),
                            size * tarn_spray_skewed(spray, 0.012f, 0.045f));
        else if (tarn_spray_uniform(spray, 0, 1) < 0.06f + 0.3f * spindrift + 0.5f * landing)
            tarn_spray_emit(spray, TARN_SPRAY_MIST, position, launch_velocity,
                            size * (2.2f + 0.8f * spindrift));
        else
            tarn_spray_emit(
                spray, TARN_SPRAY_BUBBLE,
                vec_add_scaled(position, vec(0, -1, 0), minf(0.7f * here->depth, 4 * size)),
                base_velocity, size * tarn_spray_skewed(spray, 0.02f, 0.07f));
    }
}

/* Water that runs at a rock or a cliff is thrown up it. */
static void burst_on_rock(tarn_spray *spray, const tarn_water *water, tarn_vec3 at,
                          const tarn_sample *here, float patch, float size)
{
    const float min_speed = 1, min_rock_slope = 0.4f, reach = 4 * size, rock_rate = 2;
    const tarn_vec3 current = vec(here->velocity.x, 0, here->velocity.z);
    const float speed = vec_length(current);
    if (speed < min_speed || here->depth > 2 * reach)
        return;
    const tarn_vec3 ahead = vec_add_scaled(at, current, reach / speed);
    tarn_sample there;
    if (tarn_water_sample(water, &(tarn_place){ahead.x, ahead.z}, 1, &there) != TARN_OK ||
        (there.height - there.depth) - (here->height - here->depth) < min_rock_slope * reach ||
        there.depth > size)
        return;
    for (int i = BURST_PARTICLES * tarn_spray_step_count(spray, rock_rate * patch); i > 0; i--) {
        const tarn_vec3 position = vec_add(
            vec_mix(at, ahead, 0.4f), vec_mul(tarn_spray_jitter(spray, 1.5f * size), vec(1, 0, 1)));
        const float launch_speed = minf(speed + 1, 4) * tarn_spray_uniform(spray, 0.8f, 2);
        const tarn_vec3 velocity =
            vec_add(vec(0, launch_speed, 0), tarn_spray_jitter(spray, 0.2f * launch_speed));
        tarn_spray_emit(spray, i % 6 ? TARN_SPRAY_SHEET : TARN_SPRAY_MIST, position, velocity,
                        size * (i % 6 ? 1.2f : 2.5f));
    }
}

tarn_result tarn_spray_churn(tarn_spray *spray, const tarn_water *water, tarn_place centre,
                             tarn_place half_extent, float size)
{
    if (!spray || !water || !within(fabsf(centre.x), 0, 1e8f) ||
        !within(fabsf(centre.z), 0, 1e8f) || !within(half_extent.x, 0, 1e8f) ||
        !within(half_extent.z, 0, 1e8f) || !within(size, 1e-3f, 100))
        return TARN_ERROR_ARGUMENT;
    tarn_spray_rebase(spray, water);
    tarn_place places[PROBES];
    tarn_sample samples[PROBES];
    for (int i = 0; i < PROBES; i++) {
        const tarn_vec3 offset = tarn_spray_jitter(spray, 1);
        places[i] =
            (tarn_place){centre.x + offset.x * half_extent.x, centre.z + offset.z * half_extent.z};
    }
    tarn_water_sample(water, places, PROBES, samples);
    const float patch = half_extent.x * half_extent.z / (PROBES * size * size);
    for (int i = 0; i < PROBES; i++) {
        const tarn_vec3 at = vec(places[i].x, samples[i].height, places[i].z);
        if (samples[i].foam > min_foam && samples[i].depth > 0.2f * size) {
            emit_whitewater(spray, water, at, &samples[i], patch, size);
            burst_on_rock(spray, water, at, &samples[i], patch, size);
        }
    }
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
    for (int i = tarn_spray_step_count(spray, DOWNWASH_RATE * strength); i > 0; i--) {
        const tarn_vec3 out = tarn_spray_direction(spray);
        const tarn_vec3 at =
            vec_add_scaled(hub, out, radius * tarn_spray_uniform(spray, 0.9f, 1.6f));
        if (tarn_water_sample(water, &(tarn_place){at.x, at.z}, 1, &here) != TARN_OK ||
            here.depth <= 0)
            continue;
        const float chance = tarn_spray_uniform(spray, 0, 1);
        const tarn_vec3 launch_velocity =
            vec_scale(vec(out.x, tarn_spray_uniform(spray, 0.1f, 0.4f), out.z), speed * strength);
        if (chance < 0.2f)
            tarn_spray_emit(spray, TARN_SPRAY_MIST, vec(at.x, here.height, at.z), launch_velocity,
                            0.3f * radius);
        else
            tarn_spray_emit(spray, chance < 0.5f ? TARN_SPRAY_SHEET : TARN_SPRAY_DROP,
                            vec(at.x, here.height, at.z), vec_scale(launch_velocity, 0.7f),
                            radius * (chance < 0.5f ? 0.04f : 0.003f));
    }
    return TARN_OK;
}
