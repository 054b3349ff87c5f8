#include "render/frame_block.h"
#include "render/lake.h"
#include "render/marker.h"
#include "render/picture.h"
#include "render/program.h"
#include "render/realistic/realistic.h"
#include "render/shader_source.h"
#include "render/sheet.h"
#include "render/sketch.h"
#include "render/stereo.h"
#include "render/upload.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define render_fail(error, ...) \
    (snprintf((error)->message, sizeof((error)->message), __VA_ARGS__), false)

enum { ANTIALIASING_SAMPLES = 4 };

struct renderer {
    struct gpu gpu;
    GLuint frame_block;
    struct target memory;
    struct target multisampled;
    struct target rings; /* of a lake */
    struct sheet_pass sheet;
    struct realistic *realistic; /* made when it is first wanted */
    struct stereo_pass stereo;
    bool postpones;
};

/* In a browser OpenGL is linked in, and needs no loader. */
#ifndef __EMSCRIPTEN__
bool renderer_wants_es(void)
{
    const char *asked = getenv("TARN_GL");
    return asked && strcmp(asked, "es") == 0;
}

static bool load_opengl(gl_loader loader, struct render_error *error)
{
    const PFNGLGETSTRINGPROC get_string = (PFNGLGETSTRINGPROC)loader("glGetString");
    const char *name = get_string ? (const char *)get_string(GL_VERSION) : NULL;
    const bool is_es = name && strstr(name, "OpenGL ES");
    const int version = is_es ? gladLoadGLES2(loader) : gladLoadGL(loader);
    return version >= (is_es ? GLAD_MAKE_VERSION(3, 0) : GLAD_MAKE_VERSION(3, 3)) ||
           render_fail(error, "Tarn needs OpenGL 3.3, and the graphics driver has %d.%d",
                       GLAD_VERSION_MAJOR(version), GLAD_VERSION_MINOR(version));
}

struct renderer *renderer_create(gl_loader loader, struct render_error *error)
{
    if (!load_opengl(loader, error))
        return NULL;
    struct renderer *renderer = renderer_create_in_context();
    if (!renderer)
        (void)render_fail(error, "out of memory");
    return renderer;
}
#endif

struct renderer *renderer_create_in_context(void)
{
    struct renderer *renderer = calloc(1, sizeof *renderer);
    if (renderer)
        gpu_open(&renderer->gpu);
    return renderer;
}

void renderer_destroy(struct renderer *renderer)
{
    if (!renderer)
        return;
    target_destroy(&renderer->memory);
    target_destroy(&renderer->multisampled);
    target_destroy(&renderer->rings);
    target_destroy(&renderer->stereo.picture);
    sheet_pass_destroy(&renderer->sheet);
    realistic_destroy(renderer->realistic);
    glDeleteBuffers(1, &renderer->frame_block);
    programs_destroy(&renderer->gpu);
    uploads_destroy(&renderer->gpu);
    gpu_close(&renderer->gpu);
    free(renderer);
}

bool renderer_check_driver(struct render_error *error)
{
    const GLenum code = glGetError();
    if (code == GL_OUT_OF_MEMORY)
        return render_fail(error,
                           "the graphics driver is out of memory; choose a smaller grid or size");
    return code == GL_NO_ERROR ||
           render_fail(error, "the graphics driver reported error 0x%04X", code);
}

static struct target_def display_def(struct extent size, int samples)
{
    return (struct target_def){size, TARGET_RGBA8, .has_depth = true, samples};
}

static bool is_multisampled(const struct frame *frame)
{
    return frame->look == LOOK_SMOOTH ||
           (frame->look == LOOK_CLASSIC && !frame->picture.pixels && !frame->lake.shore.pixels &&
            (frame->antialiasing == ANTIALIAS_EDGES || frame->antialiasing == ANTIALIAS_TEMPORAL));
}

static void draw_sheet(struct renderer *renderer, const struct frame *frame, GLuint framebuffer)
{
    struct gpu *gpu = &renderer->gpu;
    struct frame_block block = {0};
    frame_block_set_view(&block, frame);
    frame_block_upload(&renderer->frame_block, &block);
    if (is_multisampled(frame))
        target_bind(gpu, &renderer->multisampled, display_def(frame->size, ANTIALIASING_SAMPLES));
    sheet_pass_draw(gpu, &renderer->sheet, frame);
    if (is_multisampled(frame))
        target_copy(gpu, &renderer->multisampled, framebuffer, frame->size);
}

static bool is_realistic(const struct frame *frame)
{
    return frame->look == LOOK_REALISTIC && !frame->picture.pixels && !frame->lake.shore.pixels;
}

/* `framebuffer` is bound before and after. */
static void draw_view(struct renderer *renderer, const struct frame *frame, GLuint framebuffer)
{
    struct gpu *gpu = &renderer->gpu;
    if (gpu->failed)
        return;
    /* The other looks have a few small programs, and clear the window before they use them. */
    gpu->may_postpone = renderer->postpones && is_realistic(frame);
    if (frame->lake.shore.pixels)
        lake_draw(gpu, &renderer->rings, frame, framebuffer);
    else if (frame->picture.pixels)
        picture_draw(gpu, frame);
    else if (frame->look == LOOK_REALISTIC)
        realistic_draw(gpu, &renderer->realistic, frame, framebuffer);
    else
        draw_sheet(renderer, frame, framebuffer);
    gpu->may_postpone = false;
    marker_draw(gpu, frame);
}

static void draw_both_eyes(struct renderer *renderer, const struct frame *frame, GLuint framebuffer)
{
    struct stereo_pass *stereo = &renderer->stereo;
    for (enum eye eye = EYE_RIGHT; eye <= EYE_LEFT; eye++) {
        const struct frame eye_frame = stereo_frame(frame, eye);
        target_bind(&renderer->gpu, &stereo->picture, display_def(eye_frame.size, 0));
        draw_view(renderer, &eye_frame, stereo->picture.framebuffer);
        stereo_place(&renderer->gpu, stereo, frame, eye, framebuffer);
    }
}

bool renderer_draw(struct renderer *renderer, const struct frame *frame,
                   enum destination destination, struct render_error *error)
{
    assert(frame->size.width > 0 && frame->size.height > 0);
    struct gpu *gpu = &renderer->gpu;
    gpu->failed = false;
    if (is_realistic(frame) && !shader_source_has_realistic())
        return gpu->postponed = true;
    const size_t unfinished = gpu->postponed ? programs_poll(gpu) : 0;
    if (unfinished > 0 && renderer->postpones && frame->look == LOOK_REALISTIC && !gpu->failed)
        return true;
    gpu->frame++;
    gpu->triangles = 0;
    gpu->postponed = false;
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, frame->size.width, frame->size.height);

    /* Samples resolve only into the same format, which a window's may not be. */
    const bool stereo = frame->stereo.mode != STEREO_OFF;
    const bool offscreen = destination == TO_MEMORY || (is_multisampled(frame) && !stereo);
    if (offscreen)
        target_bind(gpu, &renderer->memory, display_def(frame->size, 0));
    const GLuint framebuffer = offscreen ? renderer->memory.framebuffer : 0;
    if (stereo)
        draw_both_eyes(renderer, frame, framebuffer);
    else
        draw_view(renderer, frame, framebuffer);
    sketch_draw(gpu, frame);
    if (offscreen && destination == TO_WINDOW)
        target_copy(gpu, &renderer->memory, 0, frame->size);
    uploads_sweep(gpu);

    /* After our own failure, the driver's errors are a consequence, and are only cleared. In a
     * browser glGetError is a round trip to another process, and errors persist, so ES is seldom
     * checked. */
    const bool checks_driver =
        gpu->failed ||
        (!gpu->postponed && (!gpu->is_es || destination == TO_MEMORY || gpu->frame % 64 == 1));
    const bool driver_ok = !checks_driver || renderer_check_driver(error);
    if (gpu->failed)
        *error = gpu->error;
    return driver_ok && !gpu->failed;
}

void renderer_allow_postponing(struct renderer *renderer, bool allowed)
{
    renderer->postpones = allowed;
}

bool renderer_has_postponed(const struct renderer *renderer)
{
    return renderer->gpu.postponed;
}

size_t renderer_program_count(const struct renderer *renderer)
{
    return renderer->gpu.program_count;
}

unsigned renderer_memory(const struct renderer *renderer)
{
    return renderer->memory.framebuffer;
}

void renderer_set_quad_buffer(struct renderer *renderer, eye_selector *select)
{
    renderer->stereo.select_eye = select;
}

bool renderer_has_quad_buffer(const struct renderer *renderer)
{
    return renderer->stereo.select_eye != NULL;
}

void renderer_finish(struct renderer *renderer)
{
    (void)renderer;
    glFinish();
}

size_t renderer_triangles(const struct renderer *renderer)
{
    return renderer->gpu.triangles;
}

const char *renderer_device(void)
{
    const char *device = (const char *)glGetString(GL_RENDERER);
    return device ? device : "unknown";
}
