/* The river's commands, and saving what they have set up. */
#include "scenes/river/river.h"

#include <stdlib.h>
#include <string.h>

enum { JOURNAL_LIMIT = 8 << 20, JOURNAL_PAGE = 1 << 16, LONGEST_ENTRY = 256 };

float river_brush(const struct river *river)
{
    return 2.4f * river->site.scale * setting_float(river->scene.settings, RIVER_BRUSH);
}

static bool place_of(const struct river *river, const struct command *command, size_t first,
                     vec2s *place, struct failure *failure)
{
    *place = (vec2s){{argument(command, first), argument(command, first + 1)}};
    return river_holds(river, *place) ||
           refuse(failure,
                  "%s: %g, %g is off the map; X is within %g m of its middle, and Z within %g",
                  command->spec->name, place->x, place->y, site_half(&river->site).x,
                  site_half(&river->site).y);
}

/* The land has no shorter description than what was done to it. Past the limit, a saved script
 * lacks the latest work. */
static bool note(struct river *river, const struct command *command)
{
    char line[LONGEST_ENTRY] = "";
    text_append(line, sizeof line, "%s", command->spec->name);
    for (size_t i = 0; i < command->count; i++) {
        text_append(line, sizeof line, " ");
        text_append_number(line, sizeof line, command->arguments[i].number);
    }
    text_append(line, sizeof line, "\n");
    const size_t length = river->journal_length + strlen(line);
    char *grown = length < JOURNAL_LIMIT
                      ? realloc(river->journal, (length / JOURNAL_PAGE + 1) * JOURNAL_PAGE)
                      : NULL;
    if (grown) {
        memcpy(grown + river->journal_length, line, strlen(line) + 1);
        river->journal = grown;
        river->journal_length = length;
    }
    return true;
}

static bool pour(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    const float radius = argument_or(command, 3, river_brush(river));
    vec2s place;
    if (!place_of(river, command, 0, &place, failure))
        return false;
    const tarn_place at = {place.x, place.y};
    return succeeded(tarn_flow_pour(river->flow, at, radius, argument(command, 2)), failure) &&
           succeeded(tarn_flow_add_foam(river->flow, at, radius, (float)(argument(command, 2) > 0)),
                     failure);
}

/* The heap's shape holds a third of its cylinder. */
static bool drop(struct scene *scene, const struct command *command, struct failure *failure)
{
    const struct site *site = &river_of(scene)->site;
    const float radius = fmaxf(argument_or(command, 3, 4), 1) * site->cell_size;
    const vec2s place = glms_vec2_muladds((vec2s){{argument(command, 0), argument(command, 1)}},
                                          site->cell_size, site_place(site, 0, 0));
    return succeeded(tarn_flow_pour(river_of(scene)->flow, (tarn_place){place.x, place.y}, radius,
                                    argument(command, 2) * GLM_PIf * radius * radius / 3),
                     failure);
}

static bool add_spring(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    vec2s place;
    if (!place_of(river, command, 0, &place, failure))
        return false;
    if (river->spring_count == TARN_FLOW_MAX_SPRINGS)
        return refuse(failure,
                      "the river holds at most %d springs and drains; `plug` takes some away",
                      TARN_FLOW_MAX_SPRINGS);
    river->springs[river->spring_count++] = (tarn_spring){
        {place.x, place.y},
        argument_or(command, 3, river_brush(river)),
        argument(command, 2) * (text_is(command->spec->name, "drain") ? -1.0f : 1.0f)};
    return succeeded(tarn_flow_set_springs(river->flow, river->springs, river->spring_count),
                     failure);
}

static bool plug(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    size_t kept = 0;
    for (const tarn_spring *spring = river->springs; spring < river->springs + river->spring_count;
         spring++)
        if (command->count > 0 &&
            hypotf(spring->place.x - argument(command, 0), spring->place.z - argument(command, 1)) >
                fmaxf(spring->radius, river->site.cell_size))
            river->springs[kept++] = *spring;
    river->spring_count = kept;
    return succeeded(tarn_flow_set_springs(river->flow, river->springs, kept), failure);
}

static bool heap(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    const float height =
        argument(command, 2) * (text_is(command->spec->name, "dig") ? -1.0f : 1.0f);
    vec2s place;
    return place_of(river, command, 0, &place, failure) &&
           earth_heap(river, place, height, argument_or(command, 3, 2.4f * river->site.scale),
                      failure) &&
           note(river, command);
}

static bool add_boulder(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    vec2s place;
    return place_of(river, command, 0, &place, failure) &&
           earth_boulder(river, place, argument_or(command, 2, 1.4f * river->site.scale),
                         failure) &&
           note(river, command);
}

static bool build_dam(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    struct dam dam = {.crest = (float)(command->arguments[4].number - river->site.datum)};
    if (!place_of(river, command, 0, &dam.from, failure) ||
        !place_of(river, command, 2, &dam.to, failure) || !earth_dam(river, dam, failure))
        return false;
    river->dam_in_hand = true;
    return note(river, command);
}

static bool lift(struct scene *scene, const struct command *command, struct failure *failure)
{
    (void)command;
    (void)failure;
    river_of(scene)->dam_in_hand = false;
    return true;
}

/* Where the last dam stands highest over the old ground. */
static vec2s weakest_place(const struct river *river)
{
    const struct site *site = &river->site;
    const tarn_flow_view view = tarn_flow_describe(river->flow);
    vec2s weakest = glms_vec2_lerp(river->last_dam.from, river->last_dam.to, 0.5f);
    float lowest = INFINITY;
    for (int z = 0; z < view.height; z++) {
        for (int x = 0; x < view.width; x++) {
            const float ground = site->ground[z * view.width + x];
            if (view.bed[z * view.stride + x] == river->last_dam.crest && ground < lowest) {
                lowest = ground;
                weakest = site_place(site, x, z);
            }
        }
    }
    return weakest;
}

static bool breach(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    if (command->count == 1)
        return refuse(failure, "breach: give both X and Z, or neither");
    if (command->count == 0 && !river->has_dam)
        return refuse(failure, "breach: there is no dam; build one, or say where to cut");
    vec2s place = weakest_place(river);
    return (command->count == 0 || place_of(river, command, 0, &place, failure)) &&
           earth_breach(river, place, argument_or(command, 2, 5 * river->site.scale), failure) &&
           note(river, command);
}

static bool toss(struct scene *scene, const struct command *command, struct failure *failure)
{
    struct river *river = river_of(scene);
    vec2s place;
    return place_of(river, command, 1, &place, failure) &&
           flotsam_toss(river, (enum flotsam_kind)command->arguments[0].word, place,
                        1.5f * fminf(river->site.scale, 1), failure);
}

static const char *const boat_names[] = {"skiff", "catamaran", "tugboat", "own", NULL};

static bool add_boat(struct scene *scene, const struct command *command, struct failure *failure)
{
    static const enum vessel_kind kinds[] = {VESSEL_SKIFF, VESSEL_CATAMARAN, VESSEL_TUGBOAT,
                                             VESSEL_OWN};
    struct river *river = river_of(scene);
    vec2s place;
    if (!place_of(river, command, 1, &place, failure) ||
        !river_launch(river, kinds[command->arguments[0].word], place, argument_or(command, 3, 90),
                      failure))
        return false;
    river->fleet.boats[river->fleet.helm].added = true;
    return true;
}

#define PLACE NUMBER("X", -1e7, 1e7), NUMBER("Z", -1e7, 1e7)
#define RADIUS NUMBER("RADIUS", 1e-4, 1e7)

const struct command_spec *const river_commands[] = {
    &edge_command,
    &(const struct command_spec){
        "pour",
        "add cubic metres of water, or take them away; places are in metres from the middle",
        ARGUMENTS(PLACE, NUMBER("VOLUME", -1e12, 1e12), RADIUS), 1, .apply = pour},
    &(const struct command_spec){
        "drop", "raise the water at a cell by so many metres, with a radius in cells",
        ARGUMENTS(CELL_ARGUMENTS(NUMBER), NUMBER("HEIGHT", -1000, 1000),
                  NUMBER("RADIUS", 0, TARN_FLOW_MAX_SIDE)),
        1, true, .apply = drop},
    &(const struct command_spec){"spring", "add a spring",
                                 ARGUMENTS(PLACE, NUMBER("M3_A_SECOND", 0, 1e9), RADIUS), 1,
                                 .apply = add_spring},
    &(const struct command_spec){"drain", "add a drain, which takes up to so much",
                                 ARGUMENTS(PLACE, NUMBER("M3_A_SECOND", 0, 1e9), RADIUS), 1,
                                 .apply = add_spring},
    &(const struct command_spec){"plug",
                                 "take away the springs and drains at a place, or all of them",
                                 ARGUMENTS(PLACE), 2, .apply = plug},
    &(const struct command_spec){"dig", "make a hollow",
                                 ARGUMENTS(PLACE, NUMBER("DEPTH", 0, 1e4), RADIUS), 1,
                                 .apply = heap},
    &(const struct command_spec){"raise", "make a mound",
                                 ARGUMENTS(PLACE, NUMBER("HEIGHT", 0, 1e4), RADIUS), 1,
                                 .apply = heap},
    &(const struct command_spec){"boulder", "set down a boulder",
                                 ARGUMENTS(PLACE, NUMBER("RADIUS", 1e-3, 1e4)), 1,
                                 .apply = add_boulder},
    &(const struct command_spec){"dam", "build a bank between two places, up to a level",
                                 ARGUMENTS(PLACE, NUMBER("X2", -1e7, 1e7), NUMBER("Z2", -1e7, 1e7),
                                           NUMBER("CREST", -12000, 25000)),
                                 .apply = build_dam},
    &(const struct command_spec){"lift", "end the dam that the mouse is drawing", .apply = lift},
    &(const struct command_spec){
        "breach", "cut through what has been built; by default, where the last dam is tallest",
        ARGUMENTS(PLACE, NUMBER("WIDTH", 1e-4, 1e7)), 3, .apply = breach, .one_by_one = true},
    &(const struct command_spec){
        "toss", "throw in something that floats; past 48, the oldest goes",
        ARGUMENTS({"KIND", PARAM_CHOICE, .words = WORDS(FLOTSAM_NAMES)}, PLACE), .apply = toss},
    &(const struct command_spec){
        "boat", "add a boat, or your own hull, and take its helm; heading 90 is east",
        ARGUMENTS({"KIND", PARAM_CHOICE, .words = boat_names}, PLACE,
                  NUMBER("HEADING", -3600, 3600)),
        1, .apply = add_boat},
    &steer_command,
    &vessel_command,
    &camera_command,
    &orbit_command,
    &zoom_command,
    &dive_command,
    NULL,
};

void river_save(const struct scene *scene, FILE *stream)
{
    const struct river *river = const_river_of(scene);
    edges_save(river, stream);
    if (river->journal)
        fputs(river->journal, stream);
    for (const tarn_spring *spring = river->springs; spring < river->springs + river->spring_count;
         spring++)
        fprintf(stream, "%s %.9g %.9g %.9g %.9g\n", spring->discharge < 0 ? "drain" : "spring",
                spring->place.x, spring->place.z, fabsf(spring->discharge), spring->radius);
    for (const struct boat *boat = river->fleet.boats;
         boat < river->fleet.boats + river->fleet.boat_count; boat++)
        if (boat->added)
            fprintf(stream, "boat %s %.9g %.9g %.9g\n", vessel_names[boat->kind], boat->launched.x,
                    boat->launched.y, boat->post);
}
