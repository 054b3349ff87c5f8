/* Input handling, private to the viewer. */
#ifndef TARN_VIEWER_INPUT_H
#define TARN_VIEWER_INPUT_H

#include "viewer/viewer.h"

/* input.c. Acts on what is held down, once a frame. Returns whether that keeps things moving. */
bool input_update(struct viewer *viewer, double seconds);

/* Passes the mouse to the scene, interpolated by `fraction` from the position last passed to the
 * current one. `steps` steps are about to run. */
void input_follow_mouse(struct viewer *viewer, float fraction, int steps);
bool input_mouse_has_moved(const struct viewer *viewer);

/* tools.c. A press returns whether a tool took it. POINTER_DRAG also serves for a mouse that only
 * hovers. */
bool tools_press(struct viewer *viewer, bool shift, bool is_secondary);
void tools_follow_mouse(struct viewer *viewer, enum pointer_phase phase);
/* Before `steps` are taken with the pointer at a place in the frame. */
void tools_hold(struct viewer *viewer, vec2s position, int steps);

bool input_is_over_panel(const struct viewer *viewer);

/* The mouse's place in the frame, which a panel or a bar makes smaller than the window. */
vec2s input_position_in_frame(const struct viewer *viewer);

/* keyboard.c */
void keyboard_handle_key(struct viewer *viewer, struct event event);
void keyboard_handle_gamepad(struct viewer *viewer, struct gamepad gamepad);
struct keymap keyboard_map(const struct viewer *viewer);

/* The axes of the arrow keys, and of vehicle steering. */
vec2s keyboard_arrows(struct viewer *viewer);
vec3s keyboard_stick(const struct viewer *viewer);

#endif
