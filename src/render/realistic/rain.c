/* Rain is only drawn, and is a function of the time: a map of its rings, and drops round the eye.
 */
#include "render/realistic/passes.h"

static const int map_sides[] = {256, 512, 1024};
static const int most_drops[] = {2500, 5000, 7000};

void rain_draw_map(struct job job)
{
    if (job.world->environment.rain <= 0)
        return;
    const int side = map_sides[job.world->quality];
    const struct target *map = job_target(
        job, MAP_RAIN, (struct target_def){{side, side}, TARGET_VECTOR, .wrap = GL_REPEAT});
    program_use(job.gpu, "screen.vert", "rain_map.frag", "");
    gpu_draw_screen(job.gpu);
    gl_bind_texture(UNIT_RAIN, map->colours);
    job_make_mipmaps(job, GL_REPEAT);
}

void rain_draw(struct job job)
{
    const struct frame_environment *environment = &job.world->environment;
    const struct frame_water *water = &job.world->water;
    if (environment->rain <= 0)
        return;
    const int drops = (int)(environment->rain * (float)most_drops[job.world->quality]);
    job_use(job, "rain.vert", "rain.frag", LAYER_DIRECT, "");
    uniform_vec2(job.gpu, "wind", environment->wind);
    gpu_draw_unbuffered(job.gpu, GL_TRIANGLES, 6 * drops);
    /* Only near the still level does a shader know where a drop lands. */
    if (water->sea.shown || water->stream.shown)
        return;
    job_use(job, "rain_splash.vert", "rain_splash.frag", LAYER_DIRECT, "");
    gpu_draw_unbuffered(job.gpu, GL_TRIANGLES, 6 * (drops / 3));
}
