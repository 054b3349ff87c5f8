/* The georeferencing that needs no projection library. */
#include "io/elevation/georeference.h"

#include "io/os/path.h"
#include "io/text/text_file.h"

#include <math.h>
#include <stdlib.h>
#include <tarn/elementary.h>

/* A key's value if `location` is 0, or else its index in the tag of that number. -1 if it is
 * absent. */
static int find_key(const struct georeference *geo, int key, int location)
{
    for (size_t i = 1; i <= georeference_key_count(geo); i++)
        if (geo->keys[4 * i] == key && geo->keys[4 * i + 1] == location)
            return geo->keys[4 * i + 3];
    return -1;
}

int georeference_key(const struct georeference *geo, int key)
{
    const int value = find_key(geo, key, 0);
    return value < 0 ? 0 : value;
}

double georeference_double_key(const struct georeference *geo, int key)
{
    const int index = find_key(geo, key, GEOTAG_DOUBLES);
    return index >= 0 && (size_t)index < geo->double_count ? geo->doubles[index] : 0;
}

void georeference_add_key(struct georeference *geo, int key, int value)
{
    geo->keys[0] = geo->keys[1] = 1; /* the directory's version */
    memcpy(geo->keys + 4 * (ptrdiff_t)++geo->keys[3],
           (uint16_t[]){(uint16_t)key, 0, 1, (uint16_t)value}, 4 * sizeof *geo->keys);
}

bool georeference_has_system(const struct georeference *geo)
{
    const int model = georeference_key(geo, GEOKEY_MODEL);
    return geo->wkt[0] || model == GEOMODEL_GEOGRAPHIC || (model && geo->ascii[0]) ||
           georeference_key(geo, GEOKEY_PROJECTED) || georeference_key(geo, GEOKEY_GEOGRAPHIC) ||
           georeference_key(geo, GEOKEY_LINEAR_UNIT);
}

bool georeference_ask_for_cell(const char *why, struct failure *failure)
{
    return fail_usage(failure,
                      "%s; set terrain_cell to a sample's size in metres, or to the map's unit: "
                      "metres, feet or degrees",
                      why);
}

struct ground_scale georeference_scale_in_unit(const struct georeference *geo, double unit)
{
    const double *t = geo->transform;
    return (struct ground_scale){unit * sqrt(t[1] * t[1] + t[4] * t[4]),
                                 unit * sqrt(t[2] * t[2] + t[5] * t[5]), unit};
}

/* Uses the WGS 84 ellipsoid's prime-vertical and meridional radii of curvature. tarn_sin and
 * tarn_cos are deterministic, so every platform gets the same cell size from the commonest maps. */
struct ground_scale georeference_scale_in_degrees(const struct georeference *geo, int width,
                                                  int height)
{
    const double semi_major_axis = 6378137, squared_eccentricity = 0.00669437999014,
                 radians_per_degree = 0.017453292519943295;
    const double latitude = radians_per_degree *
                            fmin(fabs(georeference_y(geo, width / 2.0, height / 2.0)), 89),
                 sine = tarn_sin(latitude), w_squared = 1 - squared_eccentricity * sine * sine,
                 prime_vertical = semi_major_axis / sqrt(w_squared),
                 meridional = prime_vertical * (1 - squared_eccentricity) / w_squared;
    const double east = radians_per_degree * prime_vertical * tarn_cos(latitude),
                 north = radians_per_degree * meridional, *t = geo->transform;
    const struct georeference metric = {
        {0, t[1] * east, t[2] * east, 0, t[4] * north, t[5] * north}};
    struct ground_scale scale = georeference_scale_in_unit(&metric, 1);
    scale.horizontal_unit = 0;
    return scale;
}

static const char *const projections[] = {".prj", ".PRJ", NULL},
                         *const tiff_world_files[] = {".tfw", ".TFW", ".tifw", ".wld", NULL},
                         *const other_world_files[] = {".pgw", ".PGW", ".pngw",
                                                       ".jgw", ".wld", NULL};

static void name_sidecar(const char *path, const char *ending, char name[PATH_LIMIT])
{
    const char *dot = strrchr(path_base_name(path), '.');
    snprintf(name, PATH_LIMIT, "%.*s%s", (int)(dot ? (size_t)(dot - path) : strlen(path)), path,
             ending);
}

bool georeference_is_sidecar(const char *path, const char *other)
{
    const char *const *const kinds[] = {projections, tiff_world_files, other_world_files};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        for (const char *const *ending = kinds[i]; *ending; ending++) {
            char name[PATH_LIMIT];
            name_sidecar(path, *ending, name);
            if (path_same_file(name, other))
                return true;
        }
    }
    return false;
}

/* Reads the first sidecar that exists with one of the endings. `text` is to free(), or null. */
static bool read_sidecar(const char *path, const char *const *endings, char name[PATH_LIMIT],
                         char **text, struct failure *failure)
{
    *text = NULL;
    for (; *endings; endings++) {
        name_sidecar(path, *endings, name);
        if (!path_exists(name))
            continue;
        size_t size;
        unsigned char *data = file_read(name, MAX_GEO_TEXT - 1, &size, failure);
        *text = data ? text_decode((struct bytes){data, size}, failure) : NULL;
        free(data);
        return *text != NULL;
    }
    return true;
}

/* A world file lists the affine transform by columns, with its origin at the centre of the first
 * sample. */
static bool read_world_file(struct georeference *geo, char *text, struct failure *failure)
{
    static const int order[] = {1, 4, 2, 5, 0, 3};
    double *t = geo->transform;
    for (size_t i = 0; i < COUNT_OF(order); i++) {
        char *word = text + strspn(text, " \t\r\n"), *end = word + strcspn(word, " \t\r\n");
        text = end + (*end != '\0');
        *end = '\0';
        if (strchr(word, ','))
            *strchr(word, ',') = '.';
        if (!*word)
            return fail(failure, "a world file has six numbers");
        if (!text_to_number(word, &t[order[i]], failure))
            return false;
    }
    t[0] -= (t[1] + t[2]) / 2;
    t[3] -= (t[4] + t[5]) / 2;
    return geo->has_transform = true;
}

bool georeference_read_sidecars(struct georeference *geo, const char *path, struct failure *failure)
{
    const bool is_tiff = text_ends_with(path, ".tif") || text_ends_with(path, ".tiff");
    char name[PATH_LIMIT], *wkt = NULL, *world = NULL;
    bool read =
        read_sidecar(path, projections, name, &wkt, failure) &&
        read_sidecar(path, is_tiff ? tiff_world_files : other_world_files, name, &world, failure);
    if (read && world && !(read = read_world_file(geo, world, failure)))
        failure_prefix(failure, "%s: ", name);
    if (wkt)
        snprintf(geo->wkt, sizeof geo->wkt, "%s", wkt + strspn(wkt, " \t\r\n"));
    free(wkt);
    free(world);
    return read;
}
