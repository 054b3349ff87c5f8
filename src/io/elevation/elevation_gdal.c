/* Other kinds of map, which GDAL's gdal_translate makes into a GeoTIFF. */
#include "io/elevation/elevation_formats.h"
#include "io/image/image.h"
#include "io/os/path.h"
#include "io/os/process.h"

#include <stdlib.h>

#define OUR_FORMATS "Tarn itself reads GeoTIFF, .hgt, .asc, .npy, .raw and images"

static bool fail_without_gdal(const char *path, struct failure *failure)
{
    return fail(failure,
                OUR_FORMATS
                ". For other maps install GDAL, or convert this one: gdal_translate \"%s\" map.tif",
                path_base_name(path));
}

#ifdef __EMSCRIPTEN__
bool decode_through_gdal(struct elevation *map, const char *path, struct failure *failure)
{
    (void)map;
    return fail_without_gdal(path, failure);
}
#else
static bool translate(const char *path, const char *copy, struct failure *failure)
{
    /* An absolute path can't be mistaken for an option. The copy keeps the band's scale and unit,
     * which -unscale would drop. */
    char source[PATH_LIMIT], messages[400];
    const char *const arguments[] = {"gdal_translate", "-q",   "-of", "GTiff", "-b", "1", "-ot",
                                     "Float32",        source, copy,  NULL};
    struct child child;
    if (!path_absolute(NULL, path, source) || !process_spawn(&child, arguments))
        return fail_without_gdal(path, failure);
    return process_wait(&child, false, messages, sizeof messages) ||
           fail(failure, "this is not a map that GDAL can read either (%.*s). " OUR_FORMATS,
                (int)strcspn(messages, "\r\n"), messages);
}

bool decode_through_gdal(struct elevation *map, const char *path, struct failure *failure)
{
    char copy[PATH_LIMIT];
    if (!path_make_temporary(copy))
        return fail(failure, "there is nowhere to put a temporary file for GDAL");
    size_t size;
    unsigned char *data =
        translate(path, copy, failure) ? file_read(copy, IMAGE_FILE_LIMIT, &size, failure) : NULL;
    char sidecar[PATH_LIMIT + 8];
    snprintf(sidecar, sizeof sidecar, "%s.aux.xml", copy);
    remove(sidecar);
    remove(copy);
    const bool decoded = data && decode_geotiff(map, (struct bytes){data, size}, failure);
    free(data);
    return decoded;
}
#endif
