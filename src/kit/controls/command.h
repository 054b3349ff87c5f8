/* Commands: the one way in which keys, the mouse and scripts act on a scene. */
#ifndef TARN_KIT_CONTROLS_COMMAND_H
#define TARN_KIT_CONTROLS_COMMAND_H

#include "kit/controls/param.h"

enum { MAX_ARGUMENTS = 12 };

struct command;
struct scene;
struct scene_type;

/* An entry in a scene's command table. */
struct command_spec {
    const char *name;
    const char *help;
    const struct param *arguments; /* ends with a null name; null for none */
    size_t optional;               /* how many trailing arguments may be omitted, as a group */
    bool at_cell;                  /* the first two are X and Z, and must be on the grid */
    /* Optional: finds what would fail, such as a missing file, without running anything. */
    bool (*check)(const struct command *command, struct failure *failure);
    bool (*apply)(struct scene *scene, const struct command *command, struct failure *failure);
    bool has_trailing_defaults; /* optional arguments may also be omitted singly, from the end */
    bool on_file;               /* depends on the user's file, so links omit the command too */
    /* Optional, for a command that adds something: removes the newest such thing. A command that
     * has this goes into the undo history, which redoes it by applying it again. */
    void (*undo)(struct scene *scene);
    /* For a mark on a photo: how many leading arguments scale with the grid. They are X, Z pairs,
     * followed by a length if the count is odd. */
    size_t mark_numbers;
};

#define ARGUMENTS(...) ((const struct param[]){__VA_ARGS__, {0}})
#define NUMBER(label, minimum, maximum) \
    { \
        .name = (label), .type = PARAM_NUMBER, .low = (minimum), .high = (maximum) \
    }
#define INTEGER(label, minimum, maximum) \
    { \
        .name = (label), .type = PARAM_INTEGER, .low = (minimum), .high = (maximum) \
    }
/* The last argument of a command that can continue the previous one, so that both are undone
 * together. */
#define AGAIN \
    { \
        "again", PARAM_CHOICE, .words = WORDS("again") \
    }
/* For an `at_cell` command. The range is wide because command_check_cell checks the real one. */
#define CELL_ARGUMENTS(KIND) KIND("X", -1e9, 1e9), KIND("Z", -1e9, 1e9)

enum verb {
    VERB_SET,
    VERB_RESET,
    VERB_SCENE,
    VERB_SEED,
    VERB_END,
    VERB_SETUP,
    VERB_START,
    VERB_UNDO,
    VERB_REDO,
    VERB_CUSTOM
};

struct command {
    enum verb verb;
    const struct command_spec *spec; /* VERB_CUSTOM */
    size_t param;                    /* VERB_SET, with the value as the first argument */
    const struct scene_type *scene;  /* VERB_SCENE and VERB_SETUP */
    uint64_t seed;                   /* VERB_SEED */
    bool empty;                      /* VERB_RESET and VERB_SCENE: without what has been built */
    size_t count;
    struct value arguments[MAX_ARGUMENTS];
    char path[PATH_LIMIT]; /* the storage behind a file argument */
};

/* Refuses a command whose cell is not on the grid. */
bool command_check_cell(const struct command *command, struct extent grid, struct failure *failure);

size_t command_argument_count(const struct command_spec *spec);

/* Appends, for instance, "drop X Z AMOUNT [RADIUS]". */
void command_append_usage(char *buffer, size_t size, const struct command_spec *spec);

static inline float argument(const struct command *command, size_t index)
{
    return (float)command->arguments[index].number;
}

static inline float argument_or(const struct command *command, size_t index, float otherwise)
{
    return index < command->count ? argument(command, index) : otherwise;
}

/* For a command whose last argument is AGAIN: whether `again` was given. */
static inline bool command_has_again(const struct command *command)
{
    return command->count == command_argument_count(command->spec);
}

/* Command lines that a key or the mouse has produced, for the session to run. */
struct command_lines {
    size_t count;
    char line[8][PATH_LIMIT];
};

void command_lines_add(struct command_lines *lines, const char *format, ...) PRINTF_LIKE(2);

/* Adds commands that are separated by semicolons. */
void command_lines_add_all(struct command_lines *lines, const char *text);

#endif
