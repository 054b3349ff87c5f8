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
    uint64_t period;             /* steps between outputs; 0 for only the last step */
    struct capture capture;
    struct image_sink sink;
    struct output output; /* the next file, opened early so that a bad name fails before the work */

    /* For heights as images. Frames are spooled to a temporary file until their scale is known. */
    FILE *spool;
    double speed_scale; /* of a flow map */
    double height_scale;
    size_t clipped;

    bool has_water_clock;     /* water time differs from step time, and gets a column */
    enum layer_values values; /* of a layer that is the scene's own */
    struct floats sheet;      /* an atlas of floats */
    float *atlas_values;
    int atlas_frames;
};

/* Chooses the format by extension. Call export_job_close afterwards either way. */
bool export_job_choose(struct export_job *export_job, const struct options *options,
                       struct failure *failure);

/* `steps` is how long the run will be, if that is known. */
bool export_job_open(struct export_job *export_job, const struct session *session, uint64_t steps,
                     struct failure *failure);

/* What the next step will be drawn for. */
enum showing export_job_showing(const struct export_job *export_job, const struct session *session);

/* Call after each step, and with `last` at the end. Writes only when the period is due. */
bool export_job_write(struct export_job *export_job, struct session *session, bool last,
                      struct failure *failure);
void export_job_close(struct export_job *export_job);

/* layers.c */
bool check_probes(const struct options *options, struct extent grid, struct failure *failure);

/* precise_layers.c. write_floats writes .npy, .tif or .exr, according to the job's format. */
bool check_map_output(const struct scene_type *type, struct failure *failure);
double scale_above(double height); /* rounds up to three figures, for easy typing */
bool write_deep_image(struct export_job *export_job, struct floats heights, bool last,
                      struct failure *failure);
bool write_floats(struct export_job *export_job, const struct scene *scene, struct floats floats,
                  bool last, struct failure *failure);

/* scene_layers.c. The format for writing a scene-specific layer to a file of that name, or null. */
const struct format *scene_layer_format(const struct layer *layer, const char *name);

#endif
