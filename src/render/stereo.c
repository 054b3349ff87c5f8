#include "render/stereo.h"

#include "render/program.h"

/* The cameras stay parallel. Turning them inward would give vertical disparity. */
struct frame stereo_frame(const struct frame *frame, enum eye eye)
{
    struct frame eye_frame = *frame;
    struct frame_camera *camera = &eye_frame.camera;
    const float offset = frame->stereo.separation * (eye == EYE_RIGHT ? 0.5f : -0.5f);
    const vec3s right = glms_normalize(
        glms_cross(glms_normalize(glms_vec3_sub(camera->target, camera->eye)), GLMS_YUP));
    camera->eye = glms_vec3_muladds(right, offset, camera->eye);
    camera->target = glms_vec3_muladds(right, offset, camera->target);
    camera->skew = offset / frame->stereo.convergence;
    if (frame->stereo.mode == STEREO_SIDE_BY_SIDE)
        eye_frame.size.width = (frame->size.width + 1) / 2;
    eye_frame.stereo.mode = STEREO_OFF;
    return eye_frame;
}

void stereo_place(struct gpu *gpu, const struct stereo_pass *pass, const struct frame *frame,
                  enum eye eye, GLuint framebuffer)
{
    if (!gpu_can_draw(gpu))
        return;
    const enum frame_stereo_mode mode = frame->stereo.mode;
    const struct extent size = pass->picture.def.size;
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (mode == STEREO_ANAGLYPH && eye == EYE_LEFT) {
        program_use(gpu, "screen.vert", "anaglyph.frag", "");
        program_bind(gpu, "image", pass->picture.colours);
        glDisable(GL_DEPTH_TEST);
        glColorMask(GL_TRUE, GL_FALSE, GL_FALSE, GL_FALSE);
        gpu_draw_fullscreen(gpu);
        glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        return;
    }
    const int left =
        mode == STEREO_SIDE_BY_SIDE && eye == EYE_RIGHT ? frame->size.width - size.width : 0;
    if (mode == STEREO_QUAD_BUFFER)
        pass->select_eye(eye);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, pass->picture.framebuffer);
    glBlitFramebuffer(0, 0, size.width, size.height, left, 0, left + size.width, size.height,
                      GL_COLOR_BUFFER_BIT, GL_NEAREST);
    if (mode == STEREO_QUAD_BUFFER)
        pass->select_eye(EYE_BOTH);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
}
