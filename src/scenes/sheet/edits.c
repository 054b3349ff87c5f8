/* Undoable edits to a sheet's pieces. An edit that fails changes nothing. */
#include "scenes/sheet/sheet.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

struct edit {
    enum { EDIT_ADDED, EDIT_REPLACED, EDIT_DELETED } kind;
    size_t index;
    struct piece piece; /* the version not in the layout; or a copy of the added piece */
};

/* The layout's capacity never shrinks, so undo and redo need no allocation. */
static bool undo_or_redo_edit(struct scene *scene, void *data, enum history_direction way,
                              struct failure *failure)
{
    (void)failure;
    struct edit *edit = data;
    struct layout *layout = &sheet_of(scene)->layout;
    struct piece *position = layout->pieces + edit->index;
    const struct piece held = edit->piece;
    const bool inserts = edit->kind == (way == UNDO ? EDIT_DELETED : EDIT_ADDED);
    if (inserts) {
        assert(layout->piece_count < layout->piece_capacity);
        memmove(position + 1, position, (layout->piece_count++ - edit->index) * sizeof *position);
    } else {
        edit->piece = *position;
    }
    if (inserts || edit->kind == EDIT_REPLACED)
        *position = held;
    else
        memmove(position, position + 1, (--layout->piece_count - edit->index) * sizeof *position);
    layout->is_outdated |= piece_is_medium(&held);
    if (edit->kind != EDIT_REPLACED)
        scene->tool_state.selected = 0;
    layout->kind_counts[held.kind] += (size_t)(edit->kind == EDIT_REPLACED ? 0 : inserts ? 1 : -1);
    return true;
}

static bool commit_edits(struct scene *scene, struct failure *failure)
{
    struct layout *layout = &sheet_of(scene)->layout;
    if (layout->is_outdated && !sheet_rebuild_grid(scene, layout, failure))
        return false;
    layout->is_outdated = false;
    instruments_follow_layout(scene);
    return true;
}

static const struct change_type edit_type = {undo_or_redo_edit, commit_edits};

static bool reserve(struct scene *scene, size_t count, struct failure *failure)
{
    return history_reserve(&scene->history, count, sizeof(struct edit), failure);
}

static void record_edit(struct scene *scene, struct edit edit, bool grouped)
{
    history_add(&scene->history, &edit_type, &edit, sizeof edit, grouped);
}

/* A shallow copy of a layout with its own array of pieces, and `more` extra capacity. */
static bool copy_pieces(const struct layout *layout, size_t more, struct layout *copy,
                        struct failure *failure)
{
    *copy = *layout;
    copy->piece_capacity = layout->piece_capacity + more + (layout->piece_capacity == 0);
    copy->pieces = calloc(copy->piece_capacity, sizeof *copy->pieces);
    if (copy->pieces && layout->piece_count > 0)
        memcpy(copy->pieces, layout->pieces, layout->piece_count * sizeof *copy->pieces);
    return copy->pieces || fail_memory(failure);
}

/* Installs a copy from copy_pieces as the sheet's layout, or frees it on failure. */
static bool install_layout(struct scene *scene, const struct layout *copy, bool medium_changed,
                           struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct piece *old = sheet->layout.pieces;
    const bool done = !medium_changed || sheet_rebuild_grid(scene, copy, failure);
    if (!medium_changed)
        sheet->layout = *copy;
    free(done ? old : copy->pieces);
    layout_recount(&sheet->layout);
    instruments_follow_layout(scene);
    return done;
}

static bool check_limits(const struct layout *layout, enum piece_kind kind, struct failure *failure)
{
    if (family_of(kind) == FAMILY_SOURCES && layout_count(layout, FAMILY_SOURCES) == MAX_SOURCES)
        return fail_usage(failure, "the limit is %d sources; `remove sources` takes them out",
                          MAX_SOURCES);
    return family_of(kind) != FAMILY_INSTRUMENTS || layout->kind_counts[kind] < MAX_INSTRUMENTS ||
           fail_usage(failure,
                      "the limit is %d of each instrument; `remove instruments` takes them out",
                      MAX_INSTRUMENTS);
}

/* The pen starts with a dot, and each line goes on from the last. */
static bool continues_stroke(const struct history *history, const struct piece *piece)
{
    const struct change *newest = history_newest(history, &edit_type);
    if (!newest || piece->kind > PIECE_GAP)
        return false;
    const struct edit *last = history_data(history, newest);
    return last->kind == EDIT_ADDED && last->piece.kind == piece->kind &&
           glms_vec2_eqv(last->piece.to, piece->from) &&
           (newest->grouped || piece_length(&last->piece) == 0);
}

bool edits_add(struct scene *scene, const struct piece *piece, struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct layout *layout = &sheet->layout, grown;
    if (!check_limits(layout, piece->kind, failure) || !reserve(scene, 1, failure))
        return false;
    if (layout->piece_count == layout->piece_capacity &&
        !(copy_pieces(layout, layout->piece_count + 16, &grown, failure) &&
          install_layout(scene, &grown, false, failure)))
        return false;
    if (piece_is_medium(piece)) {
        layout->revision = scene_new_revision(scene);
        sheet_invalidate(sheet);
    }
    if (!succeeded(piece_paint(piece, sheet->grid), failure))
        return false;
    record_edit(scene, (struct edit){EDIT_ADDED, layout->piece_count, *piece},
                continues_stroke(&scene->history, piece));
    layout->pieces[layout->piece_count++] = *piece;
    layout->kind_counts[piece->kind]++;
    instruments_follow_layout(scene);
    return true;
}

bool edits_replace(struct scene *scene, size_t index, const struct piece *piece, bool again,
                   struct failure *failure)
{
    struct sheet *sheet = sheet_of(scene);
    struct history *history = &scene->history;
    const struct edit edit = {EDIT_REPLACED, index, sheet->layout.pieces[index]};
    struct layout copy;
    if (!reserve(scene, 1, failure) || !copy_pieces(&sheet->layout, 0, &copy, failure))
        return false;
    copy.pieces[index] = *piece;
    if (!install_layout(scene, &copy, piece_is_medium(piece), failure))
        return false;
    const struct change *newest =
        history_has_change(history, UNDO) ? history_newest(history, &edit_type) : NULL;
    const struct edit *last = newest ? history_data(history, newest) : NULL;
    if (again && last && last->index == index && last->kind != EDIT_DELETED)
        history_amend(history);
    else
        record_edit(scene, edit, false);
    return true;
}

/* Deletes the pieces in the `families` bit mask, and the piece at `index`. */
static bool delete_some(struct scene *scene, unsigned families, size_t index,
                        struct failure *failure)
{
    const struct layout *layout = &sheet_of(scene)->layout;
    const size_t count = layout->piece_count;
    struct edit *edits = calloc(count + 1, sizeof *edits);
    struct layout copy;
    bool done = (edits || fail_memory(failure)) && reserve(scene, count, failure) &&
                copy_pieces(layout, 0, &copy, failure);
    bool medium_changed = families != 0; /* so that `remove` does the same to the water each time */
    size_t deleted = 0;
    for (size_t i = 0; done && i < count; i++) {
        const struct piece *piece = &layout->pieces[i];
        if (i != index && !(families >> family_of(piece->kind) & 1)) {
            copy.pieces[i - deleted] = *piece;
            continue;
        }
        medium_changed |= piece_is_medium(piece);
        edits[deleted] = (struct edit){EDIT_DELETED, i - deleted, *piece};
        deleted++;
    }
    copy.piece_count = count - deleted;
    done = done && install_layout(scene, &copy, medium_changed, failure);
    for (size_t i = 0; done && i < deleted; i++)
        record_edit(scene, edits[i], i > 0);
    if (done)
        scene->tool_state.selected = 0;
    free(edits);
    return done;
}

bool edits_delete(struct scene *scene, size_t index, struct failure *failure)
{
    return delete_some(scene, 0, index, failure);
}

bool edits_remove(struct scene *scene, unsigned families, struct failure *failure)
{
    return delete_some(scene, families, SIZE_MAX, failure);
}
