#include "session/outputs.h"

#include "io/elevation/georeference.h"
#include "io/model/mesh_file.h"
#include "io/os/path.h"

static bool reject_output(const char *name, struct failure *failure)
{
    return fail_usage(failure, "%s is an input of this run; write to another file", name);
}

static bool is_part_of(const char *input, const char *output)
{
    return path_same_file(input, output) ||
           (path_exists(output) &&
            (mesh_file_is_named(input) ? mesh_file_needs(input, output)
                                       : georeference_is_sidecar(input, output)));
}

bool outputs_check_input(struct outputs *outputs, const char *input, struct failure *failure)
{
    if (!input)
        return true;
    const char *const names[] = {outputs->export_job, outputs->recording, outputs->report};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (names[i] && is_part_of(input, names[i]))
            return reject_output(names[i], failure);
    const uint64_t frame = outputs->export_job ? sequence_number_of(outputs->export_job, input) : 0;
    if (frame > 0 && (outputs->first_input_frame == 0 || frame < outputs->first_input_frame))
        outputs->first_input_frame = frame;
    return true;
}

bool outputs_check_frames(const struct outputs *outputs, uint64_t frames, struct failure *failure)
{
    if (outputs->first_input_frame == 0 || outputs->first_input_frame > frames)
        return true;
    char name[PATH_LIMIT];
    sequence_name(outputs->export_job, outputs->first_input_frame, name);
    return reject_output(name, failure);
}
