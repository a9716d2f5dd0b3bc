/*
** Makes Lua's unmodified sources deterministic and interruptible.
**
** build.rs names this file as LUA_USER_H, so every source file of Lua includes it after the system
** headers. Each of them defines a macro such as `lstrlib_c`, which tells us where we are.
*/

struct lua_State;

/* Defined in Rust, in patches.rs. */
extern volatile int cartwheel_alarms;
void cartwheel_poll(void);
double cartwheel_pow(double base, double exponent);
const void *cartwheel_identity(struct lua_State *L, int index);

/* Strings hash alike in every run, so tables grow alike and `#` finds the same border. */
#define luai_makeseed(L) ((void)L, 0x2545F491u)

/* `^` gives the same bits on every system. */
#define luai_numpow(L, a, b) ((void)L, (b) == 2 ? (a) * (a) : cartwheel_pow(a, b))

/* `tostring` and `%p` show an object's serial number in place of its address. */
#undef lua_pointer2str
#define lua_pointer2str(buffer, size, p) l_sprintf(buffer, size, "#%llu", (unsigned long long)(size_t)(p))
#if defined(lauxlib_c) || defined(lstrlib_c)
#define lua_topointer(L, index) cartwheel_identity(L, index)
#endif

/*
** No hook fires inside a C function, and these two libraries can run for years: a pattern that
** backtracks, `string.rep("", 1 << 60)`, `table.move` over a huge range. So each of their loops
** looks at the watchdog's alarm, as does the `switch` that every step of a pattern goes through.
*/
#if defined(lstrlib_c) || defined(ltablib_c)
#define cartwheel_check() (luai_unlikely(cartwheel_alarms) ? cartwheel_poll() : (void)0)
#define while(...) while (cartwheel_check(), (__VA_ARGS__))
#define for(...) for (__VA_ARGS__) if (cartwheel_check(), 0) {} else
#define switch(...) switch (cartwheel_check(), (__VA_ARGS__))
#endif

/*
** Each opcode ends in a jump of its own, which the processor learns to predict. Left alone, GCC
** merges them into a handful.
*/
#if defined(lvm_c) && defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-crossjumping", "no-gcse", "no-tree-tail-merge", "no-code-hoisting", "align-labels=16")
#endif
