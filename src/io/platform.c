#define _GNU_SOURCE /* NOLINT: the C library's own switch */
#include "io/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <spawn.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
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

struct thread {
    pthread_t id;
};

static void *run_errand(void *errand)
{
    ((struct errand *)errand)->run(errand);
    return NULL;
}

void platform_start_errand(struct errand *errand)
{
    errand->thread = malloc(sizeof *errand->thread);
    if (errand->thread && pthread_create(&errand->thread->id, NULL, run_errand, errand) == 0)
        return;
    free(errand->thread);
    errand->thread = NULL;
    errand->run(errand);
}

void platform_await_errand(struct errand *errand)
{
    if (errand->thread)
        pthread_join(errand->thread->id, NULL);
    free(errand->thread);
    errand->thread = NULL;
}

static atomic_int interrupted;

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

bool platform_same_file(const char *first, const char *second)
{
    struct stat a, b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && S_ISREG(a.st_mode) &&
           a.st_dev == b.st_dev && a.st_ino == b.st_ino;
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
    static atomic_uint attempt; /* shared, so that two threads never choose one name */
    do {
        snprintf(file->temporary, sizeof file->temporary, "%.*s.tarn-%ld-%u.part",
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

enum { CHILD_FILE = 3 }; /* the descriptor that a child gets its file on */

void platform_name_for_child(const struct staged_file *file, char *name, size_t size)
{
    if (file->temporary[0])
        snprintf(name, size, "%s", file->temporary);
    else
        snprintf(name, size, "/dev/fd/%d", CHILD_FILE);
}

static int start_child(struct child *child, const char *const *arguments, int input, int file)
{
    extern char **environ; /* NOLINT(readability-redundant-declaration): not every system has it */
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&actions, fileno(child->messages), STDERR_FILENO);
    posix_spawn_file_actions_adddup2(&actions, file, CHILD_FILE);
    /* In a group of its own it doesn't see the terminal's Ctrl-C, which is ours to act on. */
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, &attributes,
                                   (char *const *)arguments, environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    child->process = error ? 0 : process;
    return error;
}

bool platform_spawn(struct child *child, const char *const *arguments,
                    const struct staged_file *file)
{
    *child = (struct child){.messages = tmpfile()};
    int ends[2] = {-1, -1};
    if (child->messages && pipe(ends) == 0) {
        fcntl(ends[0], F_SETFD, FD_CLOEXEC);
        fcntl(ends[1], F_SETFD, FD_CLOEXEC);
        errno = start_child(child, arguments, ends[0], fileno(file->stream));
    }
    const int cause = errno;
    close(ends[0]);
    child->input = ends[1];
    if (child->process)
        return true;
    close(ends[1]);
    if (child->messages)
        fclose(child->messages);
    errno = cause;
    return false;
}

bool platform_feed(struct child *child, const uint8_t *data, size_t size)
{
    while (size > 0 && !interrupted) {
        const ssize_t written = write(child->input, data, size);
        if (written < 0)
            return false;
        data += written;
        size -= (size_t)written;
    }
    return size == 0;
}

bool platform_reap(struct child *child, bool kill_it, char *messages, size_t size)
{
    close(child->input);
    int status = -1;
    do {
        if (kill_it || interrupted)
            kill(-child->process, SIGKILL);
    } while (waitpid(child->process, &status, 0) < 0 && errno == EINTR);
    rewind(child->messages);
    messages[fread(messages, 1, size - 1, child->messages)] = '\0';
    fclose(child->messages);
    child->process = 0;
    return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}
