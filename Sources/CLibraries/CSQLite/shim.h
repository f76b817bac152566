#include <sqlite3.h>

// Swift cannot call the variadic sqlite3_config itself.
static inline void kuchi_configure_sqlite(void) {
  // Keeping memory statistics takes a lock on every allocation.
  sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);
  // Otherwise each connection starts by setting up twenty pages, most of which a launch never uses.
  sqlite3_config(SQLITE_CONFIG_PAGECACHE, (void *)0, 0, 0);
  // A statement's own journal moves to a temporary file past this size, and is written there for the rest of the transaction.
  sqlite3_config(SQLITE_CONFIG_STMTJRNL_SPILL, 2 << 20);
}

static inline void kuchi_skip_checkpoint_on_close(sqlite3 *connection) {
  sqlite3_db_config(connection, SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, (int *)0);
}
