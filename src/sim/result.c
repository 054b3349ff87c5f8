#include <tarn/base.h>

#define QUOTED(token) #token
#define VERSION(major, minor, patch) QUOTED(major) "." QUOTED(minor) "." QUOTED(patch)

const char *tarn_version(void)
{
    return VERSION(TARN_VERSION_MAJOR, TARN_VERSION_MINOR, TARN_VERSION_PATCH);
}

const char *tarn_result_message(tarn_result result)
{
    switch (result) {
    case TARN_OK: return "no error";
    case TARN_ERROR_ARGUMENT: return "an argument is null, not finite or out of range";
    case TARN_ERROR_MEMORY: return "out of memory";
    case TARN_ERROR_GRID_SIZE:
        return "a grid's sides must be from 8 to 8192 cells, and ripples' a power of two from 32 "
               "to 1024";
    case TARN_ERROR_UNSTABLE: return "the value is outside the range in which the water is stable";
    case TARN_ERROR_OUTSIDE: return "the place is outside the water";
    case TARN_ERROR_SIMD: return "the instruction set is unknown, or this processor lacks it";
    case TARN_ERROR_MESH_OPEN:
        return "the mesh is too open to mend: holes make up over a third of its surface";
    case TARN_ERROR_MESH_FLAT: return "the mesh encloses no volume";
    case TARN_ERROR_MESH_SIZE: return "a mesh must have from 1 to 1000000 triangles";
    case TARN_ERROR_NO_BODY: return "there is no such body";
    case TARN_ERROR_NO_WATER: return "the mask leaves no water; white is water";
    case TARN_ERROR_TOO_LARGE: return "the body does not fit between the walls";
    case TARN_ERROR_FULL: return "there is no room for another";
    case TARN_ERROR_MISS: return "the ray does not meet the water";
    case TARN_ERROR_SNAPSHOT_DAMAGED: return "the bytes are not a whole, undamaged snapshot";
    case TARN_ERROR_SNAPSHOT_FOREIGN:
        return "the snapshot is of another kind of water, or one with another definition";
    case TARN_ERROR_SNAPSHOT_NEWER: return "the snapshot needs a later version of the library";
    case TARN_ERROR_NO_SHAPE: return "a body in the snapshot has a shape that was not given";
    }
    return "unknown error";
}
