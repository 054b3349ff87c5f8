#include "render/frame_block.h"

#include <assert.h>

_Static_assert(FRAME_LIGHTS == 3, "frame.glsl has the same number");
_Static_assert(offsetof(struct frame_block, clock) == 616, "frame.glsl has this layout");

void frame_block_set_view(struct frame_block *block, const struct frame *frame)
{
    assert(frame->light_count >= 0 && frame->light_count <= FRAME_LIGHTS);
    const struct frame_camera *camera = &frame->camera;
    block->view_projection = frame_view_projection(frame);
    block->eye = camera->eye;
    block->nearest = camera->nearest;
    block->farthest = camera->farthest;
    block->pixel_angle = 2 * tanf(glm_rad(camera->field_of_view) / 2) / (float)frame->size.height;

    struct frame_camera centred = *camera;
    centred.target = glms_vec3_sub(camera->target, camera->eye);
    centred.eye = GLMS_VEC3_ZERO;
    centred.nearest = 1;
    centred.farthest = 2;
    block->screen_to_ray = glms_mat4_inv(camera_view_projection(&centred, frame_aspect(frame)));

    block->light_count = frame->light_count;
    for (int i = 0; i < frame->light_count; i++) {
        const struct frame_light *light = &frame->lights[i];
        block->light_position_and_range[i] = glms_vec4(light->position, light->range);
        block->light_colour_and_falloff[i] = glms_vec4(light->colour, light->falloff);
    }
}

void frame_block_upload(GLuint *buffer, const struct frame_block *block)
{
    if (!*buffer)
        glGenBuffers(1, buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, *buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof *block, block, GL_STREAM_DRAW);
}
