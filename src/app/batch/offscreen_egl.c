#include "app/batch/offscreen.h"

#define EGL_NO_X11
#include <EGL/egl.h>
#include <EGL/eglext.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_DEVICES = 16 };

struct offscreen {
    EGLDisplay display;
    EGLContext context;
    struct renderer *renderer;
};

static EGLContext make_context(EGLDisplay display)
{
    static const EGLint core[] = {EGL_CONTEXT_MAJOR_VERSION,
                                  3,
                                  EGL_CONTEXT_MINOR_VERSION,
                                  3,
                                  EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                  EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT,
                                  EGL_NONE};
    static const EGLint embedded[] = {EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE};
    const bool es = renderer_wants_es();
    const EGLint wanted[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT, EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (!eglBindAPI(es ? EGL_OPENGL_ES_API : EGL_OPENGL_API) ||
        !eglChooseConfig(display, wanted, &config, 1, &count) || count == 0)
        return EGL_NO_CONTEXT;
    return eglCreateContext(display, config, EGL_NO_CONTEXT, es ? embedded : core);
}

static bool try_display(struct offscreen *offscreen, EGLDisplay display)
{
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL))
        return false;
    EGLContext context = make_context(display);
    if (context == EGL_NO_CONTEXT ||
        !eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context)) {
        eglTerminate(display);
        return false;
    }
    offscreen->display = display;
    offscreen->context = context;
    return true;
}

/* Devices come first, because they list graphics cards before the software renderer. */
static bool connect(struct offscreen *offscreen)
{
    const PFNEGLGETPLATFORMDISPLAYEXTPROC get_display =
        (PFNEGLGETPLATFORMDISPLAYEXTPROC)eglGetProcAddress("eglGetPlatformDisplayEXT");
    const PFNEGLQUERYDEVICESEXTPROC query_devices =
        (PFNEGLQUERYDEVICESEXTPROC)eglGetProcAddress("eglQueryDevicesEXT");
    if (!get_display)
        return false;
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!query_devices || !query_devices(MAX_DEVICES, devices, &count))
        count = 0;
    for (EGLint i = 0; i < count; i++)
        if (try_display(offscreen, get_display(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    return try_display(offscreen, get_display(EGL_PLATFORM_SURFACELESS_MESA, NULL, NULL));
}

struct offscreen *offscreen_create(struct failure *failure)
{
    struct offscreen *offscreen = calloc(1, sizeof *offscreen);
    struct render_error error = {
        "EGL offers no OpenGL 3.3 here. Install a graphics driver or Mesa's "
        "software one (Debian: libegl-mesa0 and libgl1-mesa-dri). "
        "`tarn export` needs no OpenGL"};
    if (offscreen && connect(offscreen))
        offscreen->renderer = renderer_create(eglGetProcAddress, &error);
    if (offscreen && offscreen->renderer)
        return offscreen;
    failure_set(failure, ERROR_RUNTIME, "cannot draw: %s",
                offscreen ? error.message : "out of memory");
    offscreen_destroy(offscreen);
    return NULL;
}

void offscreen_destroy(struct offscreen *offscreen)
{
    if (offscreen && offscreen->context) {
        renderer_destroy(offscreen->renderer);
        eglMakeCurrent(offscreen->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
        eglDestroyContext(offscreen->display, offscreen->context);
        eglTerminate(offscreen->display);
        eglReleaseThread();
    }
    free(offscreen);
}

struct renderer *offscreen_renderer(const struct offscreen *offscreen)
{
    return offscreen->renderer;
}
