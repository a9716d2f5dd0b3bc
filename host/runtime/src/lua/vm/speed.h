/*
** Makes the interpreter quicker, without changing what it does. tuning.h includes this in lvm.c.
**
** Left to itself the compiler puts the common cases of each instruction out of line, and shares one
** jump among many instructions, which the processor then cannot predict.
*/

#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC optimize("no-crossjumping", "no-gcse")
#endif

#include "ldo.h"
#include "ltable.h"
#include "lvm.h"

#undef ttisinteger
#define ttisinteger(o) luai_likely(checktag((o), LUA_VNUMINT))
#undef ttisfloat
#define ttisfloat(o) luai_likely(checktag((o), LUA_VNUMFLT))

#undef luaV_fastget
#define luaV_fastget(L, t, k, slot, get) \
  (luai_unlikely(!ttistable(t)) ? (slot = NULL, 0) : (slot = get(hvalue(t), k), luai_likely(!isempty(slot))))
#undef luaV_fastgeti
#define luaV_fastgeti(L, t, k, slot) luaV_fastget(L, t, k, slot, cartwheel_item)

l_sinline const TValue *cartwheel_item(Table *t, lua_Integer index) {
  return luai_likely(l_castS2U(index) - 1u < t->alimit) ? &t->array[index - 1] : luaH_getint(t, index);
}

/* Most fields are in the first place where they could be. */
l_sinline const TValue *cartwheel_field(Table *t, TString *key) {
  Node *node = gnode(t, lmod(key->hash, sizenode(t)));
  return luai_likely(keyisshrstr(node) && keystrval(node) == key) ? gval(node) : luaH_getshortstr(t, key);
}
#define luaH_getshortstr cartwheel_field

/* `luaD_precall`, in line, for a C closure such as a drawing call when there is no hook and there is room. */
l_sinline CallInfo *cartwheel_precall(lua_State *L, StkId func, int wanted) {
  CallInfo *ci = L->ci->next;
  int results;
  if (!ttisCclosure(s2v(func)) || luai_unlikely(!ci || L->hookmask || L->stack_last.p - L->top.p <= LUA_MINSTACK))
    return luaD_precall(L, func, wanted);
  ci->func.p = func;
  ci->nresults = wanted;
  ci->callstatus = CIST_C;
  ci->top.p = L->top.p + LUA_MINSTACK;
  L->ci = ci;
  results = clCvalue(s2v(func))->f(L);
  if (ci->nresults == 0 && luai_likely(!L->hookmask)) {
    L->top.p = ci->func.p;
    L->ci = ci->previous;
  } else {
    luaD_poscall(L, ci, results);
  }
  return NULL;
}
#define luaD_precall cartwheel_precall
