#include <sqlite3.h>

// Keeping memory statistics takes a lock on every allocation. Swift cannot call the variadic function itself.
static inline void kuchi_configure_sqlite(void) { sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0); }
