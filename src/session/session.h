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
    struct scene_host host; /* how it starts; all but the runtime may be left out */
};

struct session {
    struct scene *scene;
    struct scene_host host;
    struct settings settings[SCENE_COUNT]; /* a scene keeps its own while another runs */
    struct scene *parked[SCENE_COUNT];     /* and is kept whole, if anything was built in it */
    uint64_t seed;
    uint64_t steps; /* in all: these never restart */
    uint64_t steps_in[SCENE_COUNT];
    double stepping_seconds; /* wall time */
    uint64_t commands;       /* counts those applied */
    uint64_t replacements;   /* counts the times that other work has taken the screen */
    struct timeline timeline;
    struct playhead playhead;
    uint64_t end; /* the step of the scripts' `end` line, or NO_END */
    /* Marks on a photo are scaled from the first to the second, which --set gave; or zeros. */
    struct extent scripts_grid, first_grid;
    struct outputs outputs;
    struct output recording;
    uint64_t recording_origin;    /* the step that it counts as 0 */
    bool unrecorded[SCENE_COUNT]; /* scenes whose settings may be from before it began */

    /* Between `setup` and `start`; otherwise the type is null. */
    const struct scene_type *coming_type;
    struct settings coming;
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

/* Runs a script from now on, and takes it over. One that names a scene at step 0 starts afresh, as
 * it would from the command line, and ends the scripts before it. A faulty one changes nothing. */
bool session_play(struct session *session, struct script *script, struct failure *failure);

/* Starts the scene again as it is set up, and records from there. Calm water is what lets the
 * recording replay by itself. Take a step before applying any command. */
bool session_record_afresh(struct session *session, const char *path, struct failure *failure);

/* Goes on with another session's recording, from its present step. Call at step 0, and
 * afterwards close only one of the two sessions' recordings. */
bool session_continue_recording(struct session *session, const struct session *other,
                                struct failure *failure);
bool session_stop_recording(struct session *session, struct failure *failure);

/* Applies the scripts' commands that are due; or skips all that are left. */
bool session_play_cues(struct session *session, struct failure *failure);
void session_drop_cues(struct session *session);

/* Runs a script, or opens a file in the present scene or, if it is not for that one, in another
 * that it is for. */
bool session_open_file(struct session *session, const char *path, struct failure *failure);

/* Ends the run. At a script's `end`, that step's commands are applied first: they are what a user
 * did between the last step and closing the window. */
bool session_finish(struct session *session, struct failure *failure);

bool session_describe(struct session *session, struct view view, struct frame *frame,
                      struct failure *failure);

/* interpreter.c. Carries out a command without recording it. */
bool session_interpret(struct session *session, const struct command *command,
                       struct failure *failure);

/* work.c. Call after a `set` or a `reset`, to deal with what the scene has set aside. */
void work_follow_up(struct session *session, bool applied);

/* Makes a new scene the present one. The one of its type before it leaves a checkpoint. */
void work_replace_scene(struct session *session, struct scene *scene, uint64_t former_seed);

/* Makes the parked scene of a type the present one, and starts it again. */
bool work_resume_scene(struct session *session, const struct scene_type *type,
                       struct failure *failure);

/* Writes the lines, from `setup` on, that start a scene again as it is set up now. */
void work_write_checkpoint(const struct scene *scene, uint64_t seed, struct text_buffer *script);

/* session_apply.c. As session_apply, for a line of a script. */
bool session_apply_cue(struct session *session, const struct command *command, bool may_undo_setup,
                       struct failure *failure);

/* Applies and records such lines. The scene's checkpoints stay as they are. */
bool session_restore(struct session *session, const char *checkpoint, struct failure *failure);

/* Undoes into the nearest checkpoint, or redoes. */
bool session_move_to_checkpoint(struct session *session, enum history_way way,
                                struct failure *failure);

/* The scene that lines are now meant for. */
const struct scene_type *session_addressee(const struct session *session);

/* dry_run.c. These find what would fail, and change nothing but what `outputs` knows of the inputs.
 * A timeline that names the scene `fresh` is taken to start from that one's defaults; with null, it
 * goes on from the session as it is. `end` gets the step of its first `end` line, or NO_END. */
bool session_check_timeline(struct session *session, const struct timeline *timeline,
                            const struct scene_type *fresh, uint64_t *end, struct failure *failure);
bool session_check_commands(const struct session *session, const struct command *commands,
                            size_t count, struct failure *failure);

/* Whether a line is one of the step-0 settings, which are all taken before the scene is made. */
static inline bool is_set_up(const struct cue *cue, const struct command *command)
{
    const enum verb verb = command->verb;
    return cue->step == 0 && (verb == VERB_SET || verb == VERB_SCENE || verb == VERB_SEED);
}

/* Simulated time, in all. */
double session_seconds(const struct session *session);

/* Everything but frame_ms. */
struct report session_report(const struct session *session);

#endif
