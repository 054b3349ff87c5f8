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
    case TARN_ERROR_GRID_SIZE: return "a grid's sides must be from 8 to 8192 cells";
    case TARN_ERROR_UNSTABLE: return "the value is outside the range in which the water is stable";
    case TARN_ERROR_OUTSIDE: return "the place is outside the water";
    case TARN_ERROR_SIMD: return "the instruction set is unknown, or this processor lacks it";
    }
    return "unknown error";
}
