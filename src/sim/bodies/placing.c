/* Finding room for a new body between walls. */
#include "contacts.h"

enum { MAX_SHIFTS = 48, TURNS = 12 };

/* The deepest that any probe is in any face. */
static float overlap(const tarn_body_def *def, const tarn_ground *ground, int faces,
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

static bool shift_clear(tarn_body_def *def, const tarn_ground *ground, int faces)
{
    const float allowed = tarn_slop(&(tarn_body){.shape = def->shape});
    for (int i = 0; i < MAX_SHIFTS; i++) {
        tarn_vec3 outward = vec(0, 1, 0);
        const float depth = overlap(def, ground, faces, &outward);
        if (depth <= allowed)
            return true;
        def->position = vec_along(def->position, outward, depth);
    }
    return false;
}

bool tarn_body_find_free_space(tarn_body_def *def, const tarn_ground *ground, int faces)
{
    const tarn_quat q = def->orientation;
    for (int i = 0; i < TURNS && !def->kinematic; i++) {
        /* 0, then further and further to each side. */
        const int notches = i % 2 ? (i + 1) / 2 : -i / 2;
        const float half = TARN_PI * (float)notches / TURNS / 2, s = tarn_sinf(half),
                    c = tarn_cosf(half);
        tarn_body_def tried = *def;
        tried.orientation =
            (tarn_quat){c * q.x + s * q.z, c * q.y + s * q.w, c * q.z - s * q.x, c * q.w - s * q.y};
        if (shift_clear(&tried, ground, faces)) {
            *def = tried;
            return true;
        }
    }
    return def->kinematic;
}
