// Shared memory objects for the terminal to read. Their names are kept here so that a crash can remove them.
#define _GNU_SOURCE
#include <fcntl.h>
#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

#include "system.h"

enum { slots = 64 };
static char names[slots][32];
static unsigned count;

const char *kuchi_share(const void *bytes, size_t size) {
  char *name = names[count % slots];
  if (*name) shm_unlink(name);
  snprintf(name, sizeof *names, "/kuchi-%d-%u", (int)getpid(), count++);
  int object = shm_open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
  bool is_whole = object >= 0 && kuchi_fill_shared(object, bytes, size);
  if (object >= 0) close(object);
  return is_whole ? name : NULL;
}

void kuchi_unshare_all(void) {
  for (int slot = 0; slot < slots; slot++) {
    if (*names[slot]) shm_unlink(names[slot]);
    *names[slot] = 0;
  }
}

bool kuchi_is_shared(const char *name) {
  int object = shm_open(name, O_RDONLY, 0);
  return object >= 0 && close(object) == 0;
}
