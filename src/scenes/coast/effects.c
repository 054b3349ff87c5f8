#include "scenes/coast/effects.h"

enum { PUFFS = 12, DROPLETS = 44 };
enum { SHELL = 0x000000, FIRE = 0xFF0000, SPRAY = 0x00FF00 }; /* the blue byte is a seed */

static const float fire_seconds = 2.6f, spray_seconds = 2.2f;

void effects_collect(struct effects *effects, const tarn_sea *sea, double seconds)
{
    tarn_impact impacts[TARN_MAX_SHELLS];
    for (size_t i = tarn_sea_impacts(sea, impacts); i-- > 0;)
        effects->bursts[effects->count++ % MOST_BURSTS] = (struct burst){impacts[i], seconds};
}

static void add_sprite(struct model *model, vec3s eye, vec3s centre, float radius, float age,
                       uint32_t kind)
{
    const vec3s to_eye = glms_normalize(glms_vec3_sub(eye, centre));
    const vec3s right = glms_normalize(xyz(to_eye.z + 1e-4f, 0, -to_eye.x)),
                up = glms_cross(to_eye, right);
    const uint32_t first = (uint32_t)model->vertex_count;
    model->paint.colour = kind;
    centre =
        glms_vec3_muladds(to_eye, 0.6f * radius, centre); /* so that the ground doesn't slice it */
    for (int corner = 0; corner < 4; corner++) {
        const float across = corner & 1 ? 1.0f : -1.0f, above = corner & 2 ? 1.0f : -1.0f;
        model_vertex(model,
                     glms_vec3_muladds(right, across * radius,
                                       glms_vec3_muladds(up, above * radius, centre)),
                     xyz(across, above, age));
    }
    model_triangle(model, first, first + 1, first + 2);
    model_triangle(model, first + 2, first + 1, first + 3);
}

static vec3s scattered(tarn_random *random)
{
    return glms_vec3_rotate(xyz(tarn_random_between(random, 0.2f, 1), 0, 0),
                            2 * GLM_PIf * (float)(random->state % 97) / 97, GLMS_YUP);
}

/* It bursts out, slows, and rises as it cools to smoke. */
static void add_fireball(struct model *model, vec3s eye, vec3s place, float seconds,
                         tarn_random *random)
{
    const float grown = 1 - expf(-7 * seconds);
    for (int i = 0; i < PUFFS; i++) {
        vec3s offset = glms_vec3_scale(scattered(random), 1.7f * grown + 0.4f * seconds);
        const float lift = tarn_random_between(random, 0.2f, 1),
                    age = seconds / fire_seconds * (1.35f - 0.35f * (float)i / PUFFS);
        offset.y = lift * (2.4f * grown + 2 * seconds);
        const uint32_t seed = tarn_random_bits(random) & 255;
        if (age < 1)
            add_sprite(model, eye, glms_vec3_add(place, offset),
                       0.4f + 1.7f * grown + 0.6f * seconds, age, FIRE | seed);
    }
}

/* A column in the middle and a crown round it, each drop on its own parabola. */
static void add_spray(struct model *model, vec3s eye, vec3s place, float seconds,
                      tarn_random *random)
{
    for (int i = 0; i < DROPLETS; i++) {
        const float rising = 2.5f + 8.5f * (float)i / DROPLETS;
        vec3s offset = glms_vec3_scale(scattered(random), 0.3f + seconds * 11 / rising);
        offset.y = (rising - TARN_GRAVITY / 2 * seconds) * seconds;
        const uint32_t seed = tarn_random_bits(random) & 255;
        if (offset.y > 0)
            add_sprite(model, eye, glms_vec3_add(place, offset), 0.55f + 0.55f * seconds,
                       fminf(0.1f + seconds * TARN_GRAVITY / (2.2f * rising), 1), SPRAY | seed);
    }
}

bool effects_describe(struct scene *scene, struct effects *effects, const tarn_sea *sea,
                      double seconds, struct frame *frame, struct failure *failure)
{
    struct model *model = &effects->sprites;
    struct frame_coast *coast = &frame->world.coast;
    const vec3s eye = frame->camera.eye;
    model->vertex_count = model->index_count = 0;
    for (size_t i = effects->count > MOST_BURSTS ? effects->count - MOST_BURSTS : 0;
         i < effects->count; i++) {
        const struct burst *burst = &effects->bursts[i % MOST_BURSTS];
        const float age = (float)fmax(seconds - burst->born, 0);
        const vec3s place = from_library(burst->impact.place);
        tarn_random random = tarn_random_seeded(i);
        if (burst->impact.kind == TARN_IMPACT_WATER && age < spray_seconds)
            add_spray(model, eye, place, age, &random);
        if (burst->impact.kind == TARN_IMPACT_WATER || age >= fire_seconds)
            continue;
        add_fireball(model, eye, place, age, &random);
        const float glow = 70 * glm_smoothstep(0.45f * fire_seconds, 0.1f, age);
        if (glow > coast->flash.w)
            coast->flash = glms_vec4(xyz(place.x, place.y + 2.2f + age, place.z), glow);
    }
    tarn_vec3 shells[TARN_MAX_SHELLS];
    for (size_t i = tarn_sea_shells(sea, shells); i-- > 0;)
        add_sprite(model, eye, from_library(shells[i]), 0.17f, 0, SHELL);
    const bool built = model_finish(scene, model, failure);
    coast->effects = model_describe(model);
    return built;
}
