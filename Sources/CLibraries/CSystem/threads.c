#include <pthread.h>
#include <stdlib.h>

#include "system.h"

struct kuchi_thread {
  pthread_t id;
  void (*body)(const void *);
  const void *context;
};

static void *run(void *argument) {
  struct kuchi_thread *thread = argument;
  thread->body(thread->context);
  return NULL;
}

struct kuchi_thread *kuchi_start_thread(void (*body)(const void *), const void *context) {
  struct kuchi_thread *thread = malloc(sizeof *thread);
  if (!thread) return NULL;
  *thread = (struct kuchi_thread){.body = body, .context = context};
  // The parsers recurse, and the limits on nesting assume the stack of a main thread. macOS would give 512 KB.
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, 8 << 20);
  int failure = pthread_create(&thread->id, &attributes, run, thread);
  pthread_attr_destroy(&attributes);
  if (failure) free(thread);
  return failure ? NULL : thread;
}

void kuchi_join_thread(struct kuchi_thread *thread) {
  if (thread) pthread_join(thread->id, NULL);
  free(thread);
}
