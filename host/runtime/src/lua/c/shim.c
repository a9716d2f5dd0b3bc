/*
** The few things that Rust needs from C, beyond Lua's own API.
*/

#include <stddef.h>

#if defined(__has_include)
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#endif
#endif

/*
** Lua copies the unset bytes of values such as nil into the arena, and a snapshot copies them on.
** That is harmless, so valgrind is told, where it is installed.
*/
void cartwheel_defined(void *memory, size_t size) {
#if defined(VALGRIND_MAKE_MEM_DEFINED)
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, size);
#endif
}
