/*
** What the patches in this folder add to Lua. Every source file of Lua includes this, as LUA_USER_H.
*/

/* These are defined in Rust, in vm/callbacks.rs. */
void cartwheel_refuel(lua_State *L, int in_library);
void cartwheel_burn(size_t units);
double cartwheel_pow(double base, double exponent);
lua_Integer cartwheel_identity(lua_State *L, int index);
int cartwheel_resume(lua_State *coroutine, lua_State *from, int arguments, int *results);
int cartwheel_close(lua_State *coroutine, lua_State *from);
int cartwheel_key_added(lua_State *L, void *table, void *node);
void cartwheel_garbage_found(lua_State *L);
unsigned int cartwheel_extend_recipe(lua_State *L, unsigned int recipe, unsigned int site, int is_new);

/* These serve walk.c. The first two are defined in vm/image.rs, and the others in host.txt. */
void *cartwheel_moved_object(const void *by, const void *old);
void *cartwheel_moved_static(const void *by, const void *old);
void cartwheel_move_match(const void *by, void *block, size_t size);
void cartwheel_move_box(const void *by, void *block, size_t size);

/* This is defined in shim.c. */
void cartwheel_key_set(lua_State *L, void *table, const void *key);

/* This is defined in reload.c. */
void cartwheel_pass_mark(lua_State *L, void *table, int mark);

/* The word before a table holds its serial number, and above that its recipe. See vm/order.rs. */
#define SERIAL_BITS 44
#define prefixof(t) (((lua_Unsigned *)(t))[-1])
#define serialof(t) (prefixof(t) & (((lua_Unsigned)1 << SERIAL_BITS) - 1))

/* A spare bit of a table's `flags`: `next` wants to hear of the keys that are added to it. */
#define WATCHED (1 << 6)
/* A spare bit of a table's `marked`: it has gained a key since `next` first walked it. */
#define GAINED_KEYS (1 << 7)
#define notekey(L, t, key) (luai_unlikely((t)->flags & WATCHED) ? cartwheel_key_set(L, t, key) : (void)0)

/* Burns fuel for some work in C. One unit stands for about one instruction of the interpreter. */
#define burn(L, units) \
  (luai_unlikely((G(L)->fuel -= (ptrdiff_t)(units)) < 0) ? cartwheel_refuel(L, 1) : (void)0)

/* The same for copying or comparing bytes. It needs no state, and leaves short strings free. */
#define burnbytes(count) (luai_unlikely((count) > 256) ? cartwheel_burn((count) / 16) : (void)0)

/* A chain of colliding keys is free up to this length. */
#define LONG_CHAIN 32

#if defined(__GNUC__)
#define IN_LINE static inline __attribute__((always_inline))
#define OUT_OF_LINE __attribute__((noinline))
#else
#define IN_LINE static inline
#define OUT_OF_LINE
#endif
