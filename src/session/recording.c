#include "session/recording.h"

#include "io/os/stream.h"
#include "io/text/script.h"
#include "io/text/words.h"

#include <inttypes.h>

static void write_start(const struct scene *scene, uint64_t seed, struct text_buffer *script)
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
    write_start(scene, seed, &script);
    const bool complete = !script.failed;
    fputs(text_buffer_text(&script), output->stream);
    text_buffer_free(&script);
    return complete ? output_commit(output, failure) : fail_memory(failure);
}

/* A partial line might parse as a different command, so a failed write is truncated away. */
static bool append_line(struct output *output, uint64_t step, const char *text, const char *ending,
                        struct failure *failure)
{
    const uint64_t before = stream_size(output->stream);
    fprintf(output->stream, "%" PRIu64 " %s%s", step, text, ending);
    if (fflush(output->stream) == 0 && !ferror(output->stream))
        return true;
    output_failed(output, failure);
    stream_truncate(output->stream, before);
    return false;
}

bool recording_add(struct output *output, uint64_t step, const struct scene_type *type,
                   const struct command *command, struct failure *failure)
{
    char line[LINE_LIMIT] = "";
    command_append(line, sizeof line, type, command);
    return append_line(output, step, line, "\n", failure);
}

bool recording_add_lines(struct output *output, uint64_t step, const struct text_buffer *lines,
                         struct failure *failure)
{
    return lines->failed ? fail_memory(failure)
                         : append_line(output, step, lines->text, "", failure);
}
