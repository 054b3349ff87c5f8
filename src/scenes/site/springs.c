/* Springs and drains, steady or following a record. */
#include "io/text/words.h"
#include "scenes/site/site.h"

#include <stdlib.h>

/* Swaps the site's springs with those in `data`, for both undo and redo. */
static bool swap_springs(struct scene *scene, void *data, enum history_direction way,
                         struct failure *failure)
{
    (void)way;
    struct site *site = site_of(scene);
    struct springs *other = data;
    const struct springs own = site->springs;
    if (!succeeded(site->type->set_springs(site, other->items, other->count), failure))
        return false;
    site->springs = *other;
    *other = own;
    return true;
}

static bool set_springs(struct scene *scene, struct springs *springs, struct failure *failure)
{
    static const struct change_type springs_type = {swap_springs};
    if (!history_reserve(&scene->history, 1, sizeof *springs, failure) ||
        !swap_springs(scene, springs, REDO, failure))
        return false;
    history_add(&scene->history, &springs_type, springs, sizeof *springs, false);
    return true;
}

static bool add_record(struct site *site, const char *path, struct failure *failure)
{
    struct record *records =
        realloc(site->spring_records, (site->spring_record_count + 1) * sizeof *records);
    if (!records)
        return fail_memory(failure);
    site->spring_records = records;
    if (!record_load(&records[site->spring_record_count], path, QUANTITY_DISCHARGE, 0, failure))
        return false;
    records[site->spring_record_count++].since = site->type->seconds(site);
    return true;
}

static bool check(const struct command *command, struct failure *failure)
{
    return record_check(command->arguments[2].path, QUANTITY_DISCHARGE, failure);
}

/* A file-driven spring stores only its sign as its discharge; the series scales it each step. */
static bool add(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    struct springs springs = site->springs;
    const char *path = command->arguments[2].path;
    vec2s position;
    if (!site_position_of(site, command, 0, &position, failure))
        return false;
    if (springs.count == TARN_FLOW_MAX_SPRINGS)
        return fail_usage(failure,
                          "the %s holds at most %d springs and drains; `plug` takes some away",
                          scene->type->name, TARN_FLOW_MAX_SPRINGS);
    if (path && !add_record(site, path, failure))
        return false;
    springs.records[springs.count] = path ? site->spring_record_count : 0;
    springs.items[springs.count++] = (tarn_spring){
        {position.x, position.y},
        argument_or(command, 3, site_brush(site)),
        (path ? 1 : argument(command, 2)) * (command->spec == &drain_command ? -1.0f : 1.0f)};
    return set_springs(scene, &springs, failure);
}

static bool plug(struct scene *scene, const struct command *command, struct failure *failure)
{
    const struct site *site = site_of(scene);
    struct springs kept = {0};
    for (size_t i = 0; command->count > 0 && i < site->springs.count; i++) {
        const tarn_spring *spring = &site->springs.items[i];
        if (hypotf(spring->place.x - argument(command, 0),
                   spring->place.z - argument(command, 1)) <=
            fmaxf(spring->radius, site->land.cell_size))
            continue;
        kept.records[kept.count] = site->springs.records[i];
        kept.items[kept.count++] = *spring;
    }
    return kept.count == site->springs.count || set_springs(scene, &kept, failure);
}

static const struct param arguments[] = {SITE_PLACE("X", "Z"),
                                         {"M3_A_SECOND", PARAM_FILE, .low = 0, .high = 1e9},
                                         NUMBER("RADIUS", 1e-4, 1e7),
                                         {0}};

const struct command_spec spring_command = {
    "spring",       "add a spring, which may follow a file of discharges",
    arguments,      1,
    .check = check, .apply = add,
    .on_file = true};
const struct command_spec drain_command = {"drain",        "add a drain, which takes up to so much",
                                           arguments,      1,
                                           .check = check, .apply = add,
                                           .on_file = true};
const struct command_spec plug_command = {
    "plug",
    "take away the springs and drains at a place, or all of them",
    ARGUMENTS(SITE_PLACE("X", "Z")),
    2,
    .apply = plug,
    .on_file = true};

void springs_follow_records(struct site *site, double seconds)
{
    if (site->spring_record_count == 0)
        return;
    struct springs springs = site->springs;
    for (size_t i = 0; i < springs.count; i++)
        if (springs.records[i])
            springs.items[i].discharge *=
                fmaxf(record_mean(&site->spring_records[springs.records[i] - 1],
                                  site->type->seconds(site), seconds),
                      0);
    site->type->set_springs(site, springs.items, springs.count);
}

void springs_save(const struct site *site, struct text_buffer *script)
{
    for (size_t i = 0; i < site->springs.count; i++) {
        const tarn_spring *spring = &site->springs.items[i];
        char discharge[PATH_LIMIT] = "";
        if (site->springs.records[i])
            words_append_quoted(discharge, sizeof discharge,
                                site->spring_records[site->springs.records[i] - 1].path);
        else
            text_append(discharge, sizeof discharge, "%.9g", fabsf(spring->discharge));
        text_buffer_printf(script, "%s %.9g %.9g %s %.9g\n",
                           spring->discharge < 0 ? "drain" : "spring", spring->place.x,
                           spring->place.z, discharge, spring->radius);
    }
}

void springs_free(struct site *site)
{
    while (site->spring_record_count > 0)
        record_free(&site->spring_records[--site->spring_record_count]);
    free(site->spring_records);
    site->spring_records = NULL;
    site->springs.count = 0;
}
