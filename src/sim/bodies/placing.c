/* Finds a free position for a new body between walls. */
#include "contacts.h"

enum { MAX_SHIFTS = 48, YAW_TRIALS = 12 };

/* The deepest penetration of any probe into any face. */
static float max_penetration(const tarn_body_def *def, const tarn_ground *ground, int faces,
                             tarn_vec3 *outward)
{
    const tarn_shape *shape = def->shape;
    const matrix rotation = matrix_of(quat_unit(def->orientation));
    float deepest = 0;
    for (int i = 0; i < shape->probe_count; i++) {
        const tarn_vec3 probe = vec_add(def->position, matrix_apply(&rotation, shape->probes[i]));
        for (int face = 0; face < faces; face++) {
            tarn_vec3 normal;
            const float depth = shape->rounding - ground->distance(ground, face, probe, &normal);
            if (depth > deepest) {
                deepest = depth;
                *outward = normal;
            }
        }
    }
    return deepest;
}

static bool depenetrate(tarn_body_def *def, const tarn_ground *ground, int faces)
{
    const float slop = tarn_slop(&(tarn_body){.shape = def->shape});
    for (int i = 0; i < MAX_SHIFTS; i++) {
        tarn_vec3 outward = vec(0, 1, 0);
        const float depth = max_penetration(def, ground, faces, &outward);
        if (depth <= slop)
            return true;
        def->position = vec_add_scaled(def->position, outward, depth);
    }
    return false;
}

bool tarn_body_find_free_space(tarn_body_def *def, const tarn_ground *ground, int faces)
{
    const tarn_quat q = def->orientation;
    for (int i = 0; i < YAW_TRIALS && !def->kinematic; i++) {
        /* No rotation first, then ever larger ones to alternate sides. */
        const int yaw_steps = i % 2 ? (i + 1) / 2 : -i / 2;
        const float half_angle = TARN_PI * (float)yaw_steps / YAW_TRIALS / 2,
                    s = tarn_sinf(half_angle), c = tarn_cosf(half_angle);
        tarn_body_def trial = *def;
        trial.orientation =
            (tarn_quat){c * q.x + s * q.z, c * q.y + s * q.w, c * q.z - s * q.x, c * q.w - s * q.y};
        if (depenetrate(&trial, ground, faces)) {
            *def = trial;
            return true;
        }
    }
    return def->kinematic;
}
