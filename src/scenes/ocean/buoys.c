/* Buoys, which give the sea its scale. */
#include "scenes/ocean/ocean.h"

static const float density = 0.5f, ballast_depth = 0.95f;
static const float left_behind = 520;                  /* metres from the followed boat */
static const float mooring_pull = 0.12f, max_pull = 2; /* m/s^2 for each metre, and in all */

/* A float with a lattice tower, a radar reflector and a lamp. */
static void dress(struct model *model, uint32_t colour)
{
    static const vec2s weed[] = {{{0, -0.7f}}, {{0.6f, -0.62f}}, {{0.98f, -0.3f}}, {{1, 0.12f}}};
    static const vec2s body[] = {
        {{1, 0.12f}}, {{1, 0.3f}}, {{0.96f, 0.42f}}, {{0.5f, 0.58f}}, {{0, 0.6f}}};
    static const vec2s mark[] = {{{0, 0}},       {{0.42f, 0.01f}}, {{0.41f, 0.03f}},
                                 {{0.3f, 0.7f}}, {{0.29f, 0.71f}}, {{0, 0.72f}}};
    static const vec2s lamp[] = {
        {{0.05f, 0}}, {{0.05f, 0.2f}}, {{0.12f, 0.22f}}, {{0.12f, 0.44f}}, {{0, 0.5f}}};
    model->paint = (struct paint){0x16201C, 0.3f};
    model_lathe(model, GLMS_VEC3_ZERO, weed, COUNT_OF(weed), 20);
    model->paint = (struct paint){colour, 0.45f};
    model_lathe(model, GLMS_VEC3_ZERO, body, COUNT_OF(body), 20);
    model_lathe(model, xyz(0, 1.95f, 0), mark, COUNT_OF(mark), 14);
    for (int leg = 0; leg < 4; leg++) {
        const size_t first = model->vertex_count;
        model_box(model, xyz(0, 0.78f, 0), xyz(0.07f, 1.6f, 0.07f), 1);
        model_move(model, first, glms_rotate_z(glms_translate_make(xyz(0.62f, 0.45f, 0)), 0.2f));
        model_box(model, xyz(0.225f, 1.25f, 0), xyz(0.45f, 0.05f, 0.05f), 1);
        model_move(model, first, glms_rotate_make(GLM_PI_2f * (float)leg, GLMS_YUP));
    }
    model->paint = (struct paint){0xF4E9B8, 0.25f};
    model_lathe(model, xyz(0, 2.66f, 0), lamp, COUNT_OF(lamp), 10);
}

bool buoys_prepare(struct ocean *ocean, struct failure *failure)
{
    struct buoys *buoys = &ocean->buoys;
    dress(&buoys->models[0], 0xD2301C);
    dress(&buoys->models[1], 0x1C8A4A);
    return succeeded(
               tarn_shape_create(&(tarn_shape_def){TARN_SHAPE_SPHERE, {2, 1.4f, 2}}, &buoys->shape),
               failure) &&
           model_finish(&ocean->scene, &buoys->models[0], failure) &&
           model_finish(&ocean->scene, &buoys->models[1], failure);
}

tarn_body_state buoy_state(const struct ocean *ocean, const struct buoy *buoy)
{
    tarn_body_state state = buoy->before;
    tarn_body_get(ocean->fleet.bodies, buoy->id, &state);
    return state;
}

/* Beside the followed boat's course, clear of its company, or else round the origin. */
static bool lay(struct ocean *ocean, struct buoy *buoy, float further)
{
    static const vec2s offsets[MAX_BUOYS] = {{{13, 46}}, {{-34, 128}}, {{41, 230}}, {{-30, 330}}};
    static const vec2s alone[MAX_BUOYS] = {{{-7, 3}}, {{23, 52}}, {{-61, 88}}, {{37, -19}}};
    const struct fleet *fleet = &ocean->fleet;
    const ptrdiff_t number = buoy - ocean->buoys.items;
    vec2s at = alone[number];
    if (fleet->boat_count > 0) {
        const vec2s ahead = way_of(glm_rad(fleet->follow.heading));
        const float room = fmaxf(length_of(fleet, fleet->boats[fleet->helm].kind) / 8, 1),
                    aside = room * offsets[number].x,
                    on = further > 0 ? further : room * offsets[number].y;
        at = (vec2s){{fleet->follow.place.x + aside * ahead.y + on * ahead.x,
                      fleet->follow.place.z + on * ahead.y - aside * ahead.x}};
    }
    tarn_body_def def = tarn_body_default_def();
    tarn_trim trim;
    tarn_shape_ballast(ocean->buoys.shape, density, &trim);
    def.shape = ocean->buoys.shape;
    def.density = density;
    def.centre_of_mass.y = -ballast_depth;
    def.position = (tarn_vec3){at.x, ocean_sample(ocean, at.x, at.y).height - trim.waterline, at.y};
    *buoy = (struct buoy){.before = {def.position, def.orientation},
                          .mooring = on_the_sea(ocean, def.position)};
    return tarn_ocean_add_body(ocean->sea, &def, &buoy->id) == TARN_OK;
}

void buoys_lay(struct ocean *ocean)
{
    struct buoys *buoys = &ocean->buoys;
    const size_t wanted =
        ocean->scene.host->loop_steps ? 0 : (size_t)setting(ocean->scene.settings, OCEAN_BUOYS);
    while (buoys->count > wanted)
        tarn_body_remove(ocean->fleet.bodies, buoys->items[--buoys->count].id);
    while (buoys->count < wanted && lay(ocean, &buoys->items[buoys->count], 0))
        buoys->count++;
}

void buoys_tend(struct ocean *ocean)
{
    const struct fleet *fleet = &ocean->fleet;
    for (struct buoy *buoy = ocean->buoys.items; buoy < ocean->buoys.items + ocean->buoys.count;
         buoy++) {
        const tarn_body_state state = buoy->before = buoy_state(ocean, buoy);
        const float far = left_behind * fmaxf(ocean->def.ripple_cell_size / 0.36f, 1);
        if (fleet->boat_count > 0 &&
            glms_vec3_distance(from_library(state.position), fleet->follow.place) > far) {
            tarn_body_remove(fleet->bodies, buoy->id);
            lay(ocean, buoy, 0.85f * far);
            continue;
        }
        const vec2s slack = glms_vec2_sub(from_anchor(ocean, buoy->mooring),
                                          (vec2s){{state.position.x, state.position.z}});
        const vec2s pull =
            glms_vec2_scale(slack, 1000 * density * state.volume *
                                       fminf(mooring_pull, max_pull / (glms_vec2_norm(slack) + 1)));
        tarn_body_apply_force(fleet->bodies, buoy->id, (tarn_vec3){pull.x, 0, pull.y},
                              state.position);
    }
}

void buoys_free(struct buoys *buoys)
{
    tarn_shape_destroy(buoys->shape);
    model_free(&buoys->models[0]);
    model_free(&buoys->models[1]);
}
