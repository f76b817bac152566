#include <gumbo.h>

// Gumbo would otherwise keep a copy of its stack of open elements for every parse error.
static inline GumboOptions kuchi_gumbo_options(void) {
  GumboOptions options = kGumboDefaultOptions;
  options.max_errors = 0;
  return options;
}
