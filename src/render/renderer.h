/* Draws frames with OpenGL 3.3 or OpenGL ES 3.0. Every call needs the context that the renderer was
 * made in. */
#ifndef TARN_RENDER_RENDERER_H
#define TARN_RENDER_RENDERER_H

#include "frame/frame.h"

struct renderer;

struct render_error {
    char message[1024];
};

typedef void (*gl_function)(void);
typedef gl_function (*gl_loader)(const char *name);

/* TARN_GL=es asks for OpenGL ES, which is what browsers and phones have. */
bool renderer_wants_es(void);

/* Returns null on failure. */
struct renderer *renderer_create(gl_loader loader, struct render_error *error);
/* Another, once renderer_create has loaded OpenGL. Revisions only tell apart the frames of one
 * source, so each source needs its own renderer. */
struct renderer *renderer_create_in_context(void);
void renderer_destroy(struct renderer *renderer);

enum destination { TO_WINDOW, TO_MEMORY };

bool renderer_draw(struct renderer *renderer, const struct frame *frame,
                   enum destination destination, struct render_error *error);

/* A realistic frame needs some 25 programs, which a browser may take seconds to compile. If this is
 * allowed, renderer_draw submits them together and leaves the destination as it was. Call it again,
 * now and then, until it has not postponed the frame. */
void renderer_allow_postponing(struct renderer *renderer, bool allowed);
bool renderer_has_postponed(const struct renderer *renderer);

/* The page is built without the realistic look's shaders, and its frames are postponed until it has
 * been given them, as the embedding tool packs them. They must stay where they are. */
void renderer_supply_shaders(const char *names_and_texts);

/* How many programs it has compiled. */
size_t renderer_program_count(const struct renderer *renderer);

/* The framebuffer that has the frame last drawn to memory. */
unsigned renderer_memory(const struct renderer *renderer);

/* For a window with a quad buffer: the host's way to direct drawing to one eye, or to both. */
enum eye { EYE_RIGHT, EYE_LEFT, EYE_BOTH };
typedef void eye_selector(enum eye eye);
void renderer_set_quad_buffer(struct renderer *renderer, eye_selector *select);
bool renderer_has_quad_buffer(const struct renderer *renderer);

/* Reports whatever error OpenGL has had since the last call. */
bool renderer_check_driver(struct render_error *error);

/* Waits until all that was asked for has been drawn. */
void renderer_finish(struct renderer *renderer);

/* In the last frame. */
size_t renderer_triangles(const struct renderer *renderer);

/* The driver's name for itself. */
const char *renderer_device(void);

#endif
