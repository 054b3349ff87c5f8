/* Which key does what, on the user's own keyboard.
 *
 * Steering uses physical positions, so that it falls under the left hand on any layout. Every other
 * key goes by what is printed on it. A letter that steering has taken, or that the layout lacks,
 * moves to a key that is free, so no key does two things and nothing is out of reach. */
#ifndef TARN_VIEWER_KEYMAP_H
#define TARN_VIEWER_KEYMAP_H

#include "kit/scene.h"

/* A key's physical position is named by what a US keyboard prints there, with letters as
 * capitals. */
enum { KEYMAP_PHYSICAL_KEYS = 128 };

struct keymap {
    struct keymap_key {
        char name;       /* in the bindings; 0 for none */
        char printed[8]; /* on the key, in UTF-8 */
    } keys[KEYMAP_PHYSICAL_KEYS];
};

/* What the key at a position types without Shift, or null. */
typedef const char *keyboard_layout(int position);

/* With a null layout, the keyboard is a US one. */
struct keymap keymap_for(const struct scene_type *type, keyboard_layout *layout);

/* Appends a binding's `shown`, with each key as the user's keyboard has it. */
void keymap_append_keys(const struct keymap *keymap, const struct binding *binding, char *buffer,
                        size_t size);

/* Appends a line "keys\thelp\n" for each binding of the scene, then for those of every scene. With
 * a running `scene`, those that would do nothing now are left out. */
void keymap_append_help(const struct keymap *keymap, const struct scene_type *type,
                        const struct scene *scene, char *buffer, size_t size);

#endif
