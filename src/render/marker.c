#include "render/marker.h"

#include "render/program.h"

_Static_assert(FRAME_MARKER_POINTS == 48, "marker.vert has the same number");

bool marker_draw(struct marker *marker, const struct frame *frame, struct render_error *error)
{
    if (!program_use(&marker->program, "marker.vert", "marker.frag", "", error))
        return false;
    const mat4s view_projection = frame_view_projection(frame);
    vec4s points[FRAME_MARKER_POINTS];
    for (int i = 0; i < FRAME_MARKER_POINTS; i++) {
        points[i] = glms_mat4_mulv(view_projection, glms_vec4(frame->marker.points[i], 1));
        if (points[i].w < frame->camera.nearest)
            return true;
    }
    uniform_vec4s(marker->program, "points", points, FRAME_MARKER_POINTS);
    uniform_float(marker->program, "aspect", frame_aspect(frame));

    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    draw_without_buffers(&marker->layout, GL_TRIANGLE_STRIP, 2 * (FRAME_MARKER_POINTS + 1));
    glDisable(GL_BLEND);
    return true;
}

void marker_destroy(struct marker *marker)
{
    glDeleteProgram(marker->program);
    glDeleteVertexArrays(1, &marker->layout);
}
