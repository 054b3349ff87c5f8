#include "render/picture.h"

#include "render/program.h"
#include "render/texture.h"

static void use_refraction(struct gpu *gpu, const struct frame *frame)
{
    const struct frame_refraction *refraction = &frame->refraction;
    program_use(gpu, "screen.vert", "refraction.frag", "");
    texture_bind_image(gpu, "image", &frame->picture, IMAGE_PHOTO);
    texture_bind_image(gpu, "strength_map", &refraction->strengths, IMAGE_MASK);
    texture_bind_field(gpu, "slope_map", &refraction->slopes);
    uniform_vec2(gpu, "corner",
                 (vec2s){{refraction->corner.x, (float)frame->size.height - refraction->corner.y}});
    uniform_vec2(gpu, "size", refraction->size);
    uniform_float(gpu, "bend", refraction->bend);
    uniform_float(gpu, "light", refraction->light);
    uniform_int(gpu, "opaque", refraction->opaque);
    uniform_int(gpu, "shows_walls", refraction->shows_walls);
}

void picture_draw(struct gpu *gpu, const struct frame *frame)
{
    if (frame->refraction.slopes.values) {
        use_refraction(gpu, frame);
    } else {
        program_use(gpu, "screen.vert", "picture.frag", "");
        texture_bind_image(gpu, "image", &frame->picture, IMAGE_PIXELS);
    }
    glDisable(GL_DEPTH_TEST);
    gpu_draw_fullscreen(gpu);
}
