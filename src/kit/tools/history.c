#include "kit/tools/history.h"

#include <assert.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

static size_t align_up(size_t size)
{
    return (size + alignof(max_align_t) - 1) / alignof(max_align_t) * alignof(max_align_t);
}

static size_t used_bytes(const struct history *history)
{
    return history->done > 0 ? history->changes[history->done - 1].end : 0;
}

bool history_reserve(struct history *history, size_t count, size_t size, struct failure *failure)
{
    const size_t changes = history->done + count,
                 bytes = used_bytes(history) + count * align_up(size);
    if (changes > history->capacity) {
        struct change *grown = realloc(history->changes, 2 * changes * sizeof *grown);
        if (!grown)
            return fail_memory(failure);
        history->changes = grown;
        history->capacity = 2 * changes;
    }
    if (bytes > history->data_capacity) {
        char *grown = realloc(history->data, 2 * bytes);
        if (!grown)
            return fail_memory(failure);
        history->data = grown;
        history->data_capacity = 2 * bytes;
    }
    return true;
}

void history_amend(struct history *history)
{
    history->count = history->done;
    history->has_edits = true;
    checkpoints_clear(&history->checkpoints[REDO]);
}

void *history_add(struct history *history, const struct change_type *type, const void *data,
                  size_t size, bool grouped)
{
    const size_t start = used_bytes(history);
    const struct change change = {type, start, start + align_up(size),
                                  grouped && history->done > history->setup_count &&
                                      history_newest(history, type)};
    assert(history->done < history->capacity && change.end <= history->data_capacity);
    history->changes[history->done++] = change;
    history_amend(history);
    return memcpy(history->data + start, data, size);
}

const struct change *history_newest(const struct history *history, const struct change_type *type)
{
    const struct change *newest = history->done > 0 ? &history->changes[history->done - 1] : NULL;
    return newest && newest->type == type ? newest : NULL;
}

bool history_has_change(const struct history *history, enum history_direction direction)
{
    return direction == UNDO ? history->done > history->setup_count
                             : history->done < history->count;
}

bool history_can_move(const struct history *history, enum history_direction direction)
{
    return history_has_change(history, direction) || history->checkpoints[direction].count > 0;
}

static bool move_one(struct history *history, struct scene *scene, enum history_direction direction,
                     struct failure *failure)
{
    const struct change *change = &history->changes[history->done - (direction == UNDO)];
    if (!change->type->apply(scene, history_data(history, change), direction, failure))
        return false;
    history->done = direction == UNDO ? history->done - 1 : history->done + 1;
    return true;
}

bool history_move(struct history *history, struct scene *scene, enum history_direction direction,
                  struct failure *failure)
{
    assert(direction == UNDO ? history->done > 0 : history->done < history->count);
    const size_t before = history->done;
    const struct change_type *type = history->changes[before - (direction == UNDO)].type;
    bool moved;
    do
        moved = move_one(history, scene, direction, failure);
    while (moved && history->done < history->count && history->changes[history->done].grouped);
    moved = moved && (!type->commit || type->commit(scene, failure));

    /* On failure, roll back the changes that did move. */
    struct failure ignored;
    while (!moved && history->done != before &&
           move_one(history, scene, direction == UNDO ? REDO : UNDO, &ignored))
        continue;
    history->setup_count =
        history->setup_count < history->done ? history->setup_count : history->done;
    return moved;
}

void history_end_setup(struct history *history)
{
    history->setup_count = history->count = history->done;
    history->has_edits = false;
}

void history_forget_changes(struct history *history)
{
    history->setup_count = history->done = history->count = 0;
}

void checkpoints_push(struct checkpoints *checkpoints, struct text_buffer *script)
{
    struct text_buffer *scripts = checkpoints->scripts;
    if (checkpoints->count == MAX_CHECKPOINTS) {
        text_buffer_free(scripts);
        memmove(scripts, scripts + 1, --checkpoints->count * sizeof *scripts);
    }
    scripts[checkpoints->count++] = *script;
    *script = (struct text_buffer){0};
}

struct text_buffer checkpoints_pop(struct checkpoints *checkpoints)
{
    assert(checkpoints->count > 0);
    return checkpoints->scripts[--checkpoints->count];
}

void checkpoints_clear(struct checkpoints *checkpoints)
{
    while (checkpoints->count > 0)
        text_buffer_free(&checkpoints->scripts[--checkpoints->count]);
}

void history_free(struct history *history)
{
    checkpoints_clear(&history->checkpoints[UNDO]);
    checkpoints_clear(&history->checkpoints[REDO]);
    free(history->changes);
    free(history->data);
    *history = (struct history){0};
}
