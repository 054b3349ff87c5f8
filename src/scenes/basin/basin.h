/* The water's surroundings in the realistic look: a tiled pool in a terrace, under a sky. */
#ifndef TARN_SCENES_BASIN_BASIN_H
#define TARN_SCENES_BASIN_BASIN_H

#include "kit/models/model.h"
#include "kit/scene_image.h"
#include "kit/world/environment.h"
#include "scenes/basin/levels.h"

#define BASIN_DECK 0.32f /* metres above the still water */
#define BASIN_TERRACE_WIDTH 4.2f

/* In the order that they are drawn. */
enum { BASIN_FURNITURE, BASIN_MASONRY, BASIN_TERRACE, BASIN_WALLS, BASIN_FLOOR, BASIN_OBJECTS };

enum { MAX_GARDEN_PLANTS = 900 };

enum outline { OUTLINE_BOX, OUTLINE_ROUND, OUTLINE_ANY };

struct basin_request {
    struct levels_request water;
    float steepness;
    enum outline outline;
    float depth;
    double rainfall;     /* mm an hour */
    tarn_shore shore;    /* may be left out for a box, or with `speeds` */
    tarn_heights speeds; /* optional: 0 where the grid has a wall */
};

/* A basin's form, from which its models are built. */
struct basin_form {
    enum outline outline;
    vec2s half_size;
    float depth;
    tarn_shore shore;
};

/* Zero-initialise. */
struct basin {
    struct basin_form form;
    struct levels levels;
    struct model models[BASIN_OBJECTS];
    struct frame_plant plants[MAX_GARDEN_PLANTS];
    size_t plant_count;
    struct scene_image plant_sprites;
    float *shore_distances;
    vec4s *edge_samples;
    struct frame_field edges; /* its revision is 0 until all is built */
};

/* Fills in the frame's world, and moves its camera out of the ground. Appends BASIN_OBJECTS objects
 * to `objects`, which becomes the world's list. */
bool basin_describe(struct scene *scene, struct basin *basin, const struct basin_request *request,
                    struct frame_object *objects, struct frame *frame, struct failure *failure);

/* Call too when the outline, the size or the depth changes. */
void basin_free(struct basin *basin);

/* walls.c. Builds the terrace, the walls and the floor. */
void build_walls(struct model models[BASIN_OBJECTS], const struct basin_form *form);

/* props.c */
void build_props(struct basin *basin);

/* garden.c. What stands beyond the terrace. */
void build_garden(struct basin *basin);
/* `sprite` is one of assets/art/plants.c's. */
void garden_plant(struct basin *basin, vec3s root, float size, int sprite);

#endif
