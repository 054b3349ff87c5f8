#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double platform_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

int platform_cores(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0)
        return CPU_COUNT(&allowed);
#endif
    const long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 0 ? (int)cores : 1;
}

static volatile sig_atomic_t interrupted;

static void note_interruption(int signal_number)
{
    (void)signal_number;
    interrupted = 1;
}

void platform_watch_signals(void)
{
    /* A second Ctrl-C ends the program at once. */
    const struct sigaction note = {.sa_handler = note_interruption, .sa_flags = (int)SA_RESETHAND};
    const struct sigaction ignore = {.sa_handler = SIG_IGN};
    const int endings[] = {SIGINT, SIGTERM, SIGHUP};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction before;
        sigaction(endings[i], &note, &before);
        if (endings[i] == SIGHUP && before.sa_handler == SIG_IGN) /* under nohup */
            sigaction(SIGHUP, &ignore, NULL);
    }
    sigaction(SIGPIPE, &ignore, NULL);
    sigaction(SIGXFSZ, &ignore, NULL);
}

bool platform_interrupted(void)
{
    return interrupted != 0;
}

bool platform_is_terminal(FILE *stream)
{
    return isatty(fileno(stream)) == 1;
}

bool platform_file_exists(const char *path)
{
    struct stat status;
    return lstat(path, &status) == 0;
}

bool platform_absolute_path(const char *folder, const char *path, char absolute[PATH_LIMIT])
{
    char working[PATH_LIMIT];
    if (path[0] == '/')
        return snprintf(absolute, PATH_LIMIT, "%s", path) < PATH_LIMIT;
    if (!folder)
        folder = getcwd(working, sizeof working);
    return folder && snprintf(absolute, PATH_LIMIT, "%s/%s", folder, path) < PATH_LIMIT;
}

static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

static void choose_temporary_name(struct staged_file *file)
{
    int attempt = 0;
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.tarn-%ld-%d.part",
                 folder_length(file->target), file->target, (long)getpid(), attempt++);
    } while (platform_file_exists(file->temporary));
}

static int open_beside_target(struct staged_file *file)
{
#ifdef O_TMPFILE
    if (access("/proc/self/fd", X_OK) == 0) {
        char folder[PATH_LIMIT + 1];
        snprintf(folder, sizeof folder, "%.*s.", folder_length(file->target), file->target);
        const int nameless = open(folder, O_TMPFILE | O_RDWR | O_CLOEXEC, 0666);
        if (nameless >= 0)
            return nameless;
    }
#endif
    choose_temporary_name(file);
    const int named = open(file->temporary, O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, 0666);
    if (named < 0)
        file->temporary[0] = '\0';
    return named;
}

bool platform_stage(struct staged_file *file, const char *target)
{
    *file = (struct staged_file){0};
    struct stat earlier;
    const bool exists = stat(target, &earlier) == 0;
    if (!exists && (errno != ENOENT || !*target))
        return false;
    if (exists && !S_ISREG(earlier.st_mode)) {
        file->direct = true;
        file->stream = fopen(target, "wbe");
        return file->stream != NULL;
    }
    if (exists && access(target, W_OK) != 0)
        return false;

    /* A link is followed, not replaced. */
    char *resolved = exists ? realpath(target, NULL) : NULL;
    snprintf(file->target, sizeof file->target, "%s", resolved ? resolved : target);
    free(resolved);

    const int descriptor = open_beside_target(file);
    if (descriptor < 0)
        return false;
    if (exists)
        fchmod(descriptor, earlier.st_mode & 0777);
    file->stream = fdopen(descriptor, "wb");
    if (!file->stream) {
        close(descriptor);
        platform_unstage(file);
        errno = ENOMEM;
    }
    return file->stream != NULL;
}

bool platform_publish(struct staged_file *file)
{
    if (fflush(file->stream) != 0 || ferror(file->stream))
        return false;
    if (file->direct)
        return true;
    if (!file->temporary[0]) {
        char nameless[64];
        snprintf(nameless, sizeof nameless, "/proc/self/fd/%d", fileno(file->stream));
        choose_temporary_name(file);
        if (linkat(AT_FDCWD, nameless, AT_FDCWD, file->temporary, AT_SYMLINK_FOLLOW) != 0) {
            file->temporary[0] = '\0';
            return false;
        }
    }
    if (rename(file->temporary, file->target) != 0)
        return false;
    file->temporary[0] = '\0';
    return true;
}

void platform_unstage(struct staged_file *file)
{
    if (file->stream)
        fclose(file->stream);
    if (file->temporary[0])
        unlink(file->temporary);
    file->stream = NULL;
    file->temporary[0] = '\0';
}
