#include <gumbo.h>
#include <stdlib.h>

// One block for the first of Gumbo's many small allocations, which are otherwise a third of the time that a card takes.
typedef struct {
  void *start;
  size_t size, used;
} KuchiGumboBlock;

static inline void *kuchi_gumbo_allocate(void *userdata, size_t size) {
  KuchiGumboBlock *block = userdata;
  size_t rounded = (size | 15) + 1;
  if (size >= block->size || rounded > block->size - block->used) return malloc(size);
  block->used += rounded;
  return (char *)block->start + block->used - rounded;
}

static inline void kuchi_gumbo_free(void *userdata, void *pointer) {
  KuchiGumboBlock *block = userdata;
  if ((size_t)pointer - (size_t)block->start >= block->size) free(pointer);
}

static inline GumboOptions kuchi_gumbo_options(KuchiGumboBlock *block) {
  GumboOptions options = kGumboDefaultOptions;
  // Gumbo would otherwise keep a copy of its stack of open elements for every parse error.
  options.max_errors = 0;
  options.allocator = kuchi_gumbo_allocate;
  options.deallocator = kuchi_gumbo_free;
  options.userdata = block;
  return options;
}
