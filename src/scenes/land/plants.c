/* Plants are scattered as blue noise over the lattice's cells, and kept where the ground cover
 * suits them. The margin's cells widen outward, so distant woods are sparser, and their trees are
 * drawn larger. Lengths are in the landscape's metres. */
#include "scenes/land/land_view.h"

#include "kit/models/model.h"

#include <stb_perlin.h>
#include <stdlib.h>

enum { MAX_CANDIDATES = 40000, MAX_SEEDS = 24000 };
enum kind { TREE, BUSH, TUFT, KINDS };
enum { SPRITE_TUFT = 0, SPRITE_BUSH = 2, SPRITE_FIR = 4, SPRITE_CROWN = 6 }; /* each has two */

static const struct species {
    float spacing;
    int margin_cells; /* its extent into a built-in landscape's margin */
    float sway, seen_from;
} species[KINDS] = {{2.15f, 64, 0.035f, 1e4f}, {2.8f, 32, 0.045f, 320}, {0.8f, 0, 0.08f, 80}};

static const float max_slope = 1; /* slope that anything grows on */

/* Bilinear, between cells. */
static float sample_field(const struct land_view *view, const float *values, ptrdiff_t channels,
                          vec2s cell)
{
    const vec2s fraction = xy(cell.x - floorf(cell.x), cell.y - floorf(cell.y));
    float sum = 0;
    for (int i = 0; i < 4; i++)
        sum += values[channels * land_view_index(view, (int)floorf(cell.x) + i % 2,
                                                 (int)floorf(cell.y) + i / 2)] *
               (i % 2 ? fraction.x : 1 - fraction.x) * (i / 2 ? fraction.y : 1 - fraction.y);
    return sum;
}

/* The result's `root` holds its cell coordinates. A rejected candidate has size 0. */
static struct frame_plant try_candidate(const struct land *land, const struct land_view *view,
                                        enum kind kind, vec2s cell, tarn_random *random)
{
    const struct landscape *landscape = land->landscape;
    const float roll = tarn_random_between(random, 0, 1), size = tarn_random_between(random, 0, 1),
                type = tarn_random_between(random, 0, 1),
                variant = (float)tarn_random_below(random, 2),
                gravel = sample_field(view, view->cover + COVER_GRAVEL, 4, cell),
                sand = sample_field(view, view->cover + COVER_SAND, 4, cell),
                forest = sample_field(view, view->cover + COVER_FOREST, 4, cell),
                slope = hypotf(sample_field(view, view->relief + RELIEF_SLOPE_X, 4, cell),
                               sample_field(view, view->relief + RELIEF_SLOPE_Z, 4, cell));
    struct frame_plant plant = {xyz(cell.x, 0, cell.y), .sway = species[kind].sway,
                                .seen_from = species[kind].seen_from};
    /* A shore's cover goes on under its water. */
    if (gravel > 0.4f || slope > max_slope ||
        (landscape->cover && sample_field(view, view->heights, 1, cell) < 0.2f))
        return plant;
    const struct frame_lattice *lattice = &view->bed.lattice;
    const vec2s position = frame_lattice_position(lattice, cell),
                diagonal = glms_vec2_sub(frame_lattice_position(lattice, glms_vec2_adds(cell, 1)),
                                         position);
    const float cell_growth = fabsf(diagonal.x * diagonal.y) / glm_pow2(lattice->cell_size),
                edge_distance = glms_vec2_norm(land_view_past_edge(land, view, cell)),
                clump = stb_perlin_noise3(position.x / land->scale / 4.5f,
                                          position.y / land->scale / 4.5f, 1.5f, 0, 0, 0) +
                        (landscape->cover ? 0.55f : 0.1f + 2 * gravel + sand);
    if (kind == TREE && edge_distance < 450 &&
        roll < forest * forest * fminf(0.36f * cell_growth, 1)) {
        plant.size = landscape->tree_size * (1 + 0.8f * size) * (1 + edge_distance / 170);
        plant.sprite = variant + (float)(type < landscape->broadleaves ? SPRITE_CROWN : SPRITE_FIR);
    } else if (kind == BUSH && sand < 0.3f && edge_distance < 40 &&
               roll < 0.14f + 1.5f * forest * (1 - forest)) {
        plant.size = 1.1f + 2.1f * size * size;
        plant.sprite = variant + SPRITE_BUSH;
    } else if (kind == TUFT && forest < 0.6f && sand < 0.62f && roll < 1.3f * clump) {
        plant.size = 0.6f + 0.65f * size * size;
        plant.sprite = SPRITE_TUFT + (float)(sand > 0.1f);
    }
    return plant;
}

/* Scatters one species. On a large map the spacing grows. */
static bool scatter_species(const struct land *land, struct land_view *view, enum kind kind,
                            tarn_vec3 *points, struct failure *failure)
{
    const vec2s middle = xy((float)(land->grid.width - 1) / 2, (float)(land->grid.height - 1) / 2);
    const float margin = land->landscape->at
                             ? (float)int_min(species[kind].margin_cells, view->bed.lattice.margin)
                             : 0;
    tarn_scatter_def def = {2 * (middle.x + margin), 2 * (middle.y + margin), .seed = kind};
    def.least_distance = fmaxf(fmaxf(species[kind].spacing * land->scale / land->cell_size,
                                     sqrtf(0.7f * def.width * def.depth / MAX_CANDIDATES)),
                               fmaxf(def.width, def.depth) / 3000);
    size_t count;
    if (!succeeded(tarn_scatter(&def, points, MAX_CANDIDATES, &count), failure))
        return false;
    tarn_random random = tarn_random_seeded(11);
    for (size_t i = 0; i < count && view->seed_count < MAX_SEEDS; i++) {
        struct frame_plant plant = try_candidate(
            land, view, kind, glms_vec2_add(middle, xy(points[i].x, points[i].z)), &random);
        plant.size *= land->scale;
        plant.sway *= land->scale;
        plant.seen_from *= land->scale;
        if (plant.size > 0)
            view->seeds[view->seed_count++] = plant;
    }
    return true;
}

bool plants_scatter(const struct land *land, struct land_view *view, struct failure *failure)
{
    view->seeds = calloc(2 * (size_t)MAX_SEEDS, sizeof *view->seeds);
    tarn_vec3 *points = calloc(MAX_CANDIDATES, sizeof *points);
    bool scattered = (view->seeds && points) || fail_memory(failure);
    view->plants = scattered ? view->seeds + MAX_SEEDS : NULL;
    for (enum kind kind = 0; scattered && kind < KINDS; kind++)
        scattered = scatter_species(land, view, kind, points, failure);
    free(points);
    return scattered;
}

void plants_place(struct land_view *view)
{
    view->plant_count = 0;
    for (size_t i = 0; i < view->seed_count; i++) {
        const vec2s cell = xy(view->seeds[i].root.x, view->seeds[i].root.z),
                    position = frame_lattice_position(&view->bed.lattice, cell);
        view->plants[view->plant_count] = view->seeds[i];
        view->plants[view->plant_count].root =
            xyz(position.x, sample_field(view, view->heights, 1, cell), position.y);
        view->plant_count += sample_field(view, view->cover + COVER_EARTH, 4, cell) < 0.35f;
    }
}
