/* Scripts: no text breaks the reader, and each command that it takes is written back as a line that
 * reads the same. Files that a script names are never opened. */
#include "fuzz.h"

#include "io/text/words.h"
#include "session/preamble.h"

#include <string.h>

static void check_line(const struct scene_type *type, const char *line)
{
    struct command command;
    struct failure failure;
    if (!command_parse(&command, type, line, "/", &failure)) {
        require(failure.message[0]);
        return;
    }
    char written[LINE_LIMIT] = "", again[LINE_LIMIT] = "";
    command_append(written, sizeof written, type, &command);
    require(command_parse(&command, type, written, "/", &failure));
    command_append(again, sizeof again, type, &command);
    require(strcmp(written, again) == 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct timeline timeline = {1};
    struct failure failure;
    if (script_parse(timeline.scripts, "script", (struct bytes){data, size}, &failure)) {
        const struct scene_type *named = NULL;
        preamble_scene(&timeline, &named, &failure);
        struct playhead playhead = {0};
        uint64_t step = 0;
        for (struct cue cue; timeline_take(&timeline, &playhead, MAX_STEPS, &cue);
             step = cue.step) {
            require(cue.step >= step);
            for (size_t i = 0; i < SCENE_COUNT; i++)
                if (!named || named == scene_types[i])
                    check_line(scene_types[i], cue.text);
        }
    }
    timeline_free(&timeline);
    return 0;
}
