/* The library's structs as Dictionaries. Their tables are generated from its headers. */
#ifndef TARN_BINDINGS_GODOT_RECORDS_H
#define TARN_BINDINGS_GODOT_RECORDS_H

#include "variants.h"

#include <tarn/tarn.h>

enum field_kind {
    FIELD_FLOAT,
    FIELD_DOUBLE,
    FIELD_BOOL,
    FIELD_INT,
    FIELD_UINT32,
    FIELD_UINT64,
    FIELD_VECTOR2,
    FIELD_VECTOR3,
    FIELD_QUATERNION,
    FIELD_WORD,
    FIELD_RECORD
};

struct field {
    const char *name;
    size_t offset;
    enum field_kind kind;
    int count; /* of an array's elements */
    size_t size;
    const char *words; /* an enum's, in order, between commas */
    const struct record *record;
};

struct record {
    const char *name;
    const struct field *fields; /* they end with a null name */
};

extern const struct record tarn_grid_def_record, tarn_grid_scale_record, tarn_pool_def_record,
    tarn_ocean_def_record, tarn_flow_def_record, tarn_flow_edge_record, tarn_spring_record,
    tarn_world_def_record, tarn_world_weather_record, tarn_floater_record, tarn_rig_record,
    tarn_draw_view_record, tarn_sample_record, tarn_forces_record, tarn_trim_record;

/* Sets the fields that a Dictionary has. It fails on any other key. */
bool record_fill(struct call *call, const struct record *record, void *data,
                 const variant *dictionary);

/* Its arrays are left out. */
variant *record_read(struct call *call, const struct record *record, const void *data);

/* A Dictionary of its enums' words. */
variant *record_words(struct call *call, const struct record *record);

#endif
