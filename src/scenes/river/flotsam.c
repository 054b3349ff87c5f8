/* What the river carries: things that are tossed in, and boats. */
#include "scenes/river/river.h"

#include <string.h>

static const float top_speed = 6; /* m/s through the water, for a boat of 7 m */

static const struct {
    tarn_shape_kind kind;
    tarn_vec3 size;
    float density;
    struct paint paint;
} kinds[FLOTSAM_KINDS] = {{TARN_SHAPE_BOX, {1, 0.7f, 1}, 0.3f, {0xC08A4E, 0.75f}},
                          {TARN_SHAPE_CAPSULE, {0.42f, 0.42f, 3}, 0.55f, {0x6B5138, 0.9f}},
                          {TARN_SHAPE_SPHERE, {0.7f, 0.7f, 0.7f}, 0.2f, {0xF2621A, 0.22f}}};

/* They shrink with a small map, but on a large one they keep their true size. */
static bool prepare(struct river *river, enum flotsam_kind kind, struct failure *failure)
{
    struct flotsam_design *design = &river->designs[kind];
    if (design->shape)
        return true;
    const vec3s size =
        glms_vec3_scale(from_library(kinds[kind].size), glm_clamp(river->land.scale, 0.05f, 1));
    if (!succeeded(tarn_shape_create(&(tarn_shape_def){kinds[kind].kind, to_library(size)},
                                     &design->shape),
                   failure))
        return false;
    design->model.paint = kinds[kind].paint;
    if (kind == FLOTSAM_CRATE)
        model_box(&design->model, GLMS_VEC3_ZERO, size, 2);
    else if (kind == FLOTSAM_BALL)
        model_ellipsoid(&design->model, GLMS_VEC3_ZERO, size, 12);
    else
        model_mesh(&design->model, tarn_shape_describe(design->shape).surface);
    return model_finish(&river->scene, &design->model, failure);
}

void flotsam_free(struct flotsam_design made[FLOTSAM_KINDS])
{
    for (int i = 0; i < FLOTSAM_KINDS; i++) {
        tarn_shape_destroy(made[i].shape);
        model_free(&made[i].model);
        made[i].shape = NULL;
    }
}

static void take_out(struct river *river, size_t index)
{
    struct flotsam *one = &river->flotsam[index];
    tarn_body_remove(river->fleet.bodies, one->id);
    memmove(one, one + 1, (--river->flotsam_count - index) * sizeof *one);
}

tarn_body_state flotsam_state(const struct river *river, const struct flotsam *flotsam)
{
    tarn_body_state state = {0};
    tarn_body_get(river->fleet.bodies, flotsam->id, &state);
    return state;
}

/* Afloat, or else just clear of the ground. */
static float resting_height(const struct river *river, const tarn_shape *shape, vec2s place,
                            float afloat)
{
    const tarn_sample here = river_sample(river, place);
    return fmaxf(here.height + afloat,
                 here.height - here.depth - 1.2f * tarn_shape_describe(shape).low.y);
}

bool flotsam_toss(struct river *river, enum flotsam_kind kind, vec2s place, float height,
                  struct failure *failure)
{
    if (!prepare(river, kind, failure))
        return false;
    const float turn = tarn_random_between(&river->scene.random, 0, GLM_PIf);
    tarn_body_def def = tarn_body_default_def();
    def.shape = river->designs[kind].shape;
    def.density = kinds[kind].density;
    def.position =
        (tarn_vec3){place.x, resting_height(river, def.shape, place, 0) + height, place.y};
    def.orientation = (tarn_quat){0, sinf(turn), 0, cosf(turn)};
    if (height == 0)
        def.velocity = river_sample(river, place).velocity;
    struct flotsam made = {kind, .tossed_at = place};
    if (!succeeded(tarn_flow_add_body(river->flow, &def, &made.id), failure))
        return false;
    made.before = flotsam_state(river, &made);
    if (river->flotsam_count == MAX_FLOTSAM)
        take_out(river, 0);
    river->flotsam[river->flotsam_count++] = made;
    river->tossed++;
    return true;
}

/* What is left out for want of memory or room is only scenery. */
void flotsam_stock(struct river *river)
{
    const struct landscape *landscape = river->land.landscape;
    for (size_t i = river->flotsam_count; i-- > 0;)
        if (!river->flotsam[i].added)
            take_out(river, i);
    struct failure ignored;
    for (size_t i = 0;
         landscape && i < landscape->flotsam_count && river->flotsam_count < MAX_FLOTSAM &&
         setting_word(river->scene.settings, RIVER_FLOTSAM) == 1;
         i++)
        flotsam_toss(river, i % 3 == 1 ? FLOTSAM_LOG : FLOTSAM_CRATE,
                     glms_vec2_scale(landscape->flotsam[i], river->land.scale), 0, &ignored);
}

void flotsam_take_back(struct scene *scene)
{
    struct river *river = river_of(scene);
    size_t end = river->flotsam_count;
    while (end > 0 && !river->flotsam[end - 1].added)
        end--;
    if (end > 0)
        take_out(river, end - 1);
}

static bool set_afloat(struct river *river, struct boat *boat, struct failure *failure)
{
    tarn_vec3 *position = &boat->before.position;
    position->y = resting_height(river, river->fleet.vessels[boat->kind].shape,
                                 xy(position->x, position->z), position->y);
    const tarn_body_def def = boat_body(&river->fleet, boat);
    return succeeded(tarn_flow_add_body(river->flow, &def, &boat->id), failure);
}

bool river_launch(struct river *river, enum vessel_kind kind, vec2s place, float heading,
                  struct failure *failure)
{
    struct fleet *fleet = &river->fleet;
    if (!fleet_admit(&river->scene, kind, failure))
        return false;
    struct boat boat = fleet_new_boat(fleet, kind, place, 0, heading, 0);
    if (!set_afloat(river, &boat, failure))
        return false;
    fleet->helm = fleet->boat_count;
    fleet->boats[fleet->boat_count++] = boat;
    fleet_follow(fleet, true);
    return true;
}

void river_moor_own_hull(struct river *river)
{
    const struct landscape *landscape = river->land.landscape;
    struct failure failure;
    if (river->fleet.vessels[VESSEL_OWN].shape &&
        !river_launch(river, VESSEL_OWN,
                      landscape ? glms_vec2_scale(landscape->mooring, river->land.scale)
                                : GLMS_VEC2_ZERO,
                      90, &failure))
        fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
}

void river_swap_own_hull(struct river *river, struct vessel own)
{
    struct fleet *fleet = &river->fleet;
    struct vessel old = fleet->vessels[VESSEL_OWN];
    fleet->vessels[VESSEL_OWN] = own;
    for (size_t i = fleet->boat_count; i-- > 0;) {
        struct boat *boat = &fleet->boats[i];
        if (boat->kind != VESSEL_OWN)
            continue;
        const tarn_body_state state = boat_state(fleet, boat);
        const tarn_body_id former = boat->id;
        boat->before = fleet_new_boat(fleet, VESSEL_OWN, xy(state.position.x, state.position.z), 0,
                                      glm_deg(heading_of(state)), 0)
                           .before;
        struct failure failure;
        if (own.shape && set_afloat(river, boat, &failure)) {
            tarn_body_remove(fleet->bodies, former);
            continue;
        }
        if (own.shape)
            fprintf(stderr, "tarn: your boat was not launched: %s\n", failure.message);
        boat->id = former;
        fleet_remove(fleet, i);
    }
    if (!old.shape)
        river_moor_own_hull(river);
    vessel_free(&old);
}

/* On our own rivers, what reaches the mouth comes in again at the head. */
static tarn_body_state go_round(struct river *river, tarn_body_id id, const tarn_shape *shape)
{
    tarn_body_state state = {0};
    tarn_body_get(river->fleet.bodies, id, &state);
    const float end = land_half(&river->land).x - 1.3f * tarn_shape_describe(shape).radius;
    if (state.position.x < end || !river->land.landscape ||
        edge_kind(river, TARN_SIDE_EAST) != TARN_FLOW_OPEN ||
        edge_kind(river, TARN_SIDE_WEST) != TARN_FLOW_INFLOW)
        return state;
    const vec2s head = {
        {-end, tarn_random_between(&river->scene.random, -2, 2) * river->land.scale}};
    state.position = (tarn_vec3){head.x, resting_height(river, shape, head, 0), head.y};
    tarn_body_set_pose(river->fleet.bodies, id, state.position, state.orientation);
    return state;
}

void flotsam_tend(struct river *river)
{
    struct fleet *fleet = &river->fleet;
    for (struct flotsam *one = river->flotsam; one < river->flotsam + river->flotsam_count; one++)
        one->before = go_round(river, one->id, river->designs[one->kind].shape);
    for (struct boat *boat = fleet->boats; boat < fleet->boats + fleet->boat_count; boat++) {
        boat->before = go_round(river, boat->id, fleet->vessels[boat->kind].shape);
        const bool steered = river->scene.steps < boat->steered_until;
        const tarn_helm helm = {
            boat->throttle * top_speed * sqrtf(length_of(fleet, boat->kind) / 7), boat->rudder};
        tarn_flow_steer(river->flow, boat->id, steered ? &helm : &(tarn_helm){0});
        fleet_right(fleet, boat);
    }
}

/* Spray keeps real time, so it is left out when the water does not, or is seen from afar. */
void river_throw_spray(struct river *river)
{
    const tarn_water *water = tarn_flow_water(river->flow);
    struct splashes *splashes = &river->splashes;
    const vec2s half = land_half(&river->land);
    if (setting(river->scene.settings, RIVER_TIME_SCALE) > 3 || river->land.cell_size > 4 ||
        river_exaggeration(river) != 1) {
        tarn_spray_clear(splashes->spray);
        return;
    }
    for (struct flotsam *one = river->flotsam; one < river->flotsam + river->flotsam_count; one++)
        splashes_follow(splashes, water, river->designs[one->kind].shape, kinds[one->kind].density,
                        flotsam_state(river, one), &one->wetness);
    fleet_splash(&river->fleet, splashes, water);
    tarn_spray_churn(splashes->spray, water, (tarn_place){0, 0}, (tarn_place){half.x, half.y},
                     0.27f * river->land.scale);
    tarn_spray_step(splashes->spray, water, 1);
}
