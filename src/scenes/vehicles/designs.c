#include "scenes/vehicles/designs.h"

const char *const vessel_names[VESSEL_KINDS + 1] = {VESSEL_NAMES, "own", "skiff"};

static const struct paint white = {0xF2F0EA, 0.45f}, glass = {0x14222E, 0.15f},
                          black = {0x1C1C1E, 0.82f}, red = {0xC42B1C, 0.53f};
static const struct paint ochre = {0xE8A91E, 0.53f}, alloy = {0xD0D3D8, 0.38f, 1},
                          cloth = {0xF6F3EA, 0.9f}, navy = {0x1B4F9C, 0.82f};

static const struct paint olive = {0x66704A, 0.68f}, teal = {0x14918C, 0.38f};

/* An eight-sided block, narrower at the top. */
static void add_house(struct model *model, vec3s foot, vec3s size, float taper)
{
    static const vec2s plan[8] = {{{-0.36f, -0.5f}}, {{-0.5f, -0.36f}}, {{-0.5f, 0.25f}},
                                  {{-0.26f, 0.5f}},  {{0.26f, 0.5f}},   {{0.5f, 0.25f}},
                                  {{0.5f, -0.36f}},  {{0.36f, -0.5f}}};
    vec3s bottom[8], top[8];
    for (int i = 0; i < 8; i++) {
        bottom[i] = glms_vec3_muladd(xyz(plan[i].x, 0, plan[i].y), size, foot);
        top[i] = glms_vec3_muladd(xyz(plan[i].x * taper, 1, plan[i].y * taper), size, foot);
    }
    for (int i = 0; i < 8; i++)
        model_polygon(model, (vec3s[]){bottom[i], bottom[(i + 1) % 8], top[(i + 1) % 8], top[i]},
                      4);
    model_polygon(model, top, 8);
    for (int i = 0; i < 8; i++)
        top[i] = bottom[7 - i];
    model_polygon(model, top, 8); /* the underside */
}

static void add_post(struct model *model, vec3s foot, float radius, float height)
{
    const vec2s profile[] = {
        {{radius, 0}}, {{radius, 0.98f * height}}, {{radius, height}}, {{0, height}}};
    model_lathe(model, foot, profile, COUNT_OF(profile), radius > 0.1f ? 12 : 5);
}

static void add_tyre(struct model *model, vec3s centre)
{
    vec2s profile[7];
    for (int i = 0; i < 7; i++)
        profile[i] = (vec2s){
            {0.21f + 0.09f * cosf((float)i * GLM_PIf / 3), 0.09f * sinf((float)i * GLM_PIf / 3)}};
    const size_t first = model->vertex_count;
    model_lathe(model, GLMS_VEC3_ZERO, profile, 7, 9);
    model_move(model, first, glms_rotate_z(glms_translate_make(centre), GLM_PI_2f));
}

static void dress_tugboat(struct model *model)
{
    model->paint = white;
    add_house(model, xyz(0, 0.6f, 0.35f), xyz(1.95f, 1.1f, 3.5f), 0.97f);
    add_house(model, xyz(0, 1.7f, 1.05f), xyz(1.6f, 0.45f, 1.7f), 1);
    model->paint = glass;
    add_house(model, xyz(0, 2.15f, 1.05f), xyz(1.52f, 0.5f, 1.62f), 1.05f);
    for (int i = 0; i < 6; i++)
        model_ellipsoid(model, xyz(i % 2 ? 0.955f : -0.955f, 1.3f, 0.7f * (float)(i >> 1) - 0.55f),
                        xyz(0.06f, 0.28f, 0.28f), 4);
    model->paint = red;
    add_house(model, xyz(0, 2.65f, 1.05f), xyz(1.9f, 0.14f, 2), 0.92f);
    model->paint = ochre;
    add_post(model, xyz(0, 1.7f, -0.6f), 0.38f, 1.15f);
    add_post(model, xyz(0, 2.79f, 0.8f), 0.04f, 1.5f);
    model_box(model, xyz(0, 3.8f, 0.8f), xyz(0.9f, 0.05f, 0.05f), 1);
    model->paint = black;
    add_post(model, xyz(0, 2.85f, -0.6f), 0.39f, 0.35f);
    add_post(model, xyz(0, 1, 2.9f), 0.11f, 0.5f);
    model_box(model, xyz(0, 0.98f, -2.3f), xyz(0.95f, 0.12f, 0.12f), 1);
    for (int side = -1; side <= 1; side += 2) {
        add_post(model, xyz(0.3f * (float)side, 0.55f, -2.3f), 0.11f, 0.6f);
        for (int i = 0; i < 3; i++)
            add_tyre(model,
                     xyz(1.6f * (float)side, 0.42f + 0.06f * (float)i, 1.3f * (float)i - 1.9f));
    }
}

/* A triangle with a belly to starboard, in bands, seen from both sides. */
static void add_sail(struct model *model, vec3s tack, vec3s clew, vec3s head)
{
    enum { BANDS = 6, PANELS = 4 };
    for (int i = 0; i < BANDS * PANELS; i++) {
        vec3s corners[4], back[4];
        const int band = i / PANELS;
        for (int k = 0; k < 4; k++) {
            const float up = (float)(band + (k >> 1)) / BANDS * 0.97f,
                        aft = (float)(i % PANELS + (k == 1 || k == 2)) / PANELS;
            corners[k] =
                glms_vec3_lerp(glms_vec3_lerp(tack, clew, aft * (1 + 0.35f * up)), head, up);
            corners[k].x -= 1.5f * aft * (1 - aft) * (1 - up * up);
            back[3 - k] = corners[k];
        }
        model->paint = band == 1 ? navy : cloth;
        model_polygon(model, corners, 4);
        model_polygon(model, back, 4);
    }
}

static void dress_catamaran(struct model *model)
{
    model->paint = white;
    model_box(model, xyz(0, 0.66f, -0.9f), xyz(3.2f, 0.2f, 3.9f), 1);
    add_house(model, xyz(0, 0.76f, -0.2f), xyz(2.9f, 0.2f, 2.8f), 0.96f);
    add_house(model, xyz(0, 1.3f, -0.3f), xyz(2.5f, 0.12f, 2.4f), 0.85f);
    model->paint = glass;
    add_house(model, xyz(0, 0.96f, -0.2f), xyz(2.75f, 0.34f, 2.65f), 0.84f);
    model->paint = (struct paint){0x55606B, 0.9f};
    model_box(model, xyz(0, 0.68f, 2), xyz(2.7f, 0.02f, 1.9f), 1);
    model->paint = alloy;
    model_box(model, xyz(0, 0.74f, 3), xyz(3.1f, 0.1f, 0.1f), 1);
    add_post(model, xyz(0, 1.3f, 0.5f), 0.06f, 7.6f);
    add_sail(model, xyz(0, 1.85f, 0.43f), xyz(-0.7f, 1.85f, -2.8f), xyz(0, 8.9f, 0.43f));
    add_sail(model, xyz(0, 0.9f, 3), xyz(-0.8f, 1.5f, 0.6f), xyz(0, 7.6f, 0.58f));
}

/* Seen only from on board. */
static void add_dashboard(struct model *model, vec3s centre)
{
    model->paint = black;
    model_ellipsoid(model, centre, xyz(0.85f, 0.26f, 0.2f), 6);
    model->paint = cloth;
    for (int dial = -1; dial <= 1; dial++)
        model_ellipsoid(model, glms_vec3_add(centre, xyz(0.17f * (float)dial, 0.04f, -0.09f)),
                        xyz(0.09f, 0.09f, 0.02f), 4);
}

static void dress_helicopter(struct model *model)
{
    model->paint = red;
    model_ellipsoid(model, xyz(0, 1.55f, 0), xyz(1.6f, 1.6f, 3.5f), 8);
    model_ellipsoid(model, xyz(0, 1.85f, -2.7f), xyz(0.42f, 0.5f, 4.6f), 5);
    model->paint = glass;
    model_ellipsoid(model, xyz(0, 1.68f, 0.85f), xyz(1.42f, 1.2f, 1.9f), 8);
    add_dashboard(model, xyz(0, 1.36f, 1.3f));
    model->paint = white;
    model_ellipsoid(model, xyz(0, 2.35f, -0.3f), xyz(0.8f, 0.6f, 1.9f), 5);
    model_box(model, xyz(0, 2.25f, -4.75f), xyz(0.06f, 1.1f, 0.45f), 1);
    model_box(model, xyz(0, 1.87f, -3.9f), xyz(1.5f, 0.05f, 0.35f), 1);
    model->paint = alloy;
    add_post(model, xyz(0, 2.5f, 0), 0.07f, 0.45f);
    for (int end = -1; end <= 1; end += 2) {
        model_box(model, xyz(0, 0.88f, 0.8f * (float)end), xyz(2.4f, 0.08f, 0.1f), 1);
        for (int side = -1; side <= 1; side += 2)
            add_post(model, xyz(1.15f * (float)side, 0.3f, 0.8f * (float)end), 0.045f, 0.6f);
    }
}

static void dress_twinfan(struct model *model)
{
    static const vec2s duct[] = {{{1.27f, -0.2f}}, {{1.42f, -0.2f}}, {{1.52f, 0.05f}},
                                 {{1.43f, 0.24f}}, {{1.29f, 0.2f}},  {{1.27f, -0.2f}}};
    model->paint = glass;
    model_ellipsoid(model, xyz(0, 0.7f, 0.7f), xyz(1.15f, 1.1f, 2.3f), 7);
    add_dashboard(model, xyz(0, 0.62f, 1.3f));
    model->paint = teal;
    model_ellipsoid(model, xyz(0, 0.62f, -0.8f), xyz(1.2f, 0.8f, 3), 6);
    for (int side = -1; side <= 1; side += 2) {
        model->paint = teal;
        model_lathe(model, xyz(2.45f * (float)side, 0.75f, 0), duct, COUNT_OF(duct), 18);
        model_box(model, xyz(0.6f * (float)side, 0.95f, -2.1f), xyz(0.06f, 0.9f, 0.6f), 1);
        model->paint = alloy;
        model_box(model, xyz(1.6f * (float)side, 0.6f, 0), xyz(1.8f, 0.08f, 0.2f), 1);
    }
}

static void dress_turret(struct model *model)
{
    model->paint = (struct paint){0x9C9A92, 0.9f};
    add_post(model, xyz(0, -1.5f, 0), 1.5f, 2);
    model->paint = olive;
    add_house(model, xyz(0, 0.5f, -0.1f), xyz(2, 1.15f, 2.3f), 0.72f);
    model->paint = black;
    add_post(model, xyz(0.3f, 1.65f, -0.3f), 0.28f, 0.1f);
}

void design_part(struct model *model, const struct part *part)
{
    model->paint = black;
    if (part->kind == PART_BARREL) {
        add_post(model, GLMS_VEC3_ZERO, 0.12f, part->reach);
        model->paint = olive;
        add_post(model, GLMS_VEC3_ZERO, 0.24f, 0.5f * part->reach);
        model_move(model, 0, glms_rotate_x(GLMS_MAT4_IDENTITY, GLM_PI_2f));
        return;
    }
    model_ellipsoid(model, GLMS_VEC3_ZERO, xyz(0.3f, 0.2f, 0.3f), 3);
    for (int blade = 0; blade < part->blades; blade++) {
        const size_t first = model->vertex_count;
        model_box(model, xyz(part->reach / 2, 0, 0),
                  xyz(part->reach, 0.03f, 0.12f + 0.035f * part->reach), 1);
        model_move(
            model, first,
            glms_rotate_y(GLMS_MAT4_IDENTITY, 2 * GLM_PIf * (float)blade / (float)part->blades));
    }
}

static void dress_skiff(struct model *model)
{
    model->paint = white;
    for (int i = 0; i < 2; i++)
        model_box(model, xyz(0, 0.33f, 0.95f * (float)i - 0.75f), xyz(1.16f, 0.06f, 0.26f), 1);
    model->paint = black;
    add_house(model, xyz(0, 0.36f, -1.6f), xyz(0.26f, 0.3f, 0.4f), 0.8f);
    add_post(model, xyz(0, -0.05f, -1.64f), 0.04f, 0.45f);
    model->paint = ochre;
    model_ellipsoid(model, xyz(0, 0.64f, -0.75f), xyz(0.44f, 0.62f, 0.32f), 6);
    model->paint = white;
    model_ellipsoid(model, xyz(0, 1.05f, -0.73f), xyz(0.23f, 0.25f, 0.25f), 6);
}

const struct design designs[VESSEL_KINDS] = {
    [VESSEL_CATAMARAN] = {ROLE_BOAT,
                          {{-3.7f, 0.33f, -0.15f, 0.55f},
                           {-2.4f, 0.44f, -0.36f, 0.7f},
                           {-0.5f, 0.47f, -0.42f, 0.76f},
                           {1.4f, 0.42f, -0.42f, 0.78f},
                           {2.8f, 0.26f, -0.38f, 0.8f},
                           {3.8f, 0.03f, -0.28f, 0.82f}},
                          2,
                          3.2f,
                          {0xF2F0EA, 0.3f},
                          dress_catamaran,
                          .seat = {{1.55f, 1.95f, 0.9f}},
                          .chase = 24},
    [VESSEL_TUGBOAT] = {ROLE_BOAT,
                        {{-3.6f, 0.75f, -0.2f, 0.66f},
                         {-3.15f, 1.25f, -0.42f, 0.63f},
                         {-2, 1.52f, -0.68f, 0.6f},
                         {-0.4f, 1.56f, -0.8f, 0.66f},
                         {1.2f, 1.48f, -0.84f, 0.82f},
                         {2.4f, 1.13f, -0.84f, 1},
                         {3.2f, 0.62f, -0.72f, 1.15f},
                         {3.7f, 0.06f, -0.35f, 1.27f}},
                        1,
                        0,
                        {0x1E3A66, 0.45f},
                        dress_tugboat,
                        .seat = {{0, 2.05f, 1.95f}},
                        .chase = 22},
    [VESSEL_HELICOPTER] = {ROLE_AIRCRAFT,
                           {{-2.1f, 0.08f, -0.05f, 0.3f},
                            {-1.4f, 0.36f, -0.24f, 0.36f},
                            {1.4f, 0.36f, -0.24f, 0.36f},
                            {2.1f, 0.08f, -0.05f, 0.3f}},
                           2,
                           2.3f,
                           {0xE8A91E, 0.3f},
                           dress_helicopter,
                           {{PART_LIFT_ROTOR, {{0, 2.95f, 0}}, 4, 4},
                            {PART_TAIL_ROTOR, {{0.16f, 2.3f, -4.8f}}, 0.7f, 2}},
                           14,
                           {{0, 1.9f, 0.45f}},
                           19},
    [VESSEL_TWINFAN] = {ROLE_AIRCRAFT,
                        {{-2.4f, 0.6f, -0.1f, 0.45f},
                         {-1.2f, 1.05f, -0.2f, 0.5f},
                         {1, 1.05f, -0.2f, 0.5f},
                         {2.1f, 0.65f, -0.15f, 0.42f},
                         {2.7f, 0.1f, -0.03f, 0.3f}},
                        1,
                        0,
                        {0xF2F0EA, 0.3f},
                        dress_twinfan,
                        {{PART_LIFT_ROTOR, {{-2.45f, 0.78f, 0}}, 1.22f, 5},
                         {PART_LIFT_ROTOR, {{2.45f, 0.78f, 0}}, 1.22f, 5}},
                        17,
                        {{0, 1.17f, 0.45f}},
                        15},
    [VESSEL_TURRET] = {ROLE_TURRET, .dress = dress_turret,
                       .parts = {{PART_BARREL, {{0, 1.1f, 0}}, 3.1f}},
                       .seat = {{0.3f, 2.4f, -1.2f}}, .chase = 13},
    [VESSEL_SKIFF] = {ROLE_BOAT,
                      {{-1.5f, 0.5f, -0.08f, 0.28f},
                       {-0.7f, 0.63f, -0.13f, 0.27f},
                       {0.2f, 0.63f, -0.14f, 0.28f},
                       {0.9f, 0.46f, -0.13f, 0.32f},
                       {1.35f, 0.24f, -0.08f, 0.37f},
                       {1.6f, 0.03f, -0.02f, 0.41f}},
                      1,
                      0,
                      {0xC42B1C, 0.45f},
                      dress_skiff,
                      .seat = {{0, 1.25f, -0.4f}},
                      .chase = 11},
    [VESSEL_OWN] = {ROLE_BOAT, .paint = {0xE8A91E, 0.53f}},
};
