// Every call that differs between Linux and macOS is in this file.
#define _GNU_SOURCE
#include "system.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <resolv.h>
#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#ifdef __APPLE__
#include <copyfile.h>
#include <sys/mount.h>
#include <crt_externs.h>
#include <mach-o/dyld.h>
#define environ (*_NSGetEnviron())
#define st_mtim st_mtimespec
#define st_ctim st_ctimespec
#else
#include <malloc.h>
#include <sys/inotify.h>
#include <sys/prctl.h>
#include <sys/sendfile.h>
#include <sys/vfs.h>
#include <sys/xattr.h>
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

int kuchi_watch_open(void) {
#ifdef __linux__
  return inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
#else
  return -1;
#endif
}

void kuchi_watch_folder(int watch, const char *path) {
#ifdef __linux__
  inotify_add_watch(watch, path, IN_MODIFY | IN_MOVE | IN_DELETE);
#else
  (void)watch, (void)path;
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

kuchi_file_status kuchi_stat(const char *path, bool follows_links) {
  struct stat status;
  if ((follows_links ? stat : lstat)(path, &status) != 0) return (kuchi_file_status){0};
  return (kuchi_file_status){
      .exists = true,
      .is_folder = S_ISDIR(status.st_mode),
      .is_regular = S_ISREG(status.st_mode),
      .size = status.st_size,
      .modified_ns = (int64_t)((uint64_t)status.st_mtim.tv_sec * 1000000000 + status.st_mtim.tv_nsec),
      .changed_ns = (int64_t)((uint64_t)status.st_ctim.tv_sec * 1000000000 + status.st_ctim.tv_nsec),
      .inode = status.st_ino,
      .mode = status.st_mode & 07777,
      .links = (uint32_t)status.st_nlink,
  };
}

static bool copy_attributes(const char *from, const char *to) {
#ifdef __APPLE__
  return copyfile(from, to, NULL, COPYFILE_XATTR | COPYFILE_ACL) == 0;
#else
  // The kernel allows no longer list, and no larger value.
  char names[1 << 16], value[1 << 16];
  ssize_t length = listxattr(from, names, sizeof names);
  if (length < 0) return errno == ENOTSUP;
  for (char *name = names; name < names + length; name += strlen(name) + 1) {
    ssize_t size = getxattr(from, name, value, sizeof value);
    if (size < 0 || setxattr(to, name, value, (size_t)size, 0) != 0) return false;
  }
  return true;
#endif
}

bool kuchi_copy_metadata(const char *from, const char *to) {
  struct stat old, new;
  if (stat(from, &old) != 0 || stat(to, &new) != 0) return false;
  bool has_owner = old.st_uid == new.st_uid && old.st_gid == new.st_gid;
  if (!has_owner && chown(to, old.st_uid, old.st_gid) != 0) return false;
  // A file system without permissions refuses this, and has lost nothing.
  chmod(to, old.st_mode & 07777);
  return copy_attributes(from, to);
}

static bool copy_contents(int from, int to) {
#ifdef __APPLE__
  return fcopyfile(from, to, NULL, COPYFILE_DATA) == 0;
#else
  ssize_t sent;
  while ((sent = sendfile(to, from, NULL, 1 << 30)) > 0) continue;
  return sent == 0;
#endif
}

bool kuchi_copy_entry(const char *from, const char *to) {
  struct stat status;
  if (lstat(from, &status) != 0) return false;
  if (S_ISDIR(status.st_mode)) return mkdir(to, (status.st_mode & 0777) | S_IRWXU) == 0;
  if (S_ISLNK(status.st_mode)) {
    char target[PATH_MAX + 1] = {0};
    return readlink(from, target, PATH_MAX) >= 0 && symlink(target, to) == 0;
  }
  int source = open(from, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (source < 0) return false;
  int copy = open(to, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, status.st_mode & 0777);
  bool is_copied = copy >= 0 && copy_contents(source, copy);
  int failure = errno;
  close(source);
  if (copy >= 0) close(copy);
  if (copy >= 0 && !is_copied) unlink(to);
  errno = failure;
  return is_copied;
}

int kuchi_base64(const uint8_t *bytes, size_t size, uint8_t *text, size_t capacity) {
  return b64_ntop(bytes, size, (char *)text, capacity);
}

void kuchi_limit_memory(int64_t bytes) {
  struct rlimit limit;
  if (getrlimit(RLIMIT_DATA, &limit) != 0 || limit.rlim_cur < (rlim_t)bytes) return;
  limit.rlim_cur = (rlim_t)bytes;
  setrlimit(RLIMIT_DATA, &limit);
}

void kuchi_end_with_parent(void) {
#ifdef __linux__
  prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
}

static int spawn(char *const *arguments, bool detached, int input, int output) {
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
    int given = stream == STDIN_FILENO ? input : stream == STDOUT_FILENO ? output : -1;
    if (given >= 0) {
      posix_spawn_file_actions_adddup2(&actions, given, stream);
    } else {
      posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_RDWR, 0);
    }
  }
  pid_t child;
  int failure = posix_spawnp(&child, arguments[0], &actions, &attributes, arguments, environ);
  posix_spawn_file_actions_destroy(&actions);
  posix_spawnattr_destroy(&attributes);
  errno = failure;
  return failure == 0 ? child : -1;
}

int kuchi_spawn(char *const *arguments, bool detached) { return spawn(arguments, detached, -1, -1); }

// A file, unlike a pipe, takes any amount without waiting for the reader.
int kuchi_spawn_fed(char *const *arguments, const char *text) {
  FILE *file = tmpfile();
  if (!file) return -1;
  fcntl(fileno(file), F_SETFD, FD_CLOEXEC);
  bool is_written = fputs(text, file) >= 0 && fflush(file) == 0 && lseek(fileno(file), 0, SEEK_SET) == 0;
  int child = is_written ? spawn(arguments, true, fileno(file), -1) : -1;
  fclose(file);
  return child;
}

int kuchi_spawn_connected(char *const *arguments, int *channel) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_STREAM, 0, ends) != 0) return -1;
  for (int end = 0; end < 2; end++) fcntl(ends[end], F_SETFD, FD_CLOEXEC);
  fcntl(ends[0], F_SETFL, O_NONBLOCK);
  int child = spawn(arguments, true, ends[1], ends[1]);
  close(ends[1]);
  if (child < 0) close(ends[0]);
  *channel = ends[0];
  return child;
}

bool kuchi_fill_shared(int object, const void *bytes, size_t size) {
#ifdef __APPLE__
  // Shared memory cannot be written there, only mapped.
  void *memory = ftruncate(object, (off_t)size) == 0 ? mmap(NULL, size, PROT_WRITE, MAP_SHARED, object, 0) : MAP_FAILED;
  if (memory == MAP_FAILED) return false;
  memcpy(memory, bytes, size);
  return munmap(memory, size) == 0;
#else
  // Written, not mapped, so that running out of room is an error and not a signal.
  return write(object, bytes, size) == (ssize_t)size;
#endif
}

// The shell shares the terminal's flags, so they are changed only for the length of the call.
long kuchi_offer(int descriptor, const void *bytes, size_t size) {
  int flags = fcntl(descriptor, F_GETFL);
  fcntl(descriptor, F_SETFL, flags | O_NONBLOCK);
  long written = write(descriptor, bytes, size);
  int failure = errno;
  fcntl(descriptor, F_SETFL, flags);
  errno = failure;
  return written;
}

int64_t kuchi_shed_memory(void) {
#ifdef __GLIBC__
  malloc_trim(0);
  char line[4352], mode[5];
  FILE *file = fopen("/proc/self/maps", "re");
  while (file && fgets(line, sizeof line, file)) {
    unsigned long start, end;
    bool is_font = strstr(line, ".ttc\n") || strstr(line, ".otf\n") || strstr(line, ".ttf\n");
    if (is_font && sscanf(line, "%lx-%lx %4s", &start, &end, mode) == 3 && mode[1] == '-') {
      madvise((void *)start, end - start, MADV_DONTNEED);
    }
  }
  if (file) fclose(file);
  long pages = 0;
  file = fopen("/proc/self/statm", "re");
  if (file && fscanf(file, "%*d %ld", &pages) != 1) pages = 0;
  if (file) fclose(file);
  return (int64_t)pages * sysconf(_SC_PAGESIZE);
#else
  struct rusage usage;
  return getrusage(RUSAGE_SELF, &usage) == 0 ? usage.ru_maxrss : 0;
#endif
}

// Swift finds the arguments by walking back from `environ`, and so loses them if a preloaded library has moved that.
static char **given;

__attribute__((constructor)) static void keep_arguments(int count, char **arguments) {
  (void)count;
  given = arguments;
}

char **kuchi_arguments(void) { return given; }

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

bool kuchi_is_local(const char *path) {
  struct statfs status;
  if (statfs(path, &status) != 0) return false;
#ifdef __APPLE__
  return (status.f_flags & MNT_LOCAL) != 0;
#else
  // From statfs(2): NFS, SMB, CIFS, SMB2, 9P, FUSE, AFS, Ceph, Coda, and the shared folders of VirtualBox and WSL 1.
  const uint32_t others[] = {0x6969,     0x517B,     0xFF534D42, 0xFE534D42, 0x01021997, 0x65735546,
                             0x5346414F, 0x00C36400, 0x73757245, 0x786F4256, 0x53464846};
  for (size_t place = 0; place < sizeof others / sizeof *others; place++) {
    if ((uint32_t)status.f_type == others[place]) return false;
  }
  return true;
#endif
}
