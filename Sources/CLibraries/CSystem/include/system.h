#ifndef KUCHI_SYSTEM_H
#define KUCHI_SYSTEM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/// Saves the terminal's modes, and turns signals into bytes on the returned pipe. A crash writes `reset` and puts
/// the modes back before the process dies. Returns -1 on failure.
int kuchi_watch_signals(const char *reset);

/// Says whether the screen is ours, and so whether a crash has anything to restore.
void kuchi_set_screen_taken(bool taken);

/// Raises SIGALRM at a time on the wall clock, which, unlike a timeout, keeps running while a laptop sleeps.
void kuchi_wake_at(int64_t unix_seconds);

/// A descriptor that can be read after a change in any of the folders given to `kuchi_watch_folder`; -1 if there is none.
int kuchi_watch_open(void);

void kuchi_watch_folder(int watch, const char *path);

typedef struct {
  int columns, rows, pixel_width, pixel_height;
} kuchi_window_size;

kuchi_window_size kuchi_measure_window(void);

/// The columns that the C library, and so curses, gives a code point; -1 if it does not know it.
int kuchi_width(uint32_t scalar);

/// Where `part` first occurs in `text`; NULL if it does not.
const void *kuchi_find(const void *text, size_t text_size, const void *part, size_t part_size);

/// Runs `body(context)` on a new thread. Returns NULL, without running it, if there is none to be had.
struct kuchi_thread *kuchi_start_thread(void (*body)(const void *), const void *context);

/// Waits for a thread to end, and frees it. Takes NULL too.
void kuchi_join_thread(struct kuchi_thread *thread);

typedef struct {
  bool exists, is_folder, is_regular;
  int64_t size, modified_ns, changed_ns;
  uint64_t inode;
  uint32_t mode, links;
} kuchi_file_status;

kuchi_file_status kuchi_stat(const char *path, bool follows_links);

/// Gives a file another's owner, group, permissions and extended attributes. Returns false if it cannot give them all.
bool kuchi_copy_metadata(const char *from, const char *to);

/// Copies a file or a link, or makes an empty folder like another, with the same permissions. Fails if `to` exists.
bool kuchi_copy_entry(const char *from, const char *to);

/// Writes bytes as base64, with a NUL at the end. Returns the length, or -1 if there is no room.
int kuchi_base64(const uint8_t *bytes, size_t size, uint8_t *text, size_t capacity);

/// Starts a program found on PATH with default signal handling. A detached one gets /dev/null for its standard
/// streams and a process group of its own. Returns its id, or -1 with errno set.
int kuchi_spawn(char *const *arguments, bool detached);

/// Starts a detached program with a text as its standard input. Returns its id, or -1.
int kuchi_spawn_fed(char *const *arguments, const char *text);

/// Lowers the limit on this process's private memory.
void kuchi_limit_memory(int64_t bytes);

/// Has this process killed when its parent ends, where the system can.
void kuchi_end_with_parent(void);

/// Starts a program in a process group of its own, with a socket as its standard input and output. The other end, which
/// never blocks, is put in `channel`. Returns its id, or -1.
int kuchi_spawn_connected(char *const *arguments, int *channel);

/// Copies bytes into a new shared memory object, and returns its name, which lasts until the next call. NULL on failure.
const char *kuchi_share(const void *bytes, size_t size);

/// Gives a new shared memory object its contents.
bool kuchi_fill_shared(int object, const void *bytes, size_t size);

/// Whether the terminal has yet to read and remove an object.
bool kuchi_is_shared(const char *name);

/// Removes the objects that `kuchi_share` made.
void kuchi_unshare_all(void);

/// Writes what fits without waiting, as `write` does to a descriptor that never blocks.
long kuchi_offer(int descriptor, const void *bytes, size_t size);

/// Gives back the free heap, and the pages of font files that have been read, which would otherwise come to tens of
/// megabytes over a deck of kanji. Returns the bytes that are still resident.
int64_t kuchi_shed_memory(void);

/// Whether a file is on a disk of this machine's own, as far as can be told.
bool kuchi_is_local(const char *path);

/// The command line, which ends with NULL.
char **kuchi_arguments(void);

/// The environment, as NAME=value strings that end with NULL.
char **kuchi_environment(void);

/// Writes the running program's path into `buffer`.
bool kuchi_executable_path(char *buffer, uint32_t size);

/// The program that opens a file in the desktop's viewer.
const char *kuchi_opener(void);

#endif
