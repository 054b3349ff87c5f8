/* Draws frames with OpenGL 3.3. Every call needs the context that the renderer was made in. */
#ifndef TARN_RENDER_RENDERER_H
#define TARN_RENDER_RENDERER_H

#include "frame/frame.h"

struct renderer;

struct render_error {
    char message[1024];
};

typedef void (*gl_function)(void);
typedef gl_function (*gl_loader)(const char *name);

/* Returns null on failure. */
struct renderer *renderer_create(gl_loader loader, struct render_error *error);
/* Another, once renderer_create has loaded OpenGL. Revisions only tell apart the frames of one
 * source, so each source needs its own renderer. */
struct renderer *renderer_create_in_context(void);
void renderer_destroy(struct renderer *renderer);

enum destination { TO_WINDOW, TO_MEMORY };

bool renderer_draw(struct renderer *renderer, const struct frame *frame,
                   enum destination destination, struct render_error *error);

/* Starts to read back the frame last drawn to memory. Others may be drawn before it is collected.
 */
void renderer_start_reading(struct renderer *renderer);

/* Copies it out, as opaque RGBA with rows from the top. */
bool renderer_collect(struct renderer *renderer, uint8_t *pixels, struct render_error *error);

/* Waits until all that was asked for has been drawn. */
void renderer_finish(struct renderer *renderer);

/* In the last frame. */
size_t renderer_triangles(const struct renderer *renderer);

/* The driver's name for itself. */
const char *renderer_device(void);

#endif
