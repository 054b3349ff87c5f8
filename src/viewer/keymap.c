#include "viewer/keymap.h"

#include <ctype.h>
#include <string.h>

static const char positions[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZ.,/;'[]\\-=`", steering[] = "WASDRF",
                  names[] = "abcdefghijklmnopqrstuvwxyz.";

/* keyboard.c carries these out. */
static const struct binding window_bindings[] = {
    {"F1", "F1", "help"},
    {"F2", "F2", "control panel"},
    {"o", "O", "hide or show the statistics"},
    {.shown = "Drop a script", "run it"},
    {"Tab", "Tab, Shift-Tab", "next, previous scene"},
    {"p", "P", "pause"},
    {".", ".", "pause, and take one step"},
    {"Backspace", "Backspace", "restart"},
    {.shown = "Ctrl-Z, Ctrl-Y", "undo, redo"},
    {"F11", "F11", "full screen"},
    {"F12", "F12", "screenshot"},
    {"Esc", "Esc", "close a panel, or else quit"},
    {0},
};

static bool is_bound(const struct scene_type *type, char name)
{
    const char key[] = {name, '\0'};
    for (const struct binding *binding = window_bindings; !binding_is_end(binding); binding++)
        if (binding->key && strcmp(binding->key, key) == 0)
            return true;
    const struct binding *binding = binding_find(type, key);
    return binding && binding_applies(binding, type, NULL);
}

static const struct keymap_key *find_name(const struct keymap *keymap, char name)
{
    for (const char *position = positions; *position; position++)
        if (keymap->keys[(int)*position].name == name)
            return &keymap->keys[(int)*position];
    return NULL;
}

static bool is_free(const struct keymap *keymap, const struct scene_type *type, char position)
{
    return !(strchr(steering, position) && binding_any_steers(type)) &&
           !is_bound(type, keymap->keys[(int)position].name);
}

/* Moves a binding to a free key. Its US position is preferred, since users look there first. */
static void assign_free_key(struct keymap *keymap, const struct scene_type *type, char name)
{
    const char *position = strchr(positions, toupper(name));
    if (!is_free(keymap, type, *position))
        for (position = positions; *position && !is_free(keymap, type, *position);)
            position++;
    keymap->keys[(int)*position].name = name;
}

struct keymap keymap_for(const struct scene_type *type, keyboard_layout *layout)
{
    struct keymap keymap = {0};
    const bool steers = binding_any_steers(type);
    for (const char *position = positions; *position; position++) {
        struct keymap_key *key = &keymap.keys[(int)*position];
        const char *typed = layout ? layout(*position) : NULL;
        const char us[] = {(char)tolower(*position), '\0'};
        /* Keyboards for other alphabets carry the Latin letters too, in their US places. */
        const bool latin = typed && (unsigned char)typed[0] < 0xCA && (unsigned char)typed[0] > ' ';
        snprintf(key->printed, sizeof key->printed, "%s", latin ? typed : us);
        if (!key->printed[1] && !(steers && strchr(steering, *position)) &&
            !find_name(&keymap, key->printed[0]))
            key->name = key->printed[0];
    }
    for (const char *name = names; *name; name++)
        if (is_bound(type, *name) && !find_name(&keymap, *name))
            assign_free_key(&keymap, type, *name);
    return keymap;
}

static void append_key(const struct keymap *keymap, const struct binding *binding, char letter,
                       char *buffer, size_t size)
{
    const struct keymap_key *key = binding->action == ACTION_STEER
                                       ? &keymap->keys[(int)letter]
                                       : find_name(keymap, (char)tolower(letter));
    if (!key)
        text_append(buffer, size, "%c", letter);
    else if (key->printed[1] || !isupper(letter))
        text_append(buffer, size, "%s", key->printed);
    else
        text_append(buffer, size, "%c", toupper(key->printed[0]));
}

void keymap_append_keys(const struct keymap *keymap, const struct binding *binding, char *buffer,
                        size_t size)
{
    bool on_pad = false;
    for (const char *word = binding->shown; *word;) {
        const size_t length = strcspn(word, ", "), gap = strspn(word + length, ", ");
        /* A key is a letter by itself; in "Drop a file" it is not. */
        if (length == 1 && !on_pad && (binding->key || binding->action == ACTION_STEER))
            append_key(keymap, binding, *word, buffer, size);
        else
            text_append(buffer, size, "%.*s", (int)length, word);
        text_append(buffer, size, "%.*s", (int)gap, word + length);
        on_pad = strncmp(word, "pad ", 4) == 0;
        word += length + gap;
    }
}

static void append_table(const struct keymap *keymap, const struct binding *table,
                         const struct scene_type *type, const struct scene *scene, char *buffer,
                         size_t size)
{
    for (const struct binding *binding = table; !binding_is_end(binding); binding++) {
        if (!binding->shown || !binding_applies(binding, type, scene))
            continue;
        keymap_append_keys(keymap, binding, buffer, size);
        text_append(buffer, size, "\t%s\n", binding->help);
    }
}

void keymap_append_help(const struct keymap *keymap, const struct scene_type *type,
                        const struct scene *scene, char *buffer, size_t size)
{
    for (size_t i = 0; type->bindings[i]; i++)
        append_table(keymap, type->bindings[i], type, scene, buffer, size);
    append_table(keymap, window_bindings, type, scene, buffer, size);
}
