/* The panel's rows, made from the scene's table of parameters. */
#include "app/desktop/desktop.h"
#include "app/desktop/widgets.h"

#include "io/text/words.h"
#include "kit/controls/slider.h"

#include <string.h>

static const float slider_width = 0.58f;

struct row {
    struct desktop *desktop;
    size_t index;
    const struct param *param;
    struct value value;
    char shown[PATH_LIMIT];
    char wanted[PATH_LIMIT]; /* empty unless the user has chosen something */
};

static void request_value(struct row *row, const struct value *value)
{
    row->wanted[0] = '\0';
    param_append_value(row->wanted, sizeof row->wanted, row->param, value);
}

static void edit_choice(struct row *row, float width)
{
    const struct param *param = row->param;
    if (!widget_begin_list(
            row->value.word == NO_WORD ? "file" : param_word_label(param, row->value.word), width))
        return;
    for (int i = 0; param->words[i]; i++)
        if (widget_option(param_word_label(param, i), NULL, i == row->value.word))
            request_value(row, &(struct value){.word = i});
    widget_end_list();
}

static void edit_flags(struct row *row)
{
    for (size_t i = 0; row->param->words[i]; i++)
        if (widget_check(row->param->words[i], row->value.flags >> i & 1, i))
            request_value(row,
                          &(struct value){.word = NO_WORD, .flags = row->value.flags ^ 1U << i});
}

static void edit_number(struct row *row)
{
    const struct slider slider = slider_for(row->desktop->viewer.session->scene, row->index);
    float fraction = row->value.word == NO_WORD ? slider_fraction(&slider, row->value.number) : 0;
    if (widget_slider(&fraction, slider_width) != SLIDER_STILL)
        request_value(row,
                      &(struct value){.word = NO_WORD, .number = slider_number(&slider, fraction)});
}

static void edit_size(struct row *row)
{
    const struct slider slider = slider_for(row->desktop->viewer.session->scene, row->index);
    const struct extent now = row->desktop->viewer.session->scene->grid;
    float fraction = slider_fraction(&slider, fmax(now.width, now.height));
    const enum slider_state state = widget_slider(&fraction, slider_width);
    if (state == SLIDER_GRABBED)
        row->desktop->grabbed_size = now;
    if (state == SLIDER_STILL)
        return;
    const struct value value = slider_value(row->desktop->viewer.session->scene, row->index,
                                            fraction, row->desktop->grabbed_size);
    request_value(row, &value);
}

static void edit_text(struct row *row)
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
    char tip[512] = "", initial[256] = "";
    char label[96] = "";
    text_append(label, sizeof label, "%s", param->label);
    if (param->unit)
        text_append(label, sizeof label, " (%s)", param->unit);
    text_append(tip, sizeof tip, "%s\n\nIn scripts it is %s, and takes ", param->help, param->name);
    param_append_range(tip, sizeof tip, param);
    text_append(tip, sizeof tip, "; the default is %s", param->initial);
    param_append_initial(initial, sizeof initial, param);

    widget_begin_row(label, tip);
    switch (param->type) {
    case PARAM_CHOICE: edit_choice(row, 1); break;
    case PARAM_FLAGS: edit_flags(row); break;
    case PARAM_TEXT: break; /* only commands take one */
    case PARAM_NUMBER:
    case PARAM_INTEGER: edit_number(row); break;
    case PARAM_SIZE: edit_size(row); break;
    case PARAM_FILE:
        if (param->words[1])
            edit_choice(row, 0.42f);
        break;
    case PARAM_LENGTHS: break;
    }
    if (param->type != PARAM_CHOICE && param->type != PARAM_FLAGS)
        edit_text(row);
    if (widget_end_row(strcmp(row->shown, initial) != 0))
        snprintf(row->wanted, sizeof row->wanted, "%s", initial);
}

static void show_param(struct desktop *desktop, size_t index)
{
    struct session *session = desktop->viewer.session;
    const struct scene_type *type = session->scene->type;
    struct row row = {desktop, index, &type->params[index],
                      session->scene->settings->values[index]};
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
        viewer_notify(&desktop->viewer, "%s", failure.message);
    desktop->viewer.dirty = true;
}

/* A row may change the settings, but never the kind of scene. */
void panel_featured_params(struct desktop *desktop)
{
    const struct scene_type *type = desktop->viewer.session->scene->type;
    for (const char *const *name = type->featured; *name; name++) {
        size_t index;
        struct failure failure;
        if (scene_find_param(type, *name, &index, &failure) &&
            param_applies(&type->params[index], desktop->viewer.session->scene))
            show_param(desktop, index);
    }
}

static void show_group(struct desktop *desktop, enum param_group group)
{
    const struct scene_type *type = desktop->viewer.session->scene->type;
    bool titled = false;
    for (size_t i = 0; i < type->param_count; i++) {
        if (type->params[i].group != group || scene_featured_rank(type, i) >= 0 ||
            !param_applies(&type->params[i], desktop->viewer.session->scene))
            continue;
        if (!titled && !widget_section(param_group_titles[group], group < GROUP_VIEW))
            return;
        titled = true;
        show_param(desktop, i);
    }
}

void panel_other_params(struct desktop *desktop)
{
    for (enum param_group group = 0; group < GROUP_COUNT; group++)
        show_group(desktop, group);
}
