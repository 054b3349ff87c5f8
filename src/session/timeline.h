/* The lines of all of a run's presets and scripts, merged in order of step. */
#ifndef TARN_SESSION_TIMELINE_H
#define TARN_SESSION_TIMELINE_H

#include "io/text/script.h"
#include "session/command_text.h"

enum { MAX_SCRIPTS = 64 };

struct timeline {
    size_t count;
    struct script scripts[MAX_SCRIPTS];
};

/* A place in a timeline. All zeros is its start. */
struct playhead {
    size_t next[MAX_SCRIPTS];
};

struct cue {
    const struct script *script;
    uint64_t step;
    uint32_t number;
    const char *text;
};

/* Within a step, scripts take their turns in the order in which they were added. */
bool timeline_add_preset(struct timeline *timeline, const char *name, struct failure *failure);
bool timeline_add_script(struct timeline *timeline, const char *path, struct failure *failure);

/* Adds a script to a timeline that is playing, and leaves `script` empty. */
bool timeline_adopt(struct timeline *timeline, struct playhead *playhead, struct script *script,
                    struct failure *failure);
void timeline_free(struct timeline *timeline);

/* The step of the next line; UINT64_MAX if there is none. */
uint64_t timeline_next_step(const struct timeline *timeline, const struct playhead *playhead);

/* Takes the next line, if its step is at most `step`. */
bool timeline_take(const struct timeline *timeline, struct playhead *playhead, uint64_t step,
                   struct cue *cue);

/* Starts a failure's message with the cue's file and line. Returns false. */
bool cue_prefix_error(const struct cue *cue, struct failure *failure);

/* The presets that ship in the program. Each starts with a comment that says what it is. */
struct preset {
    char name[64];
    char scene[64];
    char help[160];
    struct bytes text;
};

bool preset_at(size_t index, struct preset *preset);

/* Call script_free afterwards either way. */
bool preset_load(struct script *script, const char *name, struct failure *failure);

#endif
