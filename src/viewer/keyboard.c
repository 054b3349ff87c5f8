/* Keys and the gamepad become commands here. */
#include "viewer/input.h"

#include <assert.h>
#include <ctype.h>

/* The layout may change at any moment, and no host is told when. */
struct keymap keyboard_map(const struct viewer *viewer)
{
    return keymap_for(viewer->session->scene->type, viewer->layout);
}

/* A key's name in the bindings. */
static void name_key(const struct viewer *viewer, struct event event, char name[16])
{
    const int key = event.key;
    name[0] = name[1] = '\0';
    if (key == ' ')
        text_append(name, 16, "space");
    else if (key == KEY_DELETE)
        text_append(name, 16, "delete");
    else if (key >= KEY_F1)
        text_append(name, 16, "F%d", key - KEY_F1 + 1);
    else if (isdigit(key))
        name[0] = (char)key;
    else if (key < KEYMAP_PHYSICAL_KEYS)
        name[0] = keyboard_map(viewer).keys[key].name;
    if (event.shift && !name[1])
        name[0] = (char)toupper(name[0]);
}

static void toggle_panel(struct viewer *viewer)
{
    viewer->knows_help = true;
    probe_clear(&viewer->probe);
    if (viewer->has_panel)
        viewer->panel = !viewer->panel;
    else
        viewer_notify(viewer, "The panel needs a build with Dear ImGui (Debian: libimgui-dev)");
}

static void escape(struct viewer *viewer)
{
    if (viewer->help)
        viewer->help = false;
    else if (viewer->panel)
        toggle_panel(viewer);
    else
        viewer->requests.quit = true;
}

static void press(struct viewer *viewer, struct event event, const char *name,
                  struct command_lines *lines)
{
    const struct scene *scene = viewer->session->scene;
    const size_t scene_offset = event.shift ? SCENE_COUNT - 1 : 1;
    switch (event.key) {
    case KEY_TAB:
        command_lines_add(
            lines, "scene %s",
            scene_types[(scene_index(scene->type) + scene_offset) % SCENE_COUNT]->name);
        break;
    case KEY_ESCAPE: escape(viewer); break;
    case KEY_BACKSPACE: command_lines_add(lines, "reset"); break;
    case KEY_F1:
        viewer->help = !viewer->help;
        viewer->knows_help = true;
        break;
    case KEY_F2: toggle_panel(viewer); break;
    case KEY_F11: viewer->requests.full_screen = true; break;
    case KEY_F12: viewer->requests.screenshot = true; break;
    case KEY_LEFT: viewer->input.arrow_taps.x = -1; break;
    case KEY_RIGHT: viewer->input.arrow_taps.x = 1; break;
    case KEY_DOWN: viewer->input.arrow_taps.y = -1; break;
    case KEY_UP: viewer->input.arrow_taps.y = 1; break;
    default:
        if (text_is(name, "p"))
            viewer->paused = !viewer->paused;
        else if (text_is(name, "o"))
            viewer->hides_status = !viewer->hides_status;
        else
            binding_press(scene, name, false, lines);
    }
}

void keyboard_handle_key(struct viewer *viewer, struct event event)
{
    assert(event.key >= 0 && event.key < KEY_COUNT);
    viewer->input.held[event.key] = event.down;
    if (!event.down)
        return;
    char name[16];
    name_key(viewer, event, name);
    struct command_lines lines = {0};
    if (event.control) {
        if (text_is(name, "z") || text_is(name, "y"))
            command_lines_add(&lines, text_is(name, "z") && !event.shift ? "undo" : "redo");
    } else if (text_is(name, ".")) {
        viewer->paused = true;
        viewer->single_steps++;
    } else if (event.repeated) {
        binding_press(viewer->session->scene, name, true, &lines);
    } else {
        press(viewer, event, name, &lines);
    }
    viewer_run(viewer, &lines);
}

/* Gamepad buttons act as keys. */
void keyboard_handle_gamepad(struct viewer *viewer, struct gamepad gamepad)
{
    static const char *const keys[GAMEPAD_BUTTONS] = {"space", "h", "c", "v"};
    struct command_lines lines = {0};
    for (size_t i = 0; i < GAMEPAD_BUTTONS; i++)
        if (gamepad.buttons[i] && !viewer->input.gamepad.buttons[i])
            binding_press(viewer->session->scene, keys[i], false, &lines);
    viewer->input.gamepad = gamepad;
    viewer_run(viewer, &lines);
}

static float held_axis(const struct viewer *viewer, int negative_key, int positive_key,
                       float otherwise)
{
    const int held = viewer->input.held[positive_key] - viewer->input.held[negative_key];
    return held ? (float)held : otherwise;
}

vec2s keyboard_arrows(struct viewer *viewer)
{
    const vec2s tapped = viewer->input.arrow_taps;
    viewer->input.arrow_taps = glms_vec2_zero();
    return (vec2s){{held_axis(viewer, KEY_LEFT, KEY_RIGHT, tapped.x),
                    held_axis(viewer, KEY_DOWN, KEY_UP, tapped.y)}};
}

/* Applies a dead zone and rounds to tenths, so that a resting thumb doesn't fill the recording. */
static float quantize_axis(float axis)
{
    const float dead_zone = 0.1f;
    const float magnitude = fmaxf(fabsf(axis) - dead_zone, 0) / (1 - dead_zone);
    return copysignf(roundf(magnitude * 10) / 10, axis) + 0; /* adding 0 turns -0 into 0 */
}

vec3s keyboard_stick(const struct viewer *viewer)
{
    const vec3s pad = viewer->input.gamepad.stick;
    return (vec3s){{held_axis(viewer, 'A', 'D', quantize_axis(pad.x)),
                    held_axis(viewer, 'S', 'W', quantize_axis(pad.y)),
                    held_axis(viewer, 'F', 'R', quantize_axis(pad.z))}};
}
