// Every call that differs between Linux and macOS is in this file.
#define _GNU_SOURCE
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#ifdef __APPLE__
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#endif

void kuchi_wake_at(int64_t unix_seconds) {
#ifdef __linux__
  static timer_t timer;
  static bool created;
  if (!created) created = timer_create(CLOCK_REALTIME, NULL, &timer) == 0;
  struct itimerspec when = {.it_value.tv_sec = unix_seconds};
  if (created) timer_settime(timer, TIMER_ABSTIME, &when, NULL);
#else
  (void)unix_seconds;
#endif
}

kuchi_window_size kuchi_measure_window(void) {
  struct winsize size = {0};
  ioctl(STDOUT_FILENO, TIOCGWINSZ, &size);
  return (kuchi_window_size){size.ws_col, size.ws_row, size.ws_xpixel, size.ws_ypixel};
}

int kuchi_width(uint32_t scalar) { return wcwidth((wchar_t)scalar); }

const void *kuchi_find(const void *text, size_t text_size, const void *part, size_t part_size) {
  return memmem(text, text_size, part, part_size);
}

kuchi_file_status kuchi_stat(const char *path) {
  struct stat status;
  if (stat(path, &status) != 0) return (kuchi_file_status){0};
  return (kuchi_file_status){
      .exists = true,
      .is_folder = S_ISDIR(status.st_mode),
      .is_regular = S_ISREG(status.st_mode),
      .size = status.st_size,
      .modified_ns = (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec),
      .changed_ns = (int64_t)((uint64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec),
      .inode = status.st_ino,
      .mode = status.st_mode & 07777,
  };
}

int kuchi_spawn(char *const *arguments, bool detached) {
  posix_spawn_file_actions_t actions;
  posix_spawnattr_t attributes;
  sigset_t none, all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawn_file_actions_init(&actions);
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  short flags = POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF;
  posix_spawnattr_setflags(&attributes, detached ? flags | POSIX_SPAWN_SETPGROUP : flags);
  for (int stream = 0; detached && stream < 3; stream++) {
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
  }
  pid_t child;
  int failure = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = failure;
  return failure == 0 ? child : -1;
}

char **kuchi_environment(void) { return environ; }

bool kuchi_executable_path(char *buffer, uint32_t size) {
#ifdef __APPLE__
  return _NSGetExecutablePath(buffer, &size) == 0;
#else
  ssize_t length = readlink("/proc/self/exe", buffer, size - 1);
  if (length > 0) buffer[length] = 0;
  return length > 0;
#endif
}

const char *kuchi_opener(void) {
#ifdef __APPLE__
  return "open";
#else
  return "xdg-open";
#endif
}
