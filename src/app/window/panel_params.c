/* The panel's rows, made from the scene's table of parameters. */
#include "app/window/viewer.h"
#include "app/window/widgets.h"

#include "io/words.h"
#include "scenes/slider.h"

#include <string.h>

static const float slider_width = 0.62f;

struct row {
    struct viewer *viewer;
    size_t index;
    const struct param *param;
    struct value value;
    char shown[PATH_LIMIT];
    char wanted[PATH_LIMIT]; /* empty unless the user has chosen something */
};

static void want(struct row *row, const struct value *value)
{
    row->wanted[0] = '\0';
    param_append_value(row->wanted, sizeof row->wanted, row->param, value);
}

static void offer_words(struct row *row, float width)
{
    const char *const *words = row->param->words;
    if (!widget_begin_list(row->value.word == NO_WORD ? "file" : words[row->value.word], width))
        return;
    for (int i = 0; words[i]; i++)
        if (widget_option(words[i], NULL, i == row->value.word))
            want(row, &(struct value){.word = i});
    widget_end_list();
}

static void offer_flags(struct row *row)
{
    for (size_t i = 0; row->param->words[i]; i++)
        if (widget_check(row->param->words[i], row->value.flags >> i & 1, i))
            want(row, &(struct value){.word = NO_WORD, .flags = row->value.flags ^ 1U << i});
}

static void offer_slider(struct row *row)
{
    const struct slider slider = slider_for(row->viewer->session->scene, row->index);
    float share = row->value.word == NO_WORD ? slider_share(&slider, row->value.number) : 0;
    if (widget_slider(&share, slider_width) != SLIDER_STILL)
        want(row, &(struct value){.word = NO_WORD, .number = slider_number(&slider, share)});
}

/* The slider is for the longer side. The other keeps its proportion. */
static void offer_size(struct row *row)
{
    const struct slider slider = slider_for(row->viewer->session->scene, row->index);
    const struct extent now = row->viewer->session->scene->grid,
                        *shape = &row->viewer->grabbed_size;
    float share = slider_share(&slider, fmax(now.width, now.height));
    const enum slider_state state = widget_slider(&share, slider_width);
    if (state == SLIDER_GRABBED)
        row->viewer->grabbed_size = now;
    if (state == SLIDER_STILL)
        return;
    const double scale = slider_number(&slider, share) / fmax(shape->width, shape->height),
                 least = row->param->low;
    want(row, &(struct value){.word = NO_WORD,
                              .size = {(int)fmax(round(shape->width * scale), least),
                                       (int)fmax(round(shape->height * scale), least)}});
}

static void offer_field(struct row *row)
{
    char typed[PATH_LIMIT];
    memcpy(typed, row->shown, sizeof typed);
    if (!widget_field(typed, sizeof typed))
        return;
    /* A path that is pasted often comes in quotes. */
    struct words words;
    struct failure failure;
    const bool quoted = (typed[0] == '"' || typed[0] == '\'') &&
                        words_split(typed, &words, &failure) && words.count == 1;
    snprintf(row->wanted, sizeof row->wanted, "%s",
             quoted     ? words.word[0]
             : typed[0] ? typed
                        : row->param->initial);
}

static void lay_out_row(struct row *row)
{
    const struct param *param = row->param;
    char tip[512] = "", initial[256] = "", path[PATH_LIMIT];
    text_append(tip, sizeof tip, "%s\n\nTakes ", param->help);
    param_append_range(tip, sizeof tip, param);
    text_append(tip, sizeof tip, "; the default is %s", param->initial);
    struct value value;
    struct failure failure;
    if (param_parse(param, param->initial, NULL, &value, path, &failure))
        param_append_value(initial, sizeof initial, param, &value);

    widget_begin_row(param->name, tip);
    switch (param->type) {
    case PARAM_CHOICE: offer_words(row, 1); break;
    case PARAM_FLAGS: offer_flags(row); break;
    case PARAM_NUMBER:
    case PARAM_INTEGER: offer_slider(row); break;
    case PARAM_SIZE: offer_size(row); break;
    case PARAM_FILE:
        if (param->words[1])
            offer_words(row, 0.42f);
        break;
    case PARAM_LENGTHS: break;
    }
    if (param->type != PARAM_CHOICE && param->type != PARAM_FLAGS)
        offer_field(row);
    if (widget_end_row(strcmp(row->shown, initial) != 0))
        snprintf(row->wanted, sizeof row->wanted, "%s", initial);
}

static void show(struct viewer *viewer, size_t index)
{
    struct session *session = viewer->session;
    const struct scene_type *type = session->scene->type;
    struct row row = {viewer, index, &type->params[index], session->scene->settings->values[index]};
    if (row.value.path)
        text_append(row.shown, sizeof row.shown, "%s", row.value.path);
    else
        param_append_value(row.shown, sizeof row.shown, row.param, &row.value);
    lay_out_row(&row);
    if (!row.wanted[0] || strcmp(row.wanted, row.shown) == 0)
        return;

    struct command command;
    struct failure failure;
    if (!command_parse_setting(&command, type, row.param->name, row.wanted, NULL, &failure) ||
        !session_apply(session, &command, &failure))
        viewer_notify(viewer, "%s", failure.message);
    viewer->dirty = true;
}

void panel_params(struct viewer *viewer)
{
    const struct scene_type *type = viewer->session->scene->type;
    const size_t view_count = type->has_camera ? VIEW_PARAM_COUNT : 0;
    for (size_t i = view_count; i < type->param_count; i++)
        show(viewer, i);
    if (view_count > 0)
        widget_heading("View");
    for (size_t i = 0; i < view_count; i++)
        show(viewer, i);
}
