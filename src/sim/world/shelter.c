/* The shadow that land casts on waves which the flow doesn't carry. Their energy is marched across
 * the cells along a fan of headings. Land stops it, and the wind slowly raises it again. */
#include "world.h"

enum { HEADINGS = 5 };

static const float heading_step = 24; /* degrees */
static const float weights[HEADINGS] = {0.12f, 0.24f, 0.28f, 0.24f,
                                        0.12f}; /* a wind sea's spreading */
static const float recovery_fetch = 2500;       /* metres */
static const float min_energy = 0.01f;          /* the chop that a wind raises anywhere */
static const float full_wind = 5;               /* m/s: in less, those two fade out */

static float wind_strength(const tarn_world *world)
{
    return minf(world->ocean->def.wind / full_wind, 1);
}

/* A march goes along one axis of the half-size cells, a line of them at a time. */
typedef struct march {
    int lines, length;
    ptrdiff_t first, line_step, cell_step;
    float slant; /* cells along a line, for each line */
} march;

static march plan_march(const tarn_world *world, float heading)
{
    const int width = tarn_halved(world->width), height = tarn_halved(world->height);
    const float x = tarn_sinf(heading * (TARN_PI / 180)), z = tarn_cosf(heading * (TARN_PI / 180));
    if (fabsf(x) > fabsf(z))
        return (march){width, height, x > 0 ? 0 : width - 1, x > 0 ? 1 : -1, width, z / fabsf(x)};
    return (march){
        height, width,       z > 0 ? 0 : (ptrdiff_t)(height - 1) * width, z > 0 ? width : -width,
        1,      x / fabsf(z)};
}

static void diffuse(float *line, int length, float diffusion)
{
    float before = line[-1];
    for (int i = 0; i < length; i++) {
        const float own = line[i];
        line[i] += diffusion * (before - 2 * own + line[i + 1]);
        before = own;
    }
}

/* Land is marked by a negative sum. */
static void add_heading(tarn_world *world, march plan, float weight)
{
    const float recovery =
                    wind_strength(world) * minf(2 * world->def.land.spacing / recovery_fetch, 1),
                side = fabsf(plan.slant);
    /* Interpolation blurs a shadow's edge, most at a slant of a half. Diffusion makes up the rest,
     * or a heading along the cells or their diagonal would leave a seam. */
    const float diffusion = (side - 0.5f) * (side - 0.5f) / 2;
    const int upwind = plan.slant > 0 ? -1 : 1;
    float *last = world->lines + 1, *next = last + plan.length + 2;
    for (int i = -1; i < 2 * plan.length + 3; i++)
        last[i] = 1;
    for (int line = 0; line < plan.lines; line++) {
        float *sums = world->shelter + plan.first + line * plan.line_step;
        diffuse(last, plan.length, diffusion);
        for (int i = 0; i < plan.length; i++) {
            float *sum = sums + i * plan.cell_step;
            const float energy = last[i] + side * (last[i + upwind] - last[i]);
            next[i] = *sum < 0 ? 0 : energy + recovery * (1 - energy);
            *sum += weight * next[i];
        }
        float *const spare = last;
        last = next;
        next = spare;
    }
}

void tarn_world_find_shelter(tarn_world *world)
{
    const tarn_ocean_def *weather = &world->ocean->def;
    /* In a light wind, the short waves are the tail of any swell. */
    const float heading = weather->swell > 0 && wind_strength(world) < 1 ? weather->swell_direction
                                                                         : weather->wind_direction;
    const int width = tarn_halved(world->width);
    const ptrdiff_t count = (ptrdiff_t)width * tarn_halved(world->height);
    const float tide = tarn_world_tide(world);
    for (int z = 0; z < world->height; z += 2) {
        const float *north = world->bed + tarn_world_cell(world, 0, z),
                    *south = north + (z + 1 < world->height ? world->width : 0);
        for (int x = 0; x < world->width; x += 2) {
            const int east = tarn_min(x + 1, world->width - 1);
            world->shelter[z / 2 * width + x / 2] =
                maxf(maxf(north[x], north[east]), maxf(south[x], south[east])) > tide ? -1.0f
                                                                                      : 0.0f;
        }
    }
    for (int i = 0; i < HEADINGS; i++)
        add_heading(world,
                    plan_march(world, heading + heading_step * ((float)i - (HEADINGS - 1) / 2.0f)),
                    weights[i]);
    for (ptrdiff_t i = 0; i < count; i++)
        world->shelter[i] = sqrtf(clamp(world->shelter[i], min_energy * wind_strength(world), 1));
}
