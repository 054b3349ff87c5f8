#include "render/lake.h"

#include "render/mesh.h"
#include "render/program.h"
#include "render/texture.h"

static void use_perspective(struct gpu *gpu, const struct frame *frame, const char *vertex,
                            const char *fragment)
{
    const struct frame_perspective *view = &frame->lake.perspective;
    program_use(gpu, vertex, fragment, "");
    uniform_vec2(gpu, "frame_size", (vec2s){{(float)frame->size.width, (float)frame->size.height}});
    uniform_vec2(gpu, "middle", view->middle);
    uniform_float(gpu, "focal_length", view->focal_length);
    uniform_float(gpu, "eye_height", view->eye_height);
    uniform_vec3(gpu, "right", view->right);
    uniform_vec3(gpu, "ahead", view->ahead);
    uniform_vec3(gpu, "down", view->down);
}

static void draw_rings(struct gpu *gpu, struct target *target, const struct frame *frame)
{
    static const struct vertex_format format = {
        sizeof(struct frame_ring),
        {{2, GL_FLOAT, offsetof(struct frame_ring, position)},
         {3, GL_FLOAT, offsetof(struct frame_ring, age)}}};
    const struct frame_lake *lake = &frame->lake;
    target_bind(gpu, target, (struct target_def){frame->size, TARGET_VECTOR});
    glClearColor(0, 0, 0, 0);
    glClear(GL_COLOR_BUFFER_BIT);
    use_perspective(gpu, frame, "ring.vert", "ring.frag");
    texture_bind_field(gpu, "image", &lake->ring_slopes);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE);
    sprites_draw(gpu, &format, lake->rings, lake->ring_count, lake->revision);
    glDisable(GL_BLEND);
}

void lake_draw(struct gpu *gpu, struct target *rings, const struct frame *frame, GLuint framebuffer)
{
    const struct frame_lake *lake = &frame->lake;
    glDisable(GL_DEPTH_TEST);
    if (lake->ring_count > 0)
        draw_rings(gpu, rings, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);

    use_perspective(gpu, frame, "screen.vert", "lake.frag");
    texture_bind_image(gpu, "image", &frame->picture, IMAGE_PHOTO);
    texture_bind_image(gpu, "shore_map", &lake->shore, IMAGE_MASK);
    texture_bind_image(gpu, "breeze_map", &lake->breeze, IMAGE_PATTERN);
    if (lake->ring_count > 0)
        program_bind(gpu, "ring_map", rings->colours);
    else /* WebGL wants every sampler to have something */
        texture_bind_image(gpu, "ring_map", &(struct frame_image){0}, IMAGE_PIXELS);
    uniform_vec2(gpu, "corner", lake->corner);
    uniform_vec2(gpu, "size", lake->size);
    uniform_float(gpu, "soft_edge", lake->soft_edge);
    uniform_vec3(gpu, "bright", lake->bright);
    uniform_vec3(gpu, "dark", lake->dark);
    uniform_vec2(gpu, "breeze_lengths", lake->breeze_lengths);
    uniform_float(gpu, "breeze_slope", lake->breeze_slope);
    uniform_int(gpu, "has_rings", lake->ring_count > 0);
    uniform_int(gpu, "opaque", lake->opaque);
    uniform_int(gpu, "premultiplied", lake->premultiplied);
    uniform_int(gpu, "shows_water", lake->shows_water);
    gpu_draw_fullscreen(gpu);
}
