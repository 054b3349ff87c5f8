/* The file that -o asks for. */
#ifndef TARN_APP_BATCH_EXPORT_JOB_H
#define TARN_APP_BATCH_EXPORT_JOB_H

#include "app/batch/capture.h"
#include "app/options.h"
#include "io/floats.h"

struct export_job;

enum medium {
    MEDIUM_FILE,   /* a file for each state */
    MEDIUM_IMAGES, /* an image for each state, by way of the sink */
    MEDIUM_VIDEO,
    MEDIUM_TABLE, /* one file for all steps */
};

/* Something that can be written. Tables of these end with a null extension. */
struct format {
    const char *layer; /* null for what is rendered */
    const char *extension;
    enum medium medium;
    /* Writes the session's present state, or a video's frames up to it. `last` completes it all. */
    bool (*write)(struct export_job *export_job, struct session *session, bool last,
                  struct failure *failure);
    unsigned options; /* a bit for each option_id that only some formats take */
    enum video_format video;
    uint8_t blank[4];
    int deep_channels; /* of an image with 16 bits in each */
};

extern const struct format picture_formats[], layer_formats[];

struct export_job {
    const struct options *options;
    const struct format *format; /* null if nothing is to be written */
    uint64_t period;             /* it takes every so many steps; 0 for just the last */
    struct capture capture;
    struct image_sink sink;
    struct output output; /* the next file, opened early so that a bad name fails before the work */

    /* For heights as images. Until their scale is known, they wait in a temporary file. */
    FILE *spool;
    double speed_scale; /* of a flow map */
    double height_scale;
    size_t clipped;

    bool has_own_clock;       /* so a table has a column for it */
    enum layer_values values; /* of a layer that is the scene's own */
    struct floats sheet;      /* an atlas of floats */
    float *sheet_values;
    int sheet_frames;
};

/* Chooses the format by extension. Call export_job_close afterwards either way. */
bool export_job_choose(struct export_job *export_job, const struct options *options,
                       struct failure *failure);

/* `steps` is how long the run will be, if that is known. */
bool export_job_open(struct export_job *export_job, const struct session *session, uint64_t steps,
                     struct failure *failure);

/* What the next step will be drawn for. */
enum showing export_job_showing(const struct export_job *export_job, const struct session *session);

/* Call after each step that the period asks for, and with `last` at the end. */
bool export_job_write(struct export_job *export_job, struct session *session, bool last,
                      struct failure *failure);
void export_job_close(struct export_job *export_job);

/* layers.c */
bool check_probes(const struct options *options, struct extent grid, struct failure *failure);

/* precise_layers.c. The second writes .npy, .tif or .exr, as the format has it. */
bool check_map_output(const struct scene_type *type, struct failure *failure);
double scale_above(double height); /* to three figures, so that it is easy to type */
bool write_deep_image(struct export_job *export_job, struct floats heights, bool last,
                      struct failure *failure);
bool write_floats(struct export_job *export_job, const struct scene *scene, struct floats floats,
                  bool last, struct failure *failure);

/* scene_layers.c. How one of the scene's own layers goes into a file of that name, or null. */
const struct format *scene_layer_format(const struct layer *layer, const char *name);

#endif
