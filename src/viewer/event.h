/* The input events that a host passes to the viewer. */
#ifndef TARN_VIEWER_EVENT_H
#define TARN_VIEWER_EVENT_H

#include "viewer/keymap.h"

/* A printable key's code is its position, as in keymap.h. These are the other keys. */
enum key {
    KEY_ESCAPE = KEYMAP_PHYSICAL_KEYS,
    KEY_TAB,
    KEY_BACKSPACE,
    KEY_SHIFT,
    KEY_LEFT,
    KEY_RIGHT,
    KEY_UP,
    KEY_DOWN,
    KEY_DELETE,
    KEY_F1,
    KEY_F2,
    KEY_F11 = KEY_F1 + 10,
    KEY_F12,
    KEY_COUNT
};

enum mouse_button { MOUSE_LEFT, MOUSE_RIGHT, MOUSE_MIDDLE };
enum { GAMEPAD_BUTTONS = 4 };

struct gamepad {
    vec3s stick;                   /* to the right, ahead and up, each -1 to 1 */
    bool buttons[GAMEPAD_BUTTONS]; /* A, B, X and Y */
};

enum event_kind {
    EVENT_EXPOSE, /* the window needs drawing again */
    EVENT_MOVE,
    EVENT_LEAVE,
    EVENT_BUTTON,
    EVENT_WHEEL,
    EVENT_KEY,
    EVENT_GAMEPAD,
    EVENT_FILE
};

struct event {
    enum event_kind kind;
    vec2s position; /* from (0, 0) at the window's top left to (1, 1) */
    enum mouse_button button;
    int key;
    bool down, repeated;
    bool shift, control;
    float notches; /* of the wheel, away from the user */
    struct gamepad gamepad;
    const char *path;
};

#endif
