#include "app/run.h"

#include "io/words.h"

#include <string.h>

static bool check_not_output(const struct options *options, const char *input,
                             struct failure *failure)
{
    const char *const outputs[] = {options->output, options->record, options->report};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (input && outputs[i] && platform_same_file(input, outputs[i]))
            return refuse(failure, "%s is an input of this run; write to another file", outputs[i]);
    return true;
}

/* Only lines that have an output's own name in them are looked into, since scripts can be long. */
static bool protect_later_inputs(const struct options *options, const struct timeline *timeline,
                                 const char *output, struct failure *failure)
{
    const char *name = output && strrchr(output, '/') ? strrchr(output, '/') + 1 : output;
    struct playhead playhead = {0};
    for (struct cue cue; name && timeline_take(timeline, &playhead, MOST_STEPS, &cue);) {
        struct words words;
        if (!strstr(cue.text, name) || !words_split(cue.text, &words, failure))
            continue;
        char path[PATH_LIMIT];
        for (size_t i = text_is(words.word[0], "set") ? 2 : 1; i < words.count; i++)
            if (strchr(words.word[i], '.') &&
                platform_absolute_path(cue.script->folder, words.word[i], path) &&
                !check_not_output(options, path, failure))
                return cue_locate(&cue, failure);
    }
    return true;
}

static bool protect_inputs(const struct options *options, const struct session *session,
                           struct failure *failure)
{
    for (size_t i = 0; i < options->request.scripts.count; i++)
        if (!check_not_output(options, options->request.scripts.items[i], failure))
            return false;
    for (size_t i = 0; i < MOST_PARAMS; i++)
        if (!check_not_output(options, session->scene->settings->paths[i], failure))
            return false;
    return protect_later_inputs(options, &session->timeline, options->output, failure) &&
           protect_later_inputs(options, &session->timeline, options->record, failure) &&
           protect_later_inputs(options, &session->timeline, options->report, failure);
}

static bool count_steps(struct run *run, struct failure *failure)
{
    const struct options *options = run->options;
    const struct scene_type *type = run->session.scene->type;
    const bool windowed = options->mode == MODE_WINDOW;
    run->steps = options->given[OPTION_STEPS] ? options->steps
                 : windowed                   ? NO_END
                                              : run->session.end;
    if (run->steps == NO_END && options->atlas.width > 0)
        run->steps = (uint64_t)options->atlas.width * (uint64_t)options->atlas.height;
    if (run->steps == NO_END && !windowed)
        return refuse(failure, "say how long to run with --steps N (%s takes %d a second)",
                      type->name, type->steps_per_second);
    return run->steps > 0 || !run->product.period ||
           refuse(failure, "%s would hold steps 1 to N, so --steps must be at least 1",
                  options->output);
}

bool run_prepare(struct run *run, struct failure *failure)
{
    const struct options *options = run->options;
    return product_choose(&run->product, options, failure) &&
           session_open(&run->session, &options->request, failure) &&
           protect_inputs(options, &run->session, failure) && count_steps(run, failure) &&
           product_open(&run->product, &run->session, run->steps, failure) &&
           (!options->report || strcmp(options->report, "-") == 0 ||
            output_open(&run->report, options->report, failure));
}

bool run_report(struct run *run, struct failure *failure)
{
    if (!run->options->report)
        return true;
    struct report report = session_report(&run->session);
    report.frame_ms = run->frame_ms;
    report.height_scale = run->product.height_scale;
    report_write(run->report.stream ? run->report.stream : stdout, &report);
    return !run->report.stream || output_publish(&run->report, failure);
}

void run_close(struct run *run)
{
    output_close(&run->report);
    product_close(&run->product);
    session_close(&run->session);
}
