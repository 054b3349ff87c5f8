/* The light of the environment, and the map of the sky that backdrop and reflections read. */
#include "render/realistic/passes.h"

enum { CLOUD_MAP_SIDE = 1024 };

/* Tuned by eye. The first two are of the setting, and the rest are densities. */
static const float overcast_start = 0.55f, overcast_full = 0.97f, clear_threshold = 0.62f,
                   broken_threshold = -0.12f;
static const double cloud_shadow_period = 2600; /* metres; sky.glsl has the same */

static void prepare_clouds(struct render_context context)
{
    const struct frame_environment *environment = &context.world->environment;
    const struct frame_ocean *ocean = &context.world->water.ocean;
    struct frame_block *block = &context.state->block;
    block->cloud_lit = context.state->atmosphere.cloud_lit;
    block->cloud_shaded = context.state->atmosphere.cloud_shaded;
    block->overcast = glm_smoothstep(overcast_start, overcast_full, environment->clouds);
    block->cloud_threshold = environment->clouds == 0
                                 ? 9
                                 : glm_lerp(clear_threshold, broken_threshold,
                                            fminf(environment->clouds / overcast_start, 1)) -
                                       1.2f * block->overcast;
    block->cloud_drift = environment->cloud_drift;
    block->cloud_origin = (vec2s){{(float)remainder(ocean->origin_x / cloud_shadow_period, 1),
                                   (float)remainder(ocean->origin_z / cloud_shadow_period, 1)}};
}

static bool has_same_sky(const struct frame_environment *a, const struct frame_environment *b)
{
    return glms_vec3_eqv(a->sun, b->sun) && a->clouds == b->clouds && a->haze == b->haze &&
           a->gloom == b->gloom && a->hills == b->hills;
}

void sky_prepare(struct render_context context)
{
    struct realistic *state = context.state;
    const struct frame_environment *environment = &context.world->environment;
    const struct atmosphere *air = &state->atmosphere;
    if (!state->atmosphere_revision || !has_same_sky(environment, &state->atmosphere_inputs)) {
        atmosphere_compute(&state->atmosphere, environment);
        state->atmosphere_inputs = *environment;
        state->atmosphere_revision++;
    }
    struct frame_block *block = &state->block;
    const float bearing = atan2f(environment->sun.x, environment->sun.z);
    block->sun = air->key;
    block->sun_bearing = (vec2s){{sinf(bearing), cosf(bearing)}};
    block->sunlight = air->key_light;
    block->ambient_up = air->ambient_up;
    block->ambient_down = air->ambient_down;
    block->ambient_toward = air->ambient_toward;
    block->ambient_away = air->ambient_away;
    block->zenith = air->zenith;
    block->horizon_toward = air->horizon_toward;
    block->horizon_side = air->horizon_side;
    block->horizon_away = air->horizon_away;
    block->haze_density = air->haze_density * (1 - environment->clearing);
    block->sun_height = environment->sun.y;
    block->clock = (vec2s){{environment->seconds / environment->period, environment->period}};
    block->rain = environment->rain;
    prepare_clouds(context);
}

/* About a texel for each pixel along the horizon, in few enough sizes that a window which is being
 * resized seldom waits for a new one. */
static int map_side(struct render_context context)
{
    static const int maximum[] = {1024, 1536, 3072};
    const int side = 512 * (context.frame->size.height / 270 + 1);
    const int limit = maximum[context.world->quality] < context.gpu->max_texture_size
                          ? maximum[context.world->quality]
                          : context.gpu->max_texture_size;
    return side < limit ? side : limit;
}

void sky_draw_map(struct render_context context)
{
    struct realistic *state = context.state;
    struct gpu *gpu = context.gpu;
    const struct target *map = &state->targets[MAP_SKY];
    if (!state->has_clouds) {
        context_target(context, MAP_CLOUDS,
                       (struct target_def){
                           {CLOUD_MAP_SIDE, CLOUD_MAP_SIDE}, TARGET_SCALAR, .wrap = GL_REPEAT});
        program_use(gpu, "screen.vert", "cloud_map.frag", "");
        gpu_draw_fullscreen(gpu);
        state->has_clouds = gpu_can_draw(gpu);
    }
    const struct extent size = {map_side(context), map_side(context)};
    if (state->sky_revision != state->atmosphere_revision || !extent_equal(size, map->def.size)) {
        const struct atmosphere *air = &state->atmosphere;
        context_target(context, MAP_SKY, (struct target_def){size, TARGET_LIGHT});
        program_use(gpu, "screen.vert", "sky_map.frag", "#define CASCADES 0\n");
        texture_bind_field(gpu, "image",
                           &(struct frame_field){air->clear_sky[0][0].raw,
                                                 4,
                                                 SKY_AZIMUTHS,
                                                 {SKY_AZIMUTHS, SKY_ELEVATIONS},
                                                 .revision = state->atmosphere_revision});
        uniform_float(gpu, "gloom", context.world->environment.gloom);
        uniform_int(gpu, "has_hills", context.world->environment.hills);
        gpu_draw_fullscreen(gpu);
        state->sky_revision = gpu_can_draw(gpu) ? state->atmosphere_revision : 0;
    }
}

/* The fraction of the picture's height that lies under the horizon. */
static float below_horizon(const struct frame_camera *camera)
{
    const vec3s ahead = glms_vec3_sub(camera->target, camera->eye);
    const float slope = -ahead.y / fmaxf(hypotf(ahead.x, ahead.z), 1e-6f);
    return glm_clamp_zo(0.5f + 0.5f * slope / tanf(glm_rad(camera->field_of_view) / 2));
}

/* Some software renderers shade a pixel before they test its depth. So the backdrop is scissored to
 * where ground and water, which reach at least 500 m, may have left a gap. */
void sky_draw_backdrop(struct render_context context)
{
    struct frame_camera lowered = context.frame->camera;
    const float distance = glms_vec3_distance(lowered.eye, lowered.target);
    lowered.target.y +=
        distance * (0.02f + lowered.eye.y / 400); /* looking up lowers the horizon */
    const struct frame_water *water = &context.world->water;
    lowered.target.y += has_flow(water) ? 0.1f * distance : 0; /* a valley falls away */
    const struct extent size = context.state->targets[context.picture].def.size;
    const bool all = context.submerged || context.world->water.eye_height < 1 || is_cut(water) ||
                     context.frame->wireframe || lowered.eye.y > 40 ||
                     hypotf(lowered.eye.x, lowered.eye.z) > 200;
    const int first_row = all ? 0 : (int)(below_horizon(&lowered) * (float)size.height);
    context_use(context, "screen.vert", "backdrop.frag", LAYER_DIRECT, "");
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, first_row, size.width, size.height - first_row);
    glDepthFunc(GL_LEQUAL);
    gpu_draw_fullscreen(context.gpu);
    glDepthFunc(GL_LESS);
    glDisable(GL_SCISSOR_TEST);
}
