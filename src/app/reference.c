#include "app/reference.h"

#include "session/timeline.h"
#include "viewer/keymap.h"

#include <string.h>

struct printer {
    FILE *stream;
    bool markdown;
};

static void print_heading(struct printer printer, const char *title, const char *column)
{
    if (printer.markdown)
        fprintf(printer.stream, "\n### %s\n\n| %s | Meaning |\n|---|---|\n", title, column);
    else
        fprintf(printer.stream, "\n%s\n", title);
}

static void print_row(struct printer printer, const char *name, const char *help)
{
    enum { COLUMN = 32 };
    if (printer.markdown)
        fprintf(printer.stream, "| `%s` | %s |\n", name, help);
    else if (strlen(name) < COLUMN)
        fprintf(printer.stream, "  %-*s%s\n", COLUMN, name, help);
    else
        fprintf(printer.stream, "  %s\n  %*s%s\n", name, COLUMN, "", help);
}

static void print_params(struct printer printer, const struct scene_type *type)
{
    fputs(printer.markdown
              ? "\n### Parameters\n\n| Name | Default | Takes | Meaning |\n|---|---|---|---|\n"
              : "\nParameters, with their defaults (--set NAME=VALUE)\n",
          printer.stream);
    for (const struct param *param = type->params; param < type->params + type->param_count;
         param++) {
        char range[256] = "", name[96] = "";
        param_append_range(range, sizeof range, param);
        if (printer.markdown) {
            fprintf(printer.stream, "| `%s` | %s | %s | %s |\n", param->name, param->initial, range,
                    param->help);
            continue;
        }
        text_append(name, sizeof name, "%s=%s", param->name, param->initial);
        print_row(printer, name, param->help);
        print_row(printer, "", range);
    }
}

static void print_commands(struct printer printer, const struct scene_type *type)
{
    print_heading(printer, "Commands", "Command");
    for (size_t i = 0; type->commands[i]; i++) {
        char usage[160] = "";
        command_append_usage(usage, sizeof usage, type->commands[i]);
        print_row(printer, usage, type->commands[i]->help);
    }
    for (size_t i = 0; i < VERB_CUSTOM; i++) {
        char usage[160] = "";
        text_append(usage, sizeof usage, "%s%s", shared_commands[i].name,
                    shared_commands[i].arguments);
        print_row(printer, usage, shared_commands[i].help);
    }
}

void reference_print(FILE *stream, const struct scene_type *type, bool markdown)
{
    const struct printer printer = {stream, markdown};
    fprintf(stream,
            markdown ? "## %s\n\nThis scene is %s. It takes %d steps a second.\n"
                     : "%s: %s; %d steps a second\n",
            type->name, type->help, type->steps_per_second);
    print_params(printer, type);
    print_commands(printer, type);

    print_heading(printer, "Presets", "Preset");
    struct preset preset;
    for (size_t i = 0; preset_at(i, &preset); i++)
        if (text_is(preset.scene, type->name))
            print_row(printer, preset.name, preset.help);

    print_heading(printer, "Keys", "Key");
    char keys[4096] = "";
    const struct keymap keymap = keymap_for(type, NULL);
    keymap_append_help(&keymap, type, NULL, keys, sizeof keys);
    for (const char *key = strtok(keys, "\t"); key; key = strtok(NULL, "\t"))
        print_row(printer, key, strtok(NULL, "\n"));
}
