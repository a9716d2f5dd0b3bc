/*
** Makes Lua's unmodified sources deterministic and interruptible.
**
** build.rs names this file as LUA_USER_H, so every source file of Lua includes it after the system
** headers. Each of them defines a macro such as `lstrlib_c`, which tells us where we are.
*/

/* Defined in Rust, in patches.rs. */
extern volatile int cartwheel_alarms;
void cartwheel_poll(void);
double cartwheel_pow(double base, double exponent);
const void *cartwheel_identity(lua_State *L, int index);

/* `^` gives the same bits on every system, and `<` compares strings by byte in every locale. */
#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : cartwheel_pow(a, b))
#if defined(lvm_c)
#undef strcoll
#define strcoll strcmp
#endif

/*
** Keys hash alike in every run, so tables grow alike and `#` finds the same border. An object hashes
** by its distance from the table `t`, which is the same wherever the system put the arena.
*/
#define luai_makeseed(L) ((void)L, 0x2545F491u)
#if defined(ltable_c)
#include "llimits.h"
#undef point2uint
#define point2uint(p) ((unsigned int)((size_t)(p) - (size_t)t))
#endif

/* `tostring` and `%p` show an object's serial number in place of its address. */
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, p) l_sprintf(buffer, size, "#%llu", (unsigned long long)(size_t)(p))
#if defined(lauxlib_c)
#define lua_topointer(L, index) cartwheel_identity(L, index)
#elif defined(lstrlib_c)
static const char *cartwheel_label(lua_State *L, int index, char *form, char *label) {
  const void *identity = cartwheel_identity(L, index);
  form[strlen(form) - 1] = 's';
  lua_pointer2str(label, 24, identity);
  return identity ? label : NULL;
}
#define lua_topointer(L, index) cartwheel_label(L, index, form, (char[24]){0})
#endif

/*
** No hook fires inside C, and some of it can run for years: a pattern that backtracks,
** `string.rep("", 1 << 60)`, `table.move` over a huge range, the compiler on a long chain of `and`,
** the collector on a chain of weak keys. So those loops look at the watchdog's alarm, as does the
** `switch` that every step of a pattern goes through.
*/
#define cartwheel_check() (luai_unlikely(cartwheel_alarms) ? cartwheel_poll() : (void)0)
#if defined(lstrlib_c) || defined(ltablib_c) || defined(lcode_c) || defined(lparser_c) || defined(lgc_c)
#define while(...) while (cartwheel_check(), (__VA_ARGS__))
#endif
#if defined(lstrlib_c) || defined(ltablib_c) || defined(lparser_c)
#define for(...) for (__VA_ARGS__) if (cartwheel_check(), 0) {} else
#endif
#if defined(lstrlib_c)
#define switch(...) switch (cartwheel_check(), (__VA_ARGS__))
#endif

/*
** As slow are growing a table whose keys all collide, and calling a table that is its own `__call`.
** The other loops of these two files are too hot to check, and the length of a name tells them apart.
*/
#define cartwheel_check_in(name) (sizeof(__func__) == sizeof(#name) && (cartwheel_check(), 0))
#if defined(ltable_c)
#define for(...) for (__VA_ARGS__) if (cartwheel_check_in(reinsert)) {} else
#elif defined(ldo_c)
#define for(...) for (__VA_ARGS__) if (cartwheel_check_in(tryfuncTM)) {} else
#endif

#if defined(lvm_c)
#include "speed.h"
#endif

/*
** Lua copies the unset bytes of values such as nil into the arena, and a snapshot copies them on.
** That is harmless, so valgrind is told, where it is installed.
*/
#if defined(lapi_c)
#if defined(__has_include)
#if __has_include(<valgrind/memcheck.h>)
#include <valgrind/memcheck.h>
#endif
#endif
void cartwheel_defined(void *memory, size_t size) {
#if defined(VALGRIND_MAKE_MEM_DEFINED)
  (void)VALGRIND_MAKE_MEM_DEFINED(memory, size);
#endif
}
#endif
