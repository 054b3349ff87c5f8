/* A site's commands, and saving what they have set up. */
#include "scenes/site/site.h"

static bool pour(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    const float radius = argument_or(command, 3, site_brush(site));
    vec2s position;
    if (!site_position_of(site, command, 0, &position, failure))
        return false;
    return succeeded(site->type->pour(site, (tarn_place){position.x, position.y}, radius,
                                      argument(command, 2), true),
                     failure);
}

/* The poured mound has a third of the volume of its bounding cylinder. */
static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    const struct land *land = &site->land;
    const float radius = fmaxf(argument_or(command, 3, 4), 1) * land->cell_size;
    const vec2s position = glms_vec2_muladds((vec2s){{argument(command, 0), argument(command, 1)}},
                                             land->cell_size, land_position(land, 0, 0));
    return succeeded(site->type->pour(site, (tarn_place){position.x, position.y}, radius,
                                      argument(command, 2) * GLM_PIf * radius * radius / 3, false),
                     failure);
}

/* Terrain is saved as its list of edits, so each earthwork keeps the command that made it. */
static bool build(struct site *site, struct earthwork work, const struct command *command,
                  struct failure *failure)
{
    work.spec = command->spec;
    work.continues_stroke =
        command->count > 0 && command->arguments[command->count - 1].word != NO_WORD;
    work.argument_count = command->count - work.continues_stroke;
    work.step = site->scene.steps;
    for (size_t i = 0; i < work.argument_count; i++)
        work.arguments[i] = command->arguments[i].number;
    if (!earthwork_build(site, &work, failure))
        return false;
    site->earthworks.in_stroke = work.kind == EARTH_HEAP || work.kind == EARTH_DAM;
    return true;
}

static bool heap(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    const float height =
        argument(command, 2) * (text_is(command->spec->name, "dig") ? -1.0f : 1.0f);
    vec2s position;
    return site_position_of(site, command, 0, &position, failure) &&
           build(
               site,
               earth_heap(site, position, height, argument_or(command, 3, 2.4f * site->tool_scale)),
               command, failure);
}

static bool add_boulder(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    vec2s position;
    return site_position_of(site, command, 0, &position, failure) &&
           build(site,
                 earth_boulder(site, position, argument_or(command, 2, 1.4f * site->tool_scale)),
                 command, failure);
}

static bool build_dam(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    struct dam dam = {.crest = (float)(command->arguments[4].number - site->land.datum)};
    return site_position_of(site, command, 0, &dam.from, failure) &&
           site_position_of(site, command, 2, &dam.to, failure) &&
           build(site, earth_dam(site, dam), command, failure);
}

static bool lift(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    site_of(scene)->earthworks.in_stroke = false;
    return true;
}

static bool breach(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    if (command->count == 1)
        return fail_usage(failure, "breach: give both X and Z, or neither");
    if (command->count == 0 && !earthwork_newest(site, EARTH_DAM))
        return fail_usage(failure, "breach: there is no dam; build one, or say where to cut");
    /* Save the chosen position, since a replay with different water might choose another. */
    struct command placed = *command;
    if (command->count == 0) {
        const vec2s weakest = earthworks_weakest_point(site);
        placed.arguments[0] = (struct value){NO_WORD, weakest.x};
        placed.arguments[1] = (struct value){NO_WORD, weakest.y};
        placed.count = 2;
    }
    vec2s position;
    return site_position_of(site, &placed, 0, &position, failure) &&
           build(site, earth_breach(site, position, argument_or(command, 2, 5 * site->tool_scale)),
                 &placed, failure);
}

static bool toss(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct site *site = site_of(scene);
    vec2s position;
    if (!site_position_of(site, command, 1, &position, failure) ||
        !flotsam_toss(site, (enum entity_kind)(ENTITY_CRATE + command->arguments[0].word), position,
                      1.5f * fminf(site->land.scale, 1), failure))
        return false;
    site->entities.items[site->entities.count - 1].launch.by_command = true;
    return true;
}

static const char *const flotsam_names[] = {FLOTSAM_NAMES, NULL};
static const char *const boat_names[] = {"skiff", BOAT_NAMES, "own", NULL};

static bool add_boat(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const enum entity_kind kinds[] = {ENTITY_SKIFF, ENTITY_CATAMARAN, ENTITY_TUGBOAT,
                                             ENTITY_SPEEDBOAT, ENTITY_USER_MODEL};
    struct site *site = site_of(scene);
    vec2s position;
    if (!site_position_of(site, command, 1, &position, failure) ||
        !site_launch(site, kinds[command->arguments[0].word], position, argument_or(command, 3, 90),
                     failure))
        return false;
    site->entities.items[site->entities.helm].launch.by_command = true;
    return true;
}

#define PLACE SITE_PLACE("X", "Z")
#define RADIUS NUMBER("RADIUS", 1e-4, 1e7)

const struct command_spec pour_command = {
    "pour",
    "add cubic metres of water, or take them away; places are in metres from the middle",
    ARGUMENTS(PLACE, NUMBER("VOLUME", -1e12, 1e12), RADIUS),
    1,
    .on_file = true,
    .apply = pour};
const struct command_spec site_drop_command = {
    "drop",
    "raise the water at a cell by so many metres, with a radius in cells",
    ARGUMENTS(CELL_ARGUMENTS(NUMBER), NUMBER("HEIGHT", -1000, 1000),
              NUMBER("RADIUS", 0, TARN_FLOW_MAX_SIDE)),
    1,
    true,
    .apply = drop};
const struct command_spec dig_command = {
    "dig",
    "make a hollow; `again` makes one change, for `undo`, of this and the last",
    ARGUMENTS(PLACE, NUMBER("DEPTH", 0, 1e4), RADIUS, AGAIN),
    2,
    .on_file = true,
    .apply = heap,
    .has_trailing_defaults = true};
const struct command_spec raise_command = {
    "raise",
    "make a mound",
    ARGUMENTS(PLACE, NUMBER("HEIGHT", 0, 1e4), RADIUS, AGAIN),
    2,
    .on_file = true,
    .apply = heap,
    .has_trailing_defaults = true};
const struct command_spec boulder_command = {
    "boulder", "set down a boulder", ARGUMENTS(PLACE, NUMBER("RADIUS", 1e-3, 1e4)),
    1,         .on_file = true,      .apply = add_boulder};
const struct command_spec dam_command = {"dam",
                                         "build a bank between two places, up to a level",
                                         ARGUMENTS(PLACE, NUMBER("X2", -1e7, 1e7),
                                                   NUMBER("Z2", -1e7, 1e7),
                                                   NUMBER("CREST", -12000, 25000), AGAIN),
                                         1,
                                         .on_file = true,
                                         .apply = build_dam};
const struct command_spec site_lift_command = {"lift", "end the stroke that the mouse is drawing",
                                               .apply = lift};
const struct command_spec breach_command = {
    "breach",
    "cut through what has been built; by default, the dam that holds back the most water",
    ARGUMENTS(PLACE, NUMBER("WIDTH", 1e-4, 1e7)),
    3,
    .on_file = true,
    .apply = breach,
    .has_trailing_defaults = true};
const struct command_spec toss_command = {
    "toss", "throw in something that floats; past 48, the oldest goes",
    ARGUMENTS({"KIND", PARAM_CHOICE, .words = flotsam_names}, PLACE), .apply = toss,
    .undo = entities_undo_add_prop};
const struct command_spec site_boat_command = {
    "boat",
    "add a boat, or your own hull, and take its helm; heading 90 is east",
    ARGUMENTS({"KIND", PARAM_CHOICE, .words = boat_names}, PLACE, NUMBER("HEADING", -3600, 3600)),
    1,
    .apply = add_boat,
    .undo = entities_undo_add_vehicle};

static void save_earthwork(const struct earthwork *work, struct text_buffer *script)
{
    char line[256] = "";
    for (size_t i = 0; i < work->argument_count; i++) {
        text_append(line, sizeof line, " ");
        text_append_number(line, sizeof line, work->arguments[i]);
    }
    text_buffer_printf(script, "%s%s%s\n", work->spec->name, line,
                       work->continues_stroke ? " again" : "");
}

void earthworks_save(const struct site *site, struct text_buffer *script)
{
    for (size_t i = 0; i < site->earthworks.count; i++) {
        const struct earthwork *work = &site->earthworks.items[i];
        /* `reset` goes back to step 0, before the dam burst. */
        if (work->spec && !(work->kind == EARTH_BREACH && work->step > site->scene.steps))
            save_earthwork(work, script);
    }
}

void site_save_entities(const struct site *site, struct text_buffer *script)
{
    const struct entities *entities = &site->entities;
    for (size_t i = 0; i < entities->count; i++) {
        /* The flotsam comes first. */
        const struct entity *entity =
            &entities->items[(entities->vehicle_count + i) % entities->count];
        const struct launch *launch = &entity->launch;
        if (launch->by_command && role_of(entity) == ROLE_PROP)
            text_buffer_printf(script, "toss %s %.9g %.9g\n", entity_names[entity->kind], launch->x,
                               launch->z);
        else if (launch->by_command && entity->autopilot.steer == pilot_tow)
            text_buffer_printf(script, "tow %s %.9g %.9g %.9g %.9g\n", entity_names[entity->kind],
                               launch->x, launch->z, launch->heading, entity->autopilot.speed);
        else if (launch->by_command)
            text_buffer_printf(script, "boat %s %.9g %.9g %.9g\n", entity_names[entity->kind],
                               launch->x, launch->z, launch->heading);
    }
}
