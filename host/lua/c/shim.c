/*
** The few things that Rust needs from C, beyond Lua's own API.
*/

#define LUA_CORE

#include "lprefix.h"

#include <stddef.h>

#include "lgc.h"
#include "lstate.h"
#include "ltable.h"

/* Lets the collector take a step, if one is due. */
void cartwheel_step_collector(lua_State *L) {
  luaC_checkGC(L);
}

/* A key of a watched table has been assigned. */
void cartwheel_key_set(lua_State *L, void *table, const void *key) {
  Table *t = table;
  const TValue *value = luaH_get(t, key);
  int is_in_array;
  if (isempty(value)) return;
  t->marked |= GAINED_KEYS;
  is_in_array = (size_t)value - (size_t)t->array < luaH_realasize(t) * sizeof(TValue);
  /* The node has the key as the table keeps it, which need not be the object that was assigned to. */
  if (!cartwheel_key_added(L, t, is_in_array ? NULL : nodefromval(value)))
    t->flags &= ~WATCHED;
}
