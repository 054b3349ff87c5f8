#include "scenes/entities/own_hull.h"

#include "io/os/path.h"

static struct hull_axes bearings_of(const struct value *values)
{
    return (struct hull_axes){(enum direction)values[HULL_UP].word,
                              (enum direction)values[HULL_BOW].word};
}

bool own_hull_check(const struct value *values, struct failure *failure)
{
    const struct hull_axes given = bearings_of(values);
    return !given.up || !given.bow || direction_axis(given.up) != direction_axis(given.bow) ||
           fail_usage(failure,
                      "hull_up and hull_bow must lie along different axes; set one to auto first");
}

bool own_hull_create(struct scene *scene, const struct value *values, struct prefab *own,
                     struct failure *failure)
{
    const struct hull_request request = {values[HULL_FILE].path, (float)values[HULL_LENGTH].number,
                                         bearings_of(values), (float)values[HULL_DRAFT].number};
    return !request.path || prefab_create(scene, own, ENTITY_USER_MODEL, &request, failure);
}

struct report_hull own_hull_report(const struct prefab *own)
{
    static const char *const names[] = {DIRECTION_NAMES};
    return own->shape ? (struct report_hull){names[own->own.axes.up], names[own->own.axes.bow],
                                             prefab_draft(own)}
                      : (struct report_hull){0};
}

void own_hull_print_guesses(const struct value *values, const struct prefab *own)
{
    const struct hull_axes given = bearings_of(values);
    const struct report_hull hull = own_hull_report(own);
    if (hull.up && (!given.up || !given.bow || values[HULL_DRAFT].number == 0))
        fprintf(stderr, "tarn: %s sails with hull_up=%s hull_bow=%s hull_draft=%.3g\n",
                path_base_name(values[HULL_FILE].path), hull.up, hull.bow, hull.draft);
}
