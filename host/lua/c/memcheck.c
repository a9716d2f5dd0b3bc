/*
** Tells valgrind which parts of an arena are in use. See vm/memcheck.rs.
** Where valgrind is not installed its header is missing, and these do nothing.
*/

#include <stddef.h>

#if defined(__has_include)
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#define HAS_MEMCHECK
#endif
#endif

#if defined(HAS_MEMCHECK)

/* Its address names the one pool that stands for all arenas. */
static char pool;

int cartwheel_memcheck_start(void) {
  /* Only memcheck answers this request. Valgrind's other tools, and a plain run, give 0. */
  if (VALGRIND_MAKE_MEM_DEFINED(&pool, 1) == 0) return 0;
  if (!VALGRIND_MEMPOOL_EXISTS(&pool)) VALGRIND_CREATE_MEMPOOL(&pool, 0, 0);
  return 1;
}

void cartwheel_memcheck_allow(void *memory, size_t size) {
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, size);
}

void cartwheel_memcheck_forbid(void *memory, size_t size) {
  (void)VALGRIND_MAKE_MEM_NOACCESS(memory, size);
}

/* Restoring a snapshot changes which blocks exist, so the pool learns of a block only as it goes. */
void cartwheel_memcheck_free(void *memory, size_t size) {
  VALGRIND_MEMPOOL_ALLOC(&pool, memory, size);
  VALGRIND_MEMPOOL_FREE(&pool, memory);
}

#else

int cartwheel_memcheck_start(void) { return 0; }
void cartwheel_memcheck_allow(void *memory, size_t size) {}
void cartwheel_memcheck_forbid(void *memory, size_t size) {}
void cartwheel_memcheck_free(void *memory, size_t size) {}

#endif
