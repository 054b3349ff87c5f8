/* Godot's own rigid bodies, in the water. */
#include "simulation.h"

#include <stdlib.h>

static struct floating *free_slot(struct simulation *self)
{
    for (size_t i = 0; i < self->floater_count; i++)
        if (!self->floaters[i].shape)
            return &self->floaters[i];
    struct floating *grown = realloc(self->floaters, (self->floater_count + 1) * sizeof *grown);
    if (!grown)
        return NULL;
    self->floaters = grown;
    grown[self->floater_count] = (struct floating){0};
    return &grown[self->floater_count++];
}

static struct floating *floater_at(struct simulation *self, struct call *call, double index)
{
    if (index >= 0 && index < (double)self->floater_count && self->floaters[(size_t)index].shape)
        return &self->floaters[(size_t)index];
    call_fail(call, "there is no floater %.0f", index);
    return NULL;
}

/* Takes three points for each triangle, a tarn_mesh_fit, and a mass. */
static const variant *add_floater(struct simulation *self, struct call *call, const double *numbers)
{
    const void *points;
    size_t count;
    if (!variant_unpack(call, call->arguments[0], "faces", TYPE(PACKED_VECTOR3_ARRAY), &points,
                        &count))
        return NULL;
    struct floating *slot = free_slot(self);
    uint32_t *corners = calloc(count + 1, sizeof *corners);
    for (size_t i = 0; corners && i < count; i++)
        corners[i] = (uint32_t)(i - i % 3 + 2 - i % 3); /* Godot's triangles run clockwise */
    const tarn_shape_def def = {TARN_SHAPE_MESH, .mesh = {points, count, corners, count / 3},
                                (tarn_mesh_fit)numbers[1]};
    const tarn_result result =
        slot && corners ? tarn_shape_create(&def, &slot->shape) : TARN_ERROR_MEMORY;
    free(corners);
    if (!succeeded(call, result) || !slot)
        return NULL;
    const tarn_shape_info info = tarn_shape_describe(slot->shape);
    tarn_trim trim = {0};
    tarn_shape_ballast(slot->shape,
                       (float)numbers[2] / (tarn_floater_default().water_density * info.volume),
                       &trim);
    variant *made = record_read(call, &tarn_trim_record, &trim);
    variant_set(call, made, "index",
                variant_of(call, TYPE(INT), &(int64_t){slot - self->floaters}));
    variant_set(call, made, "volume", variant_of(call, TYPE(FLOAT), &(double){info.volume}));
    variant_set(call, made, "centre", variant_of(call, TYPE(VECTOR3), &info.centre));
    const float density = (float)numbers[2] / info.volume;
    const tarn_vec3 inertia = {density * info.inertia[0][0], density * info.inertia[1][1],
                               density * info.inertia[2][2]};
    variant_set(call, made, "inertia", variant_of(call, TYPE(VECTOR3), &inertia));
    return made;
}

static const variant *remove_floater(struct simulation *self, struct call *call,
                                     const double *numbers)
{
    struct floating *floating = floater_at(self, call, numbers[0]);
    if (!floating)
        return NULL;
    tarn_shape_destroy(floating->shape);
    *floating = (struct floating){0};
    return outcome(call, TARN_OK);
}

static int count_of(struct call *call, const variant *rig, const char *key)
{
    const variant *items = variant_call(call, rig, "get", variant_of_text(call, key));
    return variant_type(items) == TYPE(NIL) ? 0 : (int)variant_size(call, items);
}

/* Takes an index, a tarn_floater, a tarn_rig, and whether it makes waves. Gives its tarn_forces. */
static const variant *float_step(struct simulation *self, struct call *call, const double *numbers)
{
    struct floating *floating = floater_at(self, call, numbers[0]);
    tarn_floater floater = tarn_floater_default();
    tarn_rig rig = tarn_rig_default();
    tarn_refusal refusal;
    tarn_loads loads;
    if (!floating || !record_fill(call, &tarn_floater_record, &floater, call->arguments[1]) ||
        !record_fill(call, &tarn_rig_record, &rig, call->arguments[2]))
        return NULL;
    floater.shape = floating->shape;
    rig.foil_count = count_of(call, call->arguments[2], "foils");
    rig.propeller_count = count_of(call, call->arguments[2], "propellers");
    if (!PASSES(call, tarn_floater_check, &floater, &refusal) ||
        !PASSES(call, tarn_rig_check, &rig, &refusal) ||
        !succeeded(call, tarn_water_loads(self->water, &floater, &rig, NULL, &loads)))
        return NULL;
    if (numbers[3] != 0)
        tarn_water_push(self->water, &floater, &floating->wake);
    if (self->spray)
        tarn_spray_follow(self->spray, self->water, &floater, &floating->wetness);
    variant *forces = record_read(call, &tarn_forces_record, &loads.total);
    variant_set(call, forces, "bed",
                variant_of(call, TYPE(VECTOR3), &loads.parts[TARN_LOAD_BED].force));
    return forces;
}

const struct method floater_methods[] = {{"add_floater", "vif", add_floater},
                                         {"remove_floater", "i", remove_floater},
                                         {"float_step", "ivvi", float_step},
                                         {0}};
