/* draw.h, for a script. */
#include "simulation.h"

#include <math.h>
#include <string.h>

static void set_whole(struct call *call, variant *dictionary, const char *key, int64_t value)
{
    variant_set(call, dictionary, key, variant_of(call, TYPE(INT), &value));
    call_release(call, call->temporary_count - 1);
}

static const variant *packed_copy(struct call *call, GDExtensionVariantType type, size_t count,
                                  const void *from, size_t bytes)
{
    void *elements;
    const variant *packed = variant_packed(call, type, count, &elements);
    if (elements)
        memcpy(elements, from, bytes);
    return packed;
}

static bool prepare(struct simulation *self, struct call *call)
{
    tarn_spray_def spray = tarn_spray_default_def();
    tarn_refusal refusal;
    spray.step_seconds = fminf(self->step_seconds, 0.1f);
    if (!self->spray && !succeeded(call, tarn_spray_create(&spray, &self->spray)))
        return false;
    self->drawing_def.spray = self->spray;
    self->drawing_def.mipmaps = true;
    return self->drawing ||
           (PASSES(call, tarn_drawing_check_def, &self->drawing_def, &refusal) &&
            succeeded(call, tarn_drawing_create(&self->drawing_def, &self->drawing)));
}

/* Takes a tarn_draw_view, and gives the frame without its texels. */
static const variant *draw(struct simulation *self, struct call *call, const double *numbers)
{
    (void)numbers;
    tarn_draw_view view = tarn_draw_default_view();
    tarn_refusal refusal;
    if (!record_fill(call, &tarn_draw_view_record, &view, call->arguments[0]) ||
        !PASSES(call, tarn_draw_view_check, &view, &refusal) || !prepare(self, call) ||
        !succeeded(call, tarn_drawing_update(self->drawing, &view)))
        return NULL;
    self->eye = (tarn_place){view.eye.x, view.eye.z};
    const tarn_draw_frame *frame = tarn_drawing_frame(self->drawing);
    variant *result = variant_empty(call, TYPE(DICTIONARY)),
            *textures = variant_empty(call, TYPE(ARRAY));
    for (const tarn_texture *texture = frame->textures;
         texture < frame->textures + TARN_TEXTURE_KINDS; texture++) {
        variant *one = variant_empty(call, TYPE(DICTIONARY));
        variant_set(call, one, "name", variant_of_text(call, texture->name));
        set_whole(call, one, "width", texture->width);
        set_whole(call, one, "height", texture->height);
        set_whole(call, one, "layers", texture->layers);
        set_whole(call, one, "is_float", texture->is_float);
        set_whole(call, one, "has_mipmaps",
                  texture->wants_mipmaps && texture->width * texture->height > 1);
        set_whole(call, one, "changed_layers", texture->changed_layers);
        variant_call(call, textures, "append", one);
    }
    variant_set(call, result, "textures", textures);
    variant_set(call, result, "parameters",
                packed_copy(call, TYPE(PACKED_FLOAT32_ARRAY),
                            sizeof frame->parameters / sizeof(float), frame->parameters,
                            sizeof frame->parameters));
    set_whole(call, result, "quads", frame->quads);
    set_whole(call, result, "tile_count", frame->tile_count);
    set_whole(call, result, "sprite_count", frame->sprite_count);
    return result;
}

static const variant *get_texels(struct simulation *self, struct call *call, const double *numbers)
{
    const tarn_draw_frame *frame = tarn_drawing_frame(self->drawing);
    if (!frame || numbers[0] < 0 || numbers[0] >= TARN_TEXTURE_KINDS || numbers[1] < 0 ||
        numbers[1] >= frame->textures[(int)numbers[0]].layers)
        return outcome(call, TARN_ERROR_ARGUMENT);
    const tarn_texture *texture = &frame->textures[(int)numbers[0]];
    return packed_copy(call, TYPE(PACKED_BYTE_ARRAY), texture->layer_bytes,
                       (const char *)texture->texels + (size_t)numbers[1] * texture->layer_bytes,
                       texture->layer_bytes);
}

const struct method drawing_methods[] = {
    {"draw", "v", draw}, {"get_texels", "ii", get_texels}, {0}};
