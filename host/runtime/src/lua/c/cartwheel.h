/*
** What the patches in this folder add to Lua. Every source file of Lua includes this, as LUA_USER_H.
*/

/* These are defined in Rust, in vm/callbacks.rs. */
void cartwheel_refuel(lua_State *L, int in_library);
void cartwheel_burn(size_t units);
double cartwheel_pow(double base, double exponent);
lua_Integer cartwheel_identity(lua_State *L, int index);

/* Burns fuel for some work in C. One unit stands for about one instruction of the interpreter. */
#define burn(L, units) \
  (luai_unlikely((G(L)->fuel -= (ptrdiff_t)(units)) < 0) ? cartwheel_refuel(L, 1) : (void)0)

/* The same for copying or comparing bytes. It needs no state, and leaves short strings free. */
#define burnbytes(count) (luai_unlikely((count) > 256) ? cartwheel_burn((count) / 16) : (void)0)

/* The same for one step along a chain of colliding keys. `steps` is a counter that starts at 0. */
#define burnchain(steps) (luai_unlikely((++(steps) & 63) == 0) ? cartwheel_burn(256) : (void)0)
