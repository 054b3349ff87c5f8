#include "scenes/coast/effects.h"

#include <assert.h>

static const float fire_seconds = 2.6f;

void effects_collect(struct effects *effects, const tarn_sea *sea, double seconds)
{
    tarn_impact impacts[TARN_MAX_SHELLS];
    for (size_t i = tarn_sea_impacts(sea, impacts); i-- > 0;)
        if (impacts[i].kind != TARN_IMPACT_WATER)
            effects->bursts[effects->count++ % MAX_BURSTS] = (struct burst){impacts[i], seconds};
}

static void add(struct effects *effects, struct frame_particle particle)
{
    assert(effects->particle_count < COUNT_OF(effects->particles));
    effects->particles[effects->particle_count++] = particle;
}

static vec3s random_horizontal_offset(tarn_random *random)
{
    return glms_vec3_rotate(xyz(tarn_random_between(random, 0.2f, 1), 0, 0),
                            2 * GLM_PIf * (float)(random->state % 97) / 97, GLMS_YUP);
}

/* A fireball expands, slows, and rises as it cools to smoke. */
static void add_fireball(struct effects *effects, vec3s position, float seconds,
                         tarn_random *random)
{
    const float expansion = 1 - expf(-7 * seconds);
    for (int i = 0; i < PUFFS; i++) {
        vec3s offset =
            glms_vec3_scale(random_horizontal_offset(random), 1.7f * expansion + 0.4f * seconds);
        const float lift = tarn_random_between(random, 0.2f, 1),
                    age = seconds / fire_seconds * (1.35f - 0.35f * (float)i / PUFFS);
        offset.y = lift * (2.4f * expansion + 2 * seconds);
        const float seed = tarn_random_between(random, 0, 1);
        if (age < 1)
            add(effects, (struct frame_particle){glms_vec3_add(position, offset),
                                                 0.4f + 1.7f * expansion + 0.6f * seconds, age,
                                                 seed, PARTICLE_FIRE});
    }
}

void effects_describe(struct scene *scene, struct effects *effects, const tarn_sea *sea,
                      double seconds, struct frame *frame)
{
    float brightest = 0;
    effects->particle_count = 0;
    for (size_t i = effects->count > MAX_BURSTS ? effects->count - MAX_BURSTS : 0;
         i < effects->count; i++) {
        const struct burst *burst = &effects->bursts[i % MAX_BURSTS];
        const float age = (float)fmax(seconds - burst->start_time, 0);
        const vec3s position = from_library(burst->impact.place);
        tarn_random random = tarn_random_seeded(i);
        if (age >= fire_seconds)
            continue;
        add_fireball(effects, position, age, &random);
        const float glow = 6 * glm_smoothstep(0.45f * fire_seconds, 0.1f, age);
        if (glow <= brightest)
            continue;
        brightest = glow;
        frame->lights[0] = (struct frame_light){
            xyz(position.x, position.y + 2.2f + age, position.z),
            glms_vec3_scale(xyz(1, 0.4f, 0.08f), glow), .falloff = 3.5f, .range = 200};
        frame->light_count = 1;
    }
    tarn_vec3 shells[TARN_MAX_SHELLS];
    for (size_t i = tarn_sea_shells(sea, shells); i-- > 0;)
        add(effects,
            (struct frame_particle){from_library(shells[i]), 0.17f, .kind = PARTICLE_SHOT});
    frame->world.particles = (struct frame_particles){effects->particles, effects->particle_count,
                                                      scene_new_revision(scene)};
}
