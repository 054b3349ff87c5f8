/* The parameters by which a user sails a model of their own. */
#ifndef TARN_SCENES_ENTITIES_OWN_HULL_H
#define TARN_SCENES_ENTITIES_OWN_HULL_H

#include "scenes/entities/prefab.h"

enum { HULL_FILE, HULL_LENGTH, HULL_UP, HULL_BOW, HULL_DRAFT, HULL_PARAM_COUNT };

// clang-format off
#define HULL_PARAMS(first, is_specified) \
    [first] = {"hull", PARAM_FILE, "none", .words = WORDS("none"), .structural = true, \
        .help = "a model of your own to sail too", .label = "Your own boat", \
        .group = GROUP_VEHICLES}, \
    [(first) + HULL_LENGTH] = {"hull_length", PARAM_NUMBER, "7", 1, 100, "m", \
        .help = "the longest extent of your own hull", .label = "Its length", \
        .group = GROUP_VEHICLES, .applies = (is_specified)}, \
    [(first) + HULL_UP] = {"hull_up", PARAM_CHOICE, "auto", .words = WORDS(DIRECTION_NAMES), \
        .help = "the direction in your model that is up", .label = "Its up", \
        .group = GROUP_VEHICLES, .applies = (is_specified)}, \
    [(first) + HULL_BOW] = {"hull_bow", PARAM_CHOICE, "auto", .words = WORDS(DIRECTION_NAMES), \
        .help = "the direction in your model that its bow points", \
        .label = "Its bow", .group = GROUP_VEHICLES, .applies = (is_specified)}, \
    [(first) + HULL_DRAFT] = {"hull_draft", PARAM_NUMBER, "auto", 0.001, 100, "m", WORDS("auto"), \
        .help = "how far your own hull's keel is under the water", \
        .label = "Its draft", .group = GROUP_VEHICLES, .applies = (is_specified)}
// clang-format on

/* `values` points at these parameters' settings. With no file, own_hull_create makes nothing. */
bool own_hull_check(const struct value *values, struct failure *failure);
bool own_hull_create(struct scene *scene, const struct value *values, struct prefab *own,
                     struct failure *failure);
void own_hull_print_guesses(const struct value *values, const struct prefab *own);
struct report_hull own_hull_report(const struct prefab *own);

#endif
