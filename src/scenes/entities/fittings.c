#include "scenes/entities/fittings.h"

#include <assert.h>

/* A superellipse that is blunter astern, from +z round by +x. */
static vec3s superellipse_point(float angle, vec3s size, float width, float height)
{
    const float x = sinf(angle), z = cosf(angle), power = z > 0 ? 3.2f : 6,
                scale =
                    0.5f * width / powf(powf(fabsf(x), power) + powf(fabsf(z), power), 1 / power);
    return glms_vec3_mul(xyz(x * scale, height, z * scale), size);
}

void fit_house(struct model *model, vec3s foot, vec3s size, float taper)
{
    enum { SIDES = 24, RINGS = 7 };
    const float edge = fminf(0.05f / size.y, 0.3f), inset = 0.1f / size.x;
    const vec2s profile[RINGS] = {{{0, 0}},
                                  {{0.999f, 0}},
                                  {{1, 0.5f * edge}},
                                  {{taper, 1 - 1.5f * edge}},
                                  {{taper, 1 - edge}},
                                  {{taper - inset, 1}},
                                  {{0.01f, 1 + edge}}};
    for (int ring = 0; ring < RINGS; ring++)
        for (int side = 0; side <= SIDES; side++)
            model_vertex(
                model,
                glms_vec3_add(foot, superellipse_point(GLM_PIf * (1 + 2 * (float)side / SIDES),
                                                       size, profile[ring].x, profile[ring].y)),
                GLMS_YUP);
    model_stitch_smoothly(model, RINGS, SIDES + 1);
}

void fit_mullions(struct model *model, vec3s foot, vec3s size, float taper, int count)
{
    for (int i = 0; i < count; i++) {
        const float angle = 2 * GLM_PIf * ((float)i + 0.5f) / (float)count;
        fit_bar(model, glms_vec3_add(foot, superellipse_point(angle, size, 0.99f, 0)),
                glms_vec3_add(foot, superellipse_point(angle, size, 0.99f * taper, 1)), 0.045f);
    }
}

void fit_post(struct model *model, vec3s foot, float radius, float height)
{
    const vec2s profile[] = {{{radius, 0}},
                             {{radius, 0.96f * height}},
                             {{radius, 0.97f * height}},
                             {{0.9f * radius, height}},
                             {{0, height}}};
    model_lathe(model, foot, profile, COUNT_OF(profile),
                radius > 0.2f    ? 16
                : radius > 0.08f ? 8
                                 : 5);
}

void fit_bar(struct model *model, vec3s from, vec3s to, float radius)
{
    model_tube(model, (vec3s[]){from, to}, 2, radius, radius > 0.03f ? 5 : 3);
}

void fit_ring(struct model *model, vec3s centre, float radius, float thickness, float yaw)
{
    vec2s profile[6];
    for (int i = 0; i < 6; i++) {
        const float angle = GLM_PIf * (0.4f * (float)i - 1);
        profile[i] = (vec2s){{radius + thickness * cosf(angle), thickness * sinf(angle)}};
    }
    const size_t first = model->vertex_count;
    model_lathe(model, GLMS_VEC3_ZERO, profile, 6, 10);
    model_move(model, first,
               glms_rotate_z(glms_rotate_y(glms_translate_make(centre), yaw), GLM_PI_2f));
}

void fit_railing(struct model *model, const vec3s *feet, int count, float height)
{
    vec3s tops[12];
    assert(count <= (int)COUNT_OF(tops));
    for (int i = 0; i < count; i++) {
        tops[i] = glms_vec3_add(feet[i], xyz(0, height, 0));
        fit_bar(model, feet[i], tops[i], 0.016f);
    }
    model_tube(model, tops, count, 0.02f, 3);
}
