/* Creating a water, changing it and sampling it. */
#include "simulation.h"

#include <stdlib.h>
#include <string.h>

#define NUMBER(index) ((float)numbers[index])

void simulation_clear(struct simulation *self)
{
    tarn_drawing_destroy(self->drawing);
    tarn_spray_destroy(self->spray);
    tarn_grid_destroy(self->grid);
    tarn_pool_destroy(self->pool);
    tarn_ocean_destroy(self->ocean);
    tarn_flow_destroy(self->flow);
    tarn_world_destroy(self->world);
    for (size_t i = 0; i < self->floater_count; i++)
        tarn_shape_destroy(self->floaters[i].shape);
    free(self->floaters);
    *self = (struct simulation){0};
}

/* A PackedFloat32Array in rows of `width`. */
static bool read_heights(struct call *call, const variant *value, double width, tarn_terrain *land)
{
    const void *heights;
    size_t count;
    if (!variant_unpack(call, value, "heights", TYPE(PACKED_FLOAT32_ARRAY), &heights, &count))
        return false;
    if (width < 1 || count == 0 || count > INT32_MAX || count % (size_t)width != 0)
        return call_fail(call, "heights has %.0f values, which are not rows of %.0f", (double)count,
                         width);
    *land = (tarn_terrain){heights, (int)width, (int)(count / (size_t)width)};
    return true;
}

static void draw_as_sheet(struct simulation *self, int columns, int rows, float spacing)
{
    self->drawing_def.sheet = self->water;
    self->drawing_def.columns = columns;
    self->drawing_def.rows = rows;
    self->drawing_def.spacing = spacing;
}

/* These take options, heights, their width, a cell's size, and a step's seconds. */
#define CREATED(kind, def) \
    (PASSES(call, tarn_##kind##_check_def, def, &refusal) && \
     succeeded(call, tarn_##kind##_create(def, &self->kind)) && \
     (self->water = tarn_##kind##_water(self->kind), true))

static bool create_grid(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_grid_def def = tarn_grid_default_def();
    tarn_grid_scale scale = tarn_grid_default_scale();
    scale.cell_size = NUMBER(4);
    scale.step_seconds = NUMBER(5);
    if (!record_fill(call, &tarn_grid_def_record, &def, call->arguments[1]) ||
        !PASSES(call, tarn_grid_scale_check, &scale, &refusal) || !CREATED(grid, &def) ||
        !succeeded(call, tarn_grid_set_scale(self->grid, &scale)))
        return false;
    self->water = tarn_grid_water(self->grid);
    draw_as_sheet(self, def.width, def.height, scale.cell_size);
    return true;
}

static bool create_pool(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_pool_def def = tarn_pool_default_def();
    def.cell_size = NUMBER(4);
    def.step_seconds = NUMBER(5);
    if (!record_fill(call, &tarn_pool_def_record, &def, call->arguments[1]) || !CREATED(pool, &def))
        return false;
    draw_as_sheet(self, def.width, def.height, def.cell_size);
    return true;
}

static bool create_ocean(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_ocean_def def = tarn_ocean_default_def();
    def.step_seconds = NUMBER(5);
    return record_fill(call, &tarn_ocean_def_record, &def, call->arguments[1]) &&
           CREATED(ocean, &def) && (self->drawing_def.ocean = self->ocean);
}

static bool create_flow(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_flow_def def = tarn_flow_default_def();
    tarn_terrain bed = {0};
    def.cell_size = NUMBER(4);
    def.step_seconds = NUMBER(5);
    if (!record_fill(call, &tarn_flow_def_record, &def, call->arguments[1]) ||
        !read_heights(call, call->arguments[2], numbers[3], &bed))
        return false;
    def.bed = bed.heights;
    def.width = bed.width;
    def.height = bed.height;
    if (!CREATED(flow, &def))
        return false;
    draw_as_sheet(self, def.width, def.height, def.cell_size);
    return true;
}

static bool create_world(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_world_def def = tarn_world_default_def();
    def.step_seconds = NUMBER(5);
    if (!record_fill(call, &tarn_world_def_record, &def, call->arguments[1]) ||
        !read_heights(call, call->arguments[2], numbers[3], &def.land))
        return false;
    def.land.spacing = NUMBER(4);
    return CREATED(world, &def) && (self->drawing_def.world = self->world);
}

static const struct kind {
    const char *name;
    const struct record *record;
    bool (*create)(struct simulation *self, struct call *call, const double *numbers);
} kinds[] = {{"ocean", &tarn_ocean_def_record, create_ocean},
             {"world", &tarn_world_def_record, create_world},
             {"sheet", &tarn_grid_def_record, create_grid},
             {"pool", &tarn_pool_def_record, create_pool},
             {"flow", &tarn_flow_def_record, create_flow}};

static const struct kind *kind_of(struct call *call)
{
    char name[16];
    variant_text(call->arguments[0], name, sizeof name);
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        if (strcmp(kinds[i].name, name) == 0)
            return &kinds[i];
    call_fail(call, "kind is %s; it takes ocean, world, sheet, pool or flow", name);
    return NULL;
}

static const variant *create(struct simulation *self, struct call *call, const double *numbers)
{
    struct simulation made = {.drawing_def = tarn_drawing_default_def(), .step_seconds = NUMBER(5)};
    const struct kind *kind = kind_of(call);
    const bool is_made = kind && kind->create(&made, call, numbers);
    simulation_clear(is_made ? self : &made);
    if (is_made)
        *self = made;
    return is_made ? outcome(call, TARN_OK) : NULL;
}

static const variant *get_defaults(struct simulation *self, struct call *call,
                                   const double *numbers)
{
    (void)self, (void)numbers;
    const tarn_ocean_def ocean = tarn_ocean_default_def();
    const tarn_world_def world = tarn_world_default_def();
    const tarn_grid_def grid = tarn_grid_default_def();
    const tarn_pool_def pool = tarn_pool_default_def();
    const tarn_flow_def flow = tarn_flow_default_def();
    const void *const defs[] = {&ocean, &world, &grid, &pool, &flow};
    const struct kind *kind = kind_of(call);
    return kind ? record_read(call, kind->record, defs[kind - kinds]) : NULL;
}

static const variant *get_words(struct simulation *self, struct call *call, const double *numbers)
{
    (void)self, (void)numbers;
    const struct kind *kind = kind_of(call);
    return kind ? record_words(call, kind->record) : NULL;
}

static const variant *step(struct simulation *self, struct call *call, const double *numbers)
{
    const int steps = (int)numbers[0];
    const tarn_result result = self->grid    ? tarn_grid_step(self->grid, steps)
                               : self->pool  ? tarn_pool_step(self->pool, steps)
                               : self->ocean ? tarn_ocean_step(self->ocean, steps)
                               : self->flow  ? tarn_flow_step(self->flow, steps)
                                             : tarn_world_step(self->world, steps);
    if (self->spray && result == TARN_OK && steps > 0) {
        tarn_spray_set_wind(self->spray, tarn_water_wind(self->water));
        tarn_spray_churn(self->spray, self->water, self->eye, (tarn_place){60, 60}, 0.5f);
        tarn_spray_step(self->spray, self->water, steps);
    }
    return outcome(call, result);
}

static const variant *sample(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_sample found;
    return succeeded(call,
                     tarn_water_sample(self->water, &(tarn_place){NUMBER(0), NUMBER(1)}, 1, &found))
               ? record_read(call, &tarn_sample_record, &found)
               : NULL;
}

static const variant *get_heights(struct simulation *self, struct call *call, const double *numbers)
{
    enum { BATCH = 256 };
    const void *given;
    void *heights;
    size_t count;
    if (!variant_unpack(call, call->arguments[0], "places", TYPE(PACKED_VECTOR2_ARRAY), &given,
                        &count))
        return NULL;
    const variant *packed = variant_packed(call, TYPE(PACKED_FLOAT32_ARRAY), count, &heights);
    for (size_t first = 0; heights && first < count; first += BATCH) {
        const size_t size = count - first < BATCH ? count - first : BATCH;
        const tarn_place *from = (const tarn_place *)given + first;
        tarn_place places[BATCH];
        tarn_sample samples[BATCH];
        for (size_t i = 0; i < size; i++)
            places[i] = (tarn_place){from[i].x - NUMBER(1), from[i].z - NUMBER(3)};
        if (!succeeded(call, tarn_water_sample(self->water, places, size, samples)))
            return NULL;
        for (size_t i = 0; i < size; i++)
            ((float *)heights)[first + i] = samples[i].height + NUMBER(2);
    }
    return packed;
}

static const variant *only_for(struct call *call, const char *waters)
{
    call_fail(call, "that is only for %s", waters);
    return NULL;
}

static const variant *set_weather(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_refusal refusal;
    tarn_ocean_def def = tarn_ocean_get_def(self->ocean);
    tarn_world_weather weather = tarn_world_get_weather(self->world);
    if (self->ocean)
        return record_fill(call, &tarn_ocean_def_record, &def, call->arguments[0]) &&
                       PASSES(call, tarn_ocean_check_def, &def, &refusal)
                   ? outcome(call, tarn_ocean_set_weather(self->ocean, &def, NUMBER(1)))
                   : NULL;
    tarn_flow_def tuning = tarn_flow_get_def(self->flow);
    if (self->flow)
        return record_fill(call, &tarn_flow_def_record, &tuning, call->arguments[0]) &&
                       PASSES(call, tarn_flow_check_def, &tuning, &refusal)
                   ? outcome(call, tarn_flow_tune(self->flow, &tuning))
                   : NULL;
    if (!self->world)
        return only_for(call, "an ocean, a world or a flow");
    return record_fill(call, &tarn_world_weather_record, &weather, call->arguments[0]) &&
                   PASSES(call, tarn_world_weather_check, &weather, &refusal)
               ? outcome(call, tarn_world_set_weather(self->world, &weather, NUMBER(1)))
               : NULL;
}

/* The options that may change while it runs, as they now are. */
static const variant *get_tuning(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    const tarn_ocean_def ocean = tarn_ocean_get_def(self->ocean);
    const tarn_world_weather weather = tarn_world_get_weather(self->world);
    const tarn_flow_def flow = tarn_flow_get_def(self->flow);
    return self->ocean   ? record_read(call, &tarn_ocean_def_record, &ocean)
           : self->world ? record_read(call, &tarn_world_weather_record, &weather)
           : self->flow  ? record_read(call, &tarn_flow_def_record, &flow)
                         : variant_empty(call, TYPE(DICTIONARY));
}

static const variant *set_level(struct simulation *self, struct call *call, const double *numbers)
{
    return self->world  ? outcome(call, tarn_world_set_tide(self->world, NUMBER(0), NUMBER(1)))
           : self->flow ? outcome(call, tarn_flow_fill(self->flow, NUMBER(0)))
                        : only_for(call, "a world or a flow");
}

static const variant *settle(struct simulation *self, struct call *call, const double *numbers)
{
    return self->world ? outcome(call, tarn_world_settle(self->world, NUMBER(0)))
                       : only_for(call, "a world");
}

static const variant *follow(struct simulation *self, struct call *call, const double *numbers)
{
    const tarn_place place = {NUMBER(0), NUMBER(1)};
    return outcome(call, self->world ? tarn_world_follow(self->world, 0, place)
                                     : tarn_ocean_follow(self->ocean, 0, place));
}

/* A place, a height and a radius, all in metres. */
static const variant *splash(struct simulation *self, struct call *call, const double *numbers)
{
    const tarn_drawing_def *sheet = &self->drawing_def;
    const tarn_place place = {NUMBER(0), NUMBER(1)};
    const float height = NUMBER(2), radius = NUMBER(3);
    if (!sheet->sheet)
        return outcome(call, self->world ? tarn_world_splash(self->world, place, height, radius)
                                         : tarn_ocean_splash(self->ocean, place, height, radius));
    const float x = place.x / sheet->spacing + (float)(sheet->columns - 1) / 2,
                z = place.z / sheet->spacing + (float)(sheet->rows - 1) / 2;
    return outcome(
        call, self->grid   ? tarn_grid_drop(self->grid, x, z, radius / sheet->spacing, height)
              : self->pool ? tarn_pool_drop(self->pool, x, z, radius / sheet->spacing, height)
                           : tarn_flow_pour(self->flow, place, radius, height * radius * radius));
}

static const variant *set_edge(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_flow_edge edge = {0};
    tarn_refusal refusal;
    if (!self->flow)
        return only_for(call, "a flow");
    return record_fill(call, &tarn_flow_edge_record, &edge, call->arguments[1]) &&
                   PASSES(call, tarn_flow_edge_check, &edge, &refusal)
               ? outcome(call, tarn_flow_set_edge(self->flow, (tarn_side)numbers[0], &edge))
               : NULL;
}

static const variant *set_springs(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    tarn_spring springs[TARN_FLOW_MAX_SPRINGS] = {0};
    if (!variant_read(call, call->arguments[0], "springs", TYPE(ARRAY), NULL))
        return NULL;
    const int64_t count = variant_size(call, call->arguments[0]);
    for (int i = 0; i < count && i < TARN_FLOW_MAX_SPRINGS; i++, call_release(call, 0))
        if (!record_fill(call, &tarn_spring_record, &springs[i],
                         variant_item(call, call->arguments[0], i)))
            return NULL;
    return self->world  ? outcome(call, tarn_world_set_springs(self->world, springs, (size_t)count))
           : self->flow ? outcome(call, tarn_flow_set_springs(self->flow, springs, (size_t)count))
                        : only_for(call, "a world or a flow");
}

static const variant *set_land(struct simulation *self, struct call *call, const double *numbers)
{
    tarn_terrain land = {0};
    if (!read_heights(call, call->arguments[0], numbers[1], &land))
        return NULL;
    const tarn_flow_area area = {(int)numbers[2], (int)numbers[3], land.width, land.height};
    return self->world  ? outcome(call, tarn_world_set_land(self->world, area, land.heights))
           : self->flow ? outcome(call, tarn_flow_set_bed(self->flow, area, land.heights))
                        : only_for(call, "a world or a flow");
}

static tarn_result save_to(const struct simulation *self, void *bytes, size_t *size)
{
    return self->grid    ? tarn_grid_save(self->grid, bytes, *size, size)
           : self->pool  ? tarn_pool_save(self->pool, bytes, *size, size)
           : self->ocean ? tarn_ocean_save(self->ocean, bytes, *size, size)
           : self->flow  ? tarn_flow_save(self->flow, bytes, *size, size)
                         : tarn_world_save(self->world, bytes, *size, size);
}

static const variant *save(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    size_t size = 0;
    void *bytes;
    save_to(self, NULL, &size);
    const variant *packed = variant_packed(call, TYPE(PACKED_BYTE_ARRAY), size, &bytes);
    return bytes && succeeded(call, save_to(self, bytes, &size)) ? packed : NULL;
}

static const variant *restore(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    const void *bytes;
    size_t size;
    if (!variant_unpack(call, call->arguments[0], "snapshot", TYPE(PACKED_BYTE_ARRAY), &bytes,
                        &size))
        return NULL;
    return outcome(call, self->grid    ? tarn_grid_restore(self->grid, bytes, size)
                         : self->pool  ? tarn_pool_restore(self->pool, bytes, size, NULL, 0)
                         : self->ocean ? tarn_ocean_restore(self->ocean, bytes, size, NULL, 0)
                         : self->flow  ? tarn_flow_restore(self->flow, bytes, size, NULL, 0)
                                       : tarn_world_restore(self->world, bytes, size, NULL, 0));
}

const struct method water_methods[] = {{"create", "vvviff", create, true},
                                       {"get_defaults", "v", get_defaults, true},
                                       {"get_words", "v", get_words, true},
                                       {"step", "i", step},
                                       {"sample", "ff", sample},
                                       {"get_heights", "vfff", get_heights},
                                       {"set_weather", "vf", set_weather},
                                       {"get_tuning", "", get_tuning},
                                       {"set_level", "ff", set_level},
                                       {"settle", "f", settle},
                                       {"follow", "ff", follow},
                                       {"splash", "ffff", splash},
                                       {"set_edge", "iv", set_edge},
                                       {"set_springs", "v", set_springs},
                                       {"set_land", "viii", set_land},
                                       {"save", "", save},
                                       {"restore", "v", restore},
                                       {0}};
