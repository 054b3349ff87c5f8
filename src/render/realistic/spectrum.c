/* The wind's smallest waves, by an FFT on the GPU. */
#include "render/realistic/passes.h"

#include <assert.h>

static const struct target *fft_target(struct render_context context, int pass, int side)
{
    return context_target(context, (enum target_name)(MAP_FFT + pass % 2),
                          (struct target_def){{side, side}, TARGET_VECTOR});
}

void spectrum_draw_map(struct render_context context, int side)
{
    const struct frame_spectrum *spectrum = &context.world->water.tile;
    struct gpu *gpu = context.gpu;
    assert(side >= 64 && (side & (side - 1)) == 0);
    const struct target *last = fft_target(context, 0, side);
    program_use(gpu, "screen.vert", "spectrum.frag", "");
    texture_bind_field(gpu, "image", &spectrum->modes);
    uniform_int(gpu, "side", side);
    uniform_int(gpu, "tick_high", (int)(spectrum->tick >> 16));
    uniform_int(gpu, "tick_low", (int)(spectrum->tick & 0xFFFF));
    uniform_float(gpu, "fundamental", 2 * GLM_PIf / spectrum->length);
    gpu_draw_fullscreen(gpu);

    int pass = 1;
    for (int axis = 0; axis < 2; axis++) {
        for (int done = 1; done < side; done *= 4) {
            const bool is_last = axis == 1 && 4 * done >= side;
            const GLuint source = last->colours;
            last = is_last ? context_target(context, MAP_TILE,
                                            (struct target_def){
                                                {side, side}, TARGET_VECTOR, .wrap = GL_REPEAT})
                           : fft_target(context, pass++, side);
            program_use(gpu, "screen.vert", "transform.frag", "");
            program_bind(context.gpu, "image", source);
            uniform_int(gpu, "axis", axis);
            uniform_int(gpu, "done", done);
            uniform_int(gpu, "is_last", is_last);
            uniform_int(gpu, "radix", 4 * done > side ? 2 : 4);
            uniform_float(gpu, "scale",
                          (4 * done > side ? GLM_SQRT1_2f : 0.5f) * (is_last ? 2.0f : 1.0f));
            gpu_draw_fullscreen(gpu);
        }
    }
    context_make_mipmaps(context, MAP_TILE);
}
