/* One run: a scene, the scripts that drive it and the recording that is made of it. */
#ifndef TARN_SESSION_SESSION_H
#define TARN_SESSION_SESSION_H

#include "session/outputs.h"
#include "session/timeline.h"

#define NO_END UINT64_MAX

struct text_list {
    const char **items;
    size_t count;
};

struct session_request {
    const struct scene_type *scene; /* null: the one that the scripts name, or the default */
    struct text_list presets;
    struct text_list scripts;
    struct text_list settings; /* KEY=VALUE */
    const char *file;          /* a value for the scene's file_param, or null */
    struct outputs outputs;
    bool has_seed;
    uint64_t seed;
    struct scene_host host; /* initial values; all but the runtime may be zero */
};

struct session {
    struct scene *scene;
    struct scene_host host;
    struct settings settings[SCENE_COUNT]; /* a scene keeps its own while another runs */
    struct scene *suspended[SCENE_COUNT];  /* inactive scenes in which something was built */
    uint64_t seed;
    uint64_t steps; /* the total over all scenes; never reset */
    uint64_t steps_in[SCENE_COUNT];
    double stepping_seconds; /* wall time */
    uint64_t commands;       /* how many have been applied */
    uint64_t generation;     /* counts each replacement of the scene or of the edits in it */
    struct timeline timeline;
    struct playhead playhead;
    uint64_t end; /* the step of the scripts' `end` line, or NO_END */
    /* The grid that the scripts were written for, and the one that --set gave; or zeros. Marks on a
     * photo are scaled from the first to the second. */
    struct extent scripts_grid, first_grid;
    struct outputs outputs;
    struct output recording;
    uint64_t recording_origin;    /* the session's step at the recording's step 0 */
    bool unrecorded[SCENE_COUNT]; /* scenes whose settings may predate the recording */

    /* The scene being configured between `setup` and `start`. At other times the type is null. */
    const struct scene_type *pending_type;
    struct settings pending_settings;
    uint64_t seed_before_setup;
    bool is_restoring; /* from a checkpoint */
};

/* Reads and checks everything, and makes the scene. Call session_close afterwards either way. */
bool session_open(struct session *session, const struct session_request *request,
                  struct failure *failure);
void session_close(struct session *session);

/* Starts recording, if `record` is not null, and applies the commands of step 0. */
bool session_begin(struct session *session, const char *record, struct failure *failure);

/* Runs `count` steps, each after the scripts' commands for it. */
bool session_advance(struct session *session, uint64_t count, enum showing showing,
                     struct failure *failure);

/* Applies and records a command now, between two steps. A failed one changes nothing. */
bool session_apply(struct session *session, const struct command *command, struct failure *failure);
bool session_run_line(struct session *session, const char *line, struct failure *failure);

/* Takes ownership of a script, and runs it from the current step. A script that names a scene at
 * step 0 starts afresh, as it would from the command line, and ends the scripts before it. A faulty
 * script changes nothing. */
bool session_play(struct session *session, struct script *script, struct failure *failure);

/* Starts the scene again as it is set up, and records from there. Calm water is what lets the
 * recording replay by itself. Take a step before applying any command. */
bool session_restart_recording(struct session *session, const char *path, struct failure *failure);

/* Continues another session's recording, from that session's current step. Call at step 0, and
 * afterwards close only one of the two sessions' recordings. */
bool session_continue_recording(struct session *session, const struct session *other,
                                struct failure *failure);
bool session_stop_recording(struct session *session, struct failure *failure);

/* Applies the scripts' commands that are due; or skips all that are left. */
bool session_play_cues(struct session *session, struct failure *failure);
void session_drop_cues(struct session *session);

/* Runs a script, or opens any other file in the current scene. If that scene can't open the file,
 * switches to one that can. */
bool session_open_file(struct session *session, const char *path, struct failure *failure);

/* Ends the run. At a script's `end`, that step's commands are applied first: they are what a user
 * did between the last step and closing the window. */
bool session_finish(struct session *session, struct failure *failure);

bool session_describe(struct session *session, struct view view, struct frame *frame,
                      struct failure *failure);

/* interpreter.c. Carries out a command without recording it. */
bool session_interpret(struct session *session, const struct command *command,
                       struct failure *failure);

/* work.c. Call after a `set` or a `reset`: rebuilds the user's work that the scene backed up, or
 * keeps it as a checkpoint. */
void edits_replay_or_checkpoint(struct session *session, bool applied);

/* Makes a new scene current. Any earlier scene of the same type is destroyed, and the user's work
 * in it becomes a checkpoint. */
void session_replace_scene(struct session *session, struct scene *scene, uint64_t former_seed);

/* Makes the parked scene of a type the present one, and starts it again. */
bool session_resume_scene(struct session *session, const struct scene_type *type,
                          struct failure *failure);

/* Writes the lines, from `setup` on, that start a scene again as it is set up now. */
void checkpoint_write(const struct scene *scene, uint64_t seed, struct text_buffer *script);

/* session_apply.c. As session_apply, for a line of a script. */
bool session_apply_cue(struct session *session, const struct command *command, bool may_undo_setup,
                       struct failure *failure);

/* Applies and records a checkpoint's lines. The scene's own checkpoints are unchanged. */
bool session_restore(struct session *session, const char *checkpoint, struct failure *failure);

/* The scene type that commands are parsed for: the pending one after `setup`, or else the current
 * one. */
const struct scene_type *session_target_type(const struct session *session);

/* dry_run.c. These find what would fail, and change nothing except the inputs noted in `outputs`.
 * With a `fresh_type`, the timeline starts from that scene's defaults; with null, it continues from
 * the session's state. `end` gets the step of the first `end` line, or NO_END. */
bool session_check_timeline(struct session *session, const struct timeline *timeline,
                            const struct scene_type *fresh_type, uint64_t *end,
                            struct failure *failure);
bool session_check_commands(const struct session *session, const struct command *commands,
                            size_t count, struct failure *failure);

/* Whether a line is one of the step-0 settings, which are all taken before the scene is made. */
static inline bool is_initial_setting(const struct cue *cue, const struct command *command)
{
    const enum verb verb = command->verb;
    return cue->step == 0 && (verb == VERB_SET || verb == VERB_SCENE || verb == VERB_SEED);
}

/* Simulated time, in all. */
double session_seconds(const struct session *session);

/* Everything but frame_ms. */
struct report session_report(const struct session *session);

#endif
