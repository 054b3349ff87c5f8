/* The figures that --report writes. */
#ifndef TARN_KIT_REPORT_H
#define TARN_KIT_REPORT_H

#include <stdint.h>
#include <stdio.h>
#include <tarn/tarn.h>

struct report_body {
    const char *name;
    tarn_vec3 position;
    float orientation[4];
    double volume;
    double submerged_volume;
    tarn_vec3 velocity, spin;
};

/* The axes and draft that were used for a user's boat. */
struct report_hull {
    const char *up, *bow; /* null if there is no such boat; `hull` is then omitted */
    double draft;
};

/* A user's map, in metres. */
struct report_map {
    double width, length; /* from west to east, and from north to south; 0 if there is none */
    double low, high;
};

struct scene;

struct report {
    const struct scene *scene; /* asked for its bodies as they are written */
    uint64_t steps;
    double seconds;
    double water_seconds; /* on the water's clock, since the scene last started */
    double step_ms;
    double frame_ms;
    double max_height;
    double volume;
    size_t particles;
    double height_scale; /* of heights written as images; otherwise 0, and left out */
    struct report_hull hull;
    struct report_map map;
};

struct report_body report_of_body(const char *name, tarn_body_state state);

/* Fills in max_height and volume. */
void report_heights(struct report *report, tarn_heights heights, double cell_size);

/* As JSON. */
void report_write(FILE *stream, const struct report *report);

#endif
