#include "session/recording.h"

#include "io/script.h"
#include "io/words.h"

#include <inttypes.h>

void recording_write_start(const struct scene *scene, uint64_t seed, struct text_buffer *script)
{
    text_buffer_printf(script, "version %d\nscene %s\nseed %" PRIu64 "\n", SCRIPT_VERSION,
                       scene->type->name, seed);
    settings_write(scene->settings, scene->type, script);
    scene_save(scene, script);
}

bool recording_start(struct output *output, const struct scene *scene, uint64_t seed,
                     struct failure *failure)
{
    struct text_buffer script = {0};
    recording_write_start(scene, seed, &script);
    const bool whole = !script.failed;
    fputs(text_buffer_text(&script), output->stream);
    text_buffer_free(&script);
    return whole ? output_publish(output, failure) : fail_memory(failure);
}

bool recording_add(struct output *output, uint64_t step, const struct scene_type *type,
                   const struct command *command, struct failure *failure)
{
    char line[LINE_LIMIT] = "";
    command_append(line, sizeof line, type, command);
    fprintf(output->stream, "%" PRIu64 " %s\n", step, line);
    return fflush(output->stream) == 0 || output_failed(output, failure);
}

bool recording_add_lines(struct output *output, uint64_t step, const struct text_buffer *lines,
                         struct failure *failure)
{
    if (lines->failed)
        return fail_memory(failure);
    fprintf(output->stream, "%" PRIu64 " %s", step, lines->text);
    return fflush(output->stream) == 0 || output_failed(output, failure);
}
