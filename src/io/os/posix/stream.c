#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/os/stream.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* If a standard descriptor is closed, the next file opened would take its number and receive its
 * output. So each closed one is filled with a read-only /dev/null. */
void stream_set_up_standard(void)
{
    for (int number = STDIN_FILENO; number <= STDERR_FILENO; number++)
        if (fcntl(number, F_GETFD) < 0 && open("/dev/null", O_RDONLY) < 0)
            return;
}

bool stream_truncate(FILE *stream, uint64_t size)
{
    return ftruncate(fileno(stream), (off_t)size) == 0;
}

FILE *stream_temporary(void)
{
    return tmpfile();
}

bool stream_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

uint64_t stream_size(FILE *stream)
{
    struct stat status;
    return fstat(fileno(stream), &status) == 0 && S_ISREG(status.st_mode) ? (uint64_t)status.st_size
                                                                          : 0;
}
