/* What has been built in a scene, in order, so that it can be undone and redone.
 *
 *     checkpoints  |  set-up changes  |  the user's changes  |  undone changes  |  checkpoints
 *       earlier    0              setup_count               done              count    later
 *
 * A change is small, and leaves the water running. The first ones set the scene up. A
 * checkpoint is a script of the whole scene, from before something replaced the user's work: a
 * preset, a new photo, new land. The session, not this module, restores checkpoints. */
#ifndef TARN_KIT_TOOLS_HISTORY_H
#define TARN_KIT_TOOLS_HISTORY_H

#include "io/text/text_buffer.h"

struct scene;

enum history_direction { UNDO, REDO };

struct change_type {
    /* `data` is the change's own, and may be altered. A failure leaves the scene as it was. */
    bool (*apply)(struct scene *scene, void *data, enum history_direction direction,
                  struct failure *failure);
    /* Optional: updates the simulation, once, after a run of grouped changes. */
    bool (*commit)(struct scene *scene, struct failure *failure);
};

enum { MAX_CHECKPOINTS = 8 }; /* in each direction; the farthest is dropped */

struct checkpoints {
    struct text_buffer scripts[MAX_CHECKPOINTS];
    size_t count;
};

/* Start with zeros. */
struct history {
    struct change {
        const struct change_type *type;
        size_t start, end; /* in `data` */
        bool grouped;      /* undone and redone together with the previous change */
    } * changes;
    size_t setup_count; /* the number of set-up changes; only their own script may undo them */
    size_t done, count, capacity;
    char *data;
    size_t data_capacity;

    struct checkpoints checkpoints[2]; /* indexed by UNDO and REDO */
    bool has_edits;                    /* the user has changed something since the set-up */
};

/* Reserves capacity for `count` changes, each with `size` bytes of data, so that adding them can't
 * fail. */
bool history_reserve(struct history *history, size_t count, size_t size, struct failure *failure);

/* Records a change that has been made, discards any that were undone, and returns the history's
 * copy of the data. Only changes of the same type are grouped. */
void *history_add(struct history *history, const struct change_type *type, const void *data,
                  size_t size, bool grouped);

/* The newest change that is done, if it is of this type; otherwise null. */
const struct change *history_newest(const struct history *history, const struct change_type *type);

static inline void *history_data(const struct history *history, const struct change *change)
{
    return history->data + change->start;
}

/* Call after extending the newest change, instead of adding another. */
void history_amend(struct history *history);

/* Whether there is a user's change to undo or redo. history_can_move also counts checkpoints. */
bool history_has_change(const struct history *history, enum history_direction direction);
bool history_can_move(const struct history *history, enum history_direction direction);

/* Undoes or redoes one run of grouped changes, of which there must be one. */
bool history_move(struct history *history, struct scene *scene, enum history_direction direction,
                  struct failure *failure);

/* Marks all changes so far as the scene's set-up. */
void history_end_setup(struct history *history);
void history_forget_changes(struct history *history);

/* Pushing takes ownership of the script, and popping passes it to the caller. */
void checkpoints_push(struct checkpoints *checkpoints, struct text_buffer *script);
struct text_buffer checkpoints_pop(struct checkpoints *checkpoints);
void checkpoints_clear(struct checkpoints *checkpoints);

void history_free(struct history *history);

#endif
