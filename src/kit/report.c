#include "kit/report.h"

#include "io/text/json.h"
#include "kit/scene.h"

#include <inttypes.h>

struct report_body report_of_body(const char *name, tarn_body_state state)
{
    const tarn_quat rotation = state.orientation;
    return (struct report_body){
        name,         state.position,         {rotation.x, rotation.y, rotation.z, rotation.w},
        state.volume, state.submerged_volume, state.velocity,
        state.spin};
}

void report_heights(struct report *report, tarn_heights heights, double cell_size)
{
    for (int z = 0; z < heights.height; z++) {
        for (int x = 0; x < heights.width; x++) {
            const double height = heights.cells[z * heights.stride + x];
            report->max_height = fabs(height) > report->max_height || isnan(height)
                                     ? fabs(height)
                                     : report->max_height;
            report->volume += height * cell_size * cell_size;
        }
    }
}

static void write_body(FILE *stream, const struct report_body *body)
{
    const float *rotation = body->orientation;
    fputs("{\"name\": ", stream);
    json_write_string(stream, body->name);
    fprintf(stream,
            ", \"position\": [%.9g, %.9g, %.9g], \"orientation\": [%.9g, %.9g, %.9g, %.9g], "
            "\"volume\": %.9g, \"submerged_volume\": %.9g",
            body->position.x, body->position.y, body->position.z, rotation[0], rotation[1],
            rotation[2], rotation[3], body->volume, body->submerged_volume);
    fprintf(stream, ", \"velocity\": [%.9g, %.9g, %.9g], \"spin\": [%.9g, %.9g, %.9g]}",
            body->velocity.x, body->velocity.y, body->velocity.z, body->spin.x, body->spin.y,
            body->spin.z);
}

void report_write(FILE *stream, const struct report *report)
{
    const struct scene_type *type = report->scene->type;
    fprintf(stream,
            "{\n  \"scene\": \"%s\",\n  \"steps\": %" PRIu64 ",\n  \"seconds\": %.15g,\n"
            "  \"step_ms\": %.6g,\n  \"frame_ms\": %.6g,\n  \"max_height\": %.9g,\n"
            "  \"volume\": %.15g,\n  \"particles\": %zu,\n",
            type->name, report->steps, report->seconds, report->step_ms, report->frame_ms,
            report->max_height, report->volume, report->particles);
    fprintf(stream, "  \"water_seconds\": %.12g,\n", report->water_seconds);
    if (report->map.width > 0)
        fprintf(stream,
                "  \"map\": {\"width\": %.7g, \"length\": %.7g, \"low\": %.7g, \"high\": %.7g},\n",
                report->map.width, report->map.length, report->map.low, report->map.high);
    if (report->height_scale > 0)
        fprintf(stream, "  \"height_scale\": %.15g,\n", report->height_scale);
    if (report->hull.up)
        fprintf(stream, "  \"hull\": {\"up\": \"%s\", \"bow\": \"%s\", \"draft\": %.6g},\n",
                report->hull.up, report->hull.bow, report->hull.draft);
    fputs("  \"bodies\": [", stream);
    size_t count = 0;
    for (struct report_body body; type->body && type->body(report->scene, count, &body); count++) {
        fputs(count ? ",\n    " : "\n    ", stream);
        write_body(stream, &body);
    }
    fputs(count ? "\n  ]\n}\n" : "]\n}\n", stream);
}
