#include "kit/controls/binding.h"

#include "kit/scene.h"

#include <string.h>

bool binding_applies(const struct binding *binding, const struct scene_type *type,
                     const struct scene *scene)
{
    const bool on_param = binding->action == ACTION_CYCLE || binding->action == ACTION_INCREMENT ||
                          binding->action == ACTION_FLAG;
    return (!on_param || param_applies(&type->params[binding->param], scene)) &&
           (!scene || !binding->applies || binding->applies(scene));
}

bool binding_any_steers(const struct scene_type *type)
{
    for (size_t i = 0; type->bindings[i]; i++)
        for (const struct binding *binding = type->bindings[i]; !binding_is_end(binding); binding++)
            if (binding->action == ACTION_STEER)
                return true;
    return false;
}

const struct binding *binding_find(const struct scene_type *type, const char *key)
{
    const struct binding *other_case = NULL;
    for (size_t i = 0; type->bindings[i]; i++) {
        for (const struct binding *binding = type->bindings[i]; !binding_is_end(binding);
             binding++) {
            if (binding->key && strcmp(binding->key, key) == 0)
                return binding;
            if (binding->key && text_is(binding->key, key) && !other_case)
                other_case = binding;
        }
    }
    return other_case;
}

enum binding_switch binding_switch(const struct binding *binding, const struct scene *scene)
{
    const struct value *values = scene->settings->values;
    if (binding->is_on)
        return binding->is_on(scene) ? BINDING_ON : BINDING_OFF;
    if (binding->action == ACTION_FLAG)
        return values[binding->param].flags >> (int)binding->amount & 1 ? BINDING_ON : BINDING_OFF;
    char name[32], word[32], trailing;
    if (binding->action != ACTION_RUN ||
        sscanf(binding->text, "set %31s %31s %c", name, word, &trailing) != 2)
        return BINDING_NO_SWITCH;
    for (size_t i = 0; i < scene->type->param_count; i++) {
        const struct param *param = &scene->type->params[i];
        if (param->type == PARAM_CHOICE && text_is(param->name, name))
            return text_is(param->words[values[i].word], word) ? BINDING_ON : BINDING_OFF;
    }
    return BINDING_NO_SWITCH;
}

void binding_cycle(const struct scene *scene, size_t param, bool back, struct command_lines *lines)
{
    const struct param *row = &scene->type->params[param];
    int count = 1;
    while (row->words[count])
        count++;
    const int next = (setting_word(scene->settings, param) + (back ? count - 1 : 1)) % count;
    command_lines_add(lines, "set %s %s", row->name, row->words[next]);
}

static void adjust(const struct scene *scene, const struct binding *binding,
                   struct command_lines *lines)
{
    const struct param *param = &scene->type->params[binding->param];
    struct value value = scene->settings->values[binding->param];
    if (binding->action == ACTION_FLAG)
        value.flags ^= 1U << (int)binding->amount;
    else
        value.number = fmin(fmax(value.number + binding->amount, param->low), param->high);
    char text[128] = "";
    param_append_value(text, sizeof text, param, &value);
    command_lines_add(lines, "set %s %s", param->name, text);
}

void binding_press(const struct scene *scene, const char *key, bool repeated,
                   struct command_lines *lines)
{
    const struct binding *binding = binding_find(scene->type, key);
    if (!binding || !binding_applies(binding, scene->type, scene) ||
        (repeated && binding->action != ACTION_INCREMENT))
        return;
    switch (binding->action) {
    case ACTION_NONE:
    case ACTION_STEER: break;
    case ACTION_RUN: command_lines_add_all(lines, binding->text); break;
    case ACTION_CYCLE: binding_cycle(scene, binding->param, binding->amount < 0, lines); break;
    case ACTION_INCREMENT:
    case ACTION_FLAG: adjust(scene, binding, lines); break;
    case ACTION_CALL: binding->call(scene, lines); break;
    }
}
