/* The walls and the ground round them, traced from the shore's distances by marching squares. */
#include "scenes/stage/basin.h"

static const float horizon = 700; /* metres */

static vec3s sample_place(tarn_shore shore, int i, int j)
{
    return xyz(((float)i - (float)(shore.width - 1) / 2) * shore.spacing, BASIN_DECK, ((float)j - (float)(shore.height - 1) / 2) * shore.spacing);
}

static void add_level(struct model *model, vec3s low, vec3s high)
{
    const vec3s corners[] = {low, xyz(low.x, low.y, high.z), xyz(high.x, low.y, high.z), xyz(high.x, low.y, low.z)};
    model_polygon(model, corners, 4);
}

static vec3s inward_at(tarn_shore shore, vec3s at)
{
    const float step = shore.spacing;
    return glms_normalize(xyz(tarn_shore_distance(shore, at.x + step, at.z) - tarn_shore_distance(shore, at.x - step, at.z), 0,
                              tarn_shore_distance(shore, at.x, at.z + step) - tarn_shore_distance(shore, at.x, at.z - step)));
}

static void add_wall(struct model *lining, tarn_shore shore, vec3s from, vec3s to, float depth)
{
    const vec3s ends[] = {from, to};
    const uint32_t first = (uint32_t)lining->vertex_count;
    for (int i = 0; i < 4; i++)
        model_vertex(lining, xyz(ends[i / 2].x, i % 2 ? -depth - 0.01f : BASIN_DECK, ends[i / 2].z), inward_at(shore, ends[i / 2]));
    model_triangle(lining, first, first + 1, first + 2);
    model_triangle(lining, first + 2, first + 1, first + 3);
}

/* A square of samples that the shore crosses. Returns how many of its corners are wet. */
static int add_square(struct model *lining, struct model *terrace, tarn_shore shore, int i, int j, float depth)
{
    static const int across[] = {0, 0, 1, 1, 0}, down[] = {0, 1, 1, 0, 0};
    vec3s land[8];
    bool leaves_land[8] = {false};
    int count = 0, wet = 0;
    for (int k = 0; k < 4; k++) {
        const float here = shore.distances[(j + down[k]) * shore.width + i + across[k]];
        const float next = shore.distances[(j + down[k + 1]) * shore.width + i + across[k + 1]];
        const vec3s corner = sample_place(shore, i + across[k], j + down[k]);
        wet += here > 0;
        if (here <= 0)
            land[count++] = corner;
        if ((here > 0) != (next > 0)) {
            leaves_land[count] = next > 0;
            land[count++] = glms_vec3_lerp(corner, sample_place(shore, i + across[k + 1], j + down[k + 1]), here / (here - next));
        }
    }
    if (wet == 0 || wet == 4)
        return wet;
    model_polygon(terrace, land, count);
    for (int k = 0; k < count; k++)
        if (leaves_land[k])
            add_wall(lining, shore, land[k], land[(k + 1) % count], depth);
    return wet;
}

/* Neighbouring pieces of ground overlap a little. Since they don't share corners, they could
 * otherwise show cracks. */
static void add_ground(struct model *terrace, vec3s low, vec3s high)
{
    const vec3s overlap = xyz(2e-4f, 0, 2e-4f);
    add_level(terrace, glms_vec3_sub(low, overlap), glms_vec3_add(high, overlap));
}

void build_walls(struct model *lining, struct model *terrace, tarn_shore shore, float depth)
{
    for (int j = 0; j + 1 < shore.height; j++) {
        for (int i = 0, dry_from = 0; i < shore.width; i++) {
            if (i + 1 < shore.width && add_square(lining, terrace, shore, i, j, depth) == 0)
                continue;
            if (dry_from < i)
                add_ground(terrace, sample_place(shore, dry_from, j), sample_place(shore, i, j + 1));
            dry_from = i + 1;
        }
    }
    const vec3s low = sample_place(shore, 0, 0), high = sample_place(shore, shore.width - 1, shore.height - 1);
    add_level(lining, xyz(low.x, -depth, low.z), high);

    /* Beyond the samples, rings of ground out to the horizon. */
    for (vec3s inner = high; inner.x < horizon || inner.z < horizon;) {
        const vec3s outer = xyz(inner.x * 4 + 4, BASIN_DECK, inner.z * 4 + 4);
        add_ground(terrace, xyz(-outer.x, BASIN_DECK, -outer.z), xyz(outer.x, 0, -inner.z));
        add_ground(terrace, xyz(-outer.x, BASIN_DECK, inner.z), outer);
        add_ground(terrace, xyz(-outer.x, BASIN_DECK, -inner.z), xyz(-inner.x, 0, inner.z));
        add_ground(terrace, xyz(inner.x, BASIN_DECK, -inner.z), xyz(outer.x, 0, inner.z));
        inner = outer;
    }
}
