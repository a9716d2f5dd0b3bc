/*
** Walks over every object of an idle state: to move it to other addresses, or to hash it.
*/

#define LUA_CORE

#include "lprefix.h"

#include <stdint.h>

#include "lfunc.h"
#include "lgc.h"
#include "lstate.h"
#include "ltable.h"

/* These change a field that points into the arena, or into the console's own code and data. */
#define MOVE(field) ((field) = cartwheel_moved_object(by, field))
#define MOVE_STATIC(field) ((field) = cartwheel_moved_static(by, (const void *)(field)))

/* A handle begins with its class. This is `MARK` in vm/handle.rs. */
#define HANDLE_MARK 0xCA273EE1u
typedef struct Handle {
  const void *class;
  uint32_t number;
  uint32_t mark;
} Handle;

static void move_value(const void *by, Value *value, int tag) {
  if ((tag & BIT_ISCOLLECTABLE) || tag == LUA_TDEADKEY)
    MOVE(value->gc);
  else if (tag == LUA_VLCF)
    MOVE_STATIC(value->f);
}

static void move_slot(const void *by, TValue *slot) {
  move_value(by, &slot->value_, rawtt(slot));
}

static void move_table(const void *by, Table *t) {
  MOVE(t->array);
  MOVE(t->metatable);
  MOVE(t->gclist);
  for (unsigned int i = 0; i < luaH_realasize(t); i++) move_slot(by, &t->array[i]);
  if (isdummy(t)) {
    MOVE_STATIC(t->node);
    return;
  }
  MOVE(t->node);
  MOVE(t->lastfree);
  for (int i = 0; i < sizenode(t); i++) {
    Node *node = gnode(t, i);
    move_slot(by, gval(node));
    move_value(by, &keyval(node), keytt(node));
  }
}

static void move_prototype(const void *by, Proto *p) {
  MOVE(p->k);
  MOVE(p->code);
  MOVE(p->p);
  MOVE(p->upvalues);
  MOVE(p->lineinfo);
  MOVE(p->abslineinfo);
  MOVE(p->locvars);
  MOVE(p->source);
  MOVE(p->gclist);
  for (int i = 0; i < p->sizek; i++) move_slot(by, &p->k[i]);
  for (int i = 0; i < p->sizep; i++) MOVE(p->p[i]);
  for (int i = 0; i < p->sizeupvalues; i++) MOVE(p->upvalues[i].name);
  for (int i = 0; i < p->sizelocvars; i++) MOVE(p->locvars[i].varname);
}

static void move_upvalue(const void *by, UpVal *upvalue) {
  MOVE(upvalue->v.p);
  if (upisopen(upvalue)) {
    MOVE(upvalue->u.open.next);
    MOVE(upvalue->u.open.previous);
  }
  else
    move_slot(by, &upvalue->u.value);
}

static void move_userdata(const void *by, Udata *u) {
  Handle *handle = (Handle *)getudatamem(u);
  MOVE(u->metatable);
  if (u->nuvalue > 0) MOVE(u->gclist);
  for (int i = 0; i < u->nuvalue; i++) move_slot(by, &u->uv[i].uv);
  if (u->len == sizeof(Handle) && handle->mark == HANDLE_MARK)
    MOVE_STATIC(handle->class);
  else {
    cartwheel_move_match(by, getudatamem(u), u->len);
    cartwheel_move_box(by, getudatamem(u), u->len);
  }
}

static void move_thread(const void *by, lua_State *L, void *context) {
  *(void **)lua_getextraspace(L) = context;
  MOVE(L->top.p);
  MOVE(L->l_G);
  MOVE(L->ci);
  MOVE(L->stack_last.p);
  MOVE(L->stack.p);
  MOVE(L->openupval);
  MOVE(L->tbclist.p);
  MOVE(L->gclist);
  MOVE(L->twups);
  MOVE_STATIC(L->hook);
  for (StkId slot = L->stack.p; slot < L->stack_last.p + EXTRA_STACK; slot++) move_slot(by, s2v(slot));
  for (CallInfo *ci = &L->base_ci; ci != NULL; ci = ci->next) {
    MOVE(ci->func.p);
    MOVE(ci->top.p);
    MOVE(ci->previous);
    MOVE(ci->next);
    if (isLua(ci))
      MOVE(ci->u.l.savedpc);
    else
      MOVE_STATIC(ci->u.c.k);
  }
}

static void move_objects(const void *by, GCObject *first, void *context) {
  for (GCObject *o = first; o != NULL; o = o->next) {
    MOVE(o->next);
    switch (o->tt) {
      case LUA_VSHRSTR: MOVE(gco2ts(o)->u.hnext); break;
      case LUA_VTABLE: move_table(by, gco2t(o)); break;
      case LUA_VPROTO: move_prototype(by, gco2p(o)); break;
      case LUA_VUPVAL: move_upvalue(by, gco2upv(o)); break;
      case LUA_VUSERDATA: move_userdata(by, gco2u(o)); break;
      case LUA_VTHREAD: move_thread(by, gco2th(o), context); break;
      case LUA_VLCL: {
        LClosure *closure = gco2lcl(o);
        MOVE(closure->gclist);
        MOVE(closure->p);
        for (int i = 0; i < closure->nupvalues; i++) MOVE(closure->upvals[i]);
        break;
      }
      case LUA_VCCL: {
        CClosure *closure = gco2ccl(o);
        MOVE(closure->gclist);
        MOVE_STATIC(closure->f);
        for (int i = 0; i < closure->nupvalues; i++) move_slot(by, &closure->upvalue[i]);
        break;
      }
    }
  }
}

/* A key that is an object hashes by its distance from its table, which a move may have changed. */
static void rehash_if_needed(lua_State *L, Table *t) {
  for (int i = 0; i < allocsizenode(t); i++) {
    Node *node = gnode(t, i);
    TValue key;
    if (isempty(gval(node)) || novariant(keytt(node)) <= LUA_TSTRING) continue;
    key.value_ = keyval(node);
    key.tt_ = keytt(node);
    if (luaH_get(t, &key) != gval(node)) {
      luaH_resize(L, t, luaH_realasize(t), sizenode(t));
      return;
    }
  }
}

/*
** Mends a state whose bytes have been copied from another process. `L` is where its main thread now
** is. Nothing is read through a pointer until that pointer has been moved.
*/
void cartwheel_move_state(const void *by, lua_State *L, void *context) {
  global_State *g = cartwheel_moved_object(by, L->l_G);
  GCObject **places[] = {
    &g->allgc, &g->finobj, &g->gray, &g->grayagain, &g->weak, &g->ephemeron, &g->allweak,
    &g->tobefnz, &g->fixedgc, &g->survival, &g->old1, &g->reallyold, &g->firstold1,
    &g->finobjsur, &g->finobjold1, &g->finobjrold,
  };
  for (size_t i = 0; i < sizeof(places) / sizeof(*places); i++) MOVE(*places[i]);
  MOVE_STATIC(g->frealloc);
  g->ud = context;
  MOVE(g->sweepgc);
  MOVE(g->twups);
  MOVE(g->mainthread);
  MOVE(g->memerrmsg);
  move_slot(by, &g->l_registry);
  MOVE(g->strt.hash);
  for (int i = 0; i < g->strt.size; i++) MOVE(g->strt.hash[i]);
  for (int i = 0; i < TM_N; i++) MOVE(g->tmname[i]);
  for (int i = 0; i < LUA_NUMTYPES; i++) MOVE(g->mt[i]);
  for (int i = 0; i < STRCACHE_N; i++)
    for (int j = 0; j < STRCACHE_M; j++) MOVE(g->strcache[i][j]);

  /* Every object is on exactly one of these lists. The main thread is the last of `allgc`. */
  move_objects(by, g->allgc, context);
  move_objects(by, g->finobj, context);
  move_objects(by, g->tobefnz, context);
  move_objects(by, g->fixedgc, context);
  for (GCObject *o = g->allgc; o != NULL; o = o->next)
    if (o->tt == LUA_VTABLE) rehash_if_needed(L, gco2t(o));
}

static uint64_t mix(uint64_t hash, uint64_t word) {
  hash = (hash ^ word) * 0x9E3779B97F4A7C15u;
  return hash ^ (hash >> 29);
}

static uint64_t mix_value(uint64_t hash, Value value, int tag) {
  if (tag == LUA_VNUMINT || tag == LUA_VNUMFLT) return mix(mix(hash, tag), value.i);
  if (novariant(tag) <= LUA_TBOOLEAN) return mix(hash, tag);
  return mix(hash, (uintptr_t)value.p);
}

static uint64_t mix_slot(uint64_t hash, const TValue *slot) {
  return mix_value(hash, slot->value_, rawtt(slot));
}

/* The entries are summed, so that it does not matter where the table keeps each. */
static uint64_t hash_table(uint64_t identity, Table *t) {
  uint64_t sum = mix(identity, (uintptr_t)t->metatable);
  for (unsigned int i = 0; i < luaH_realasize(t); i++) {
    Value index = {.i = i + 1};
    if (!isempty(&t->array[i])) sum += mix_slot(mix_value(identity, index, LUA_VNUMINT), &t->array[i]);
  }
  for (int i = 0; i < sizenode(t); i++) {
    Node *node = gnode(t, i);
    if (!isempty(gval(node))) sum += mix_slot(mix_value(identity, keyval(node), keytt(node)), gval(node));
  }
  return sum;
}

static uint64_t hash_object(GCObject *o) {
  uint64_t hash = mix(1, (uintptr_t)o);
  switch (o->tt) {
    case LUA_VTABLE: return hash_table(hash, gco2t(o));
    case LUA_VUPVAL: return mix_slot(hash, gco2upv(o)->v.p);
    case LUA_VCCL:
      for (int i = 0; i < gco2ccl(o)->nupvalues; i++) hash = mix_slot(hash, &gco2ccl(o)->upvalue[i]);
      return hash;
    case LUA_VUSERDATA:
      for (size_t i = 0; i < gco2u(o)->len; i++) hash = mix(hash, getudatamem(gco2u(o))[i]);
      return hash;
    case LUA_VTHREAD: {
      lua_State *L = gco2th(o);
      for (StkId slot = L->stack.p; slot < L->top.p; slot++) hash = mix_slot(hash, s2v(slot));
      for (CallInfo *ci = L->ci; ci != NULL; ci = ci->previous)
        if (isLua(ci)) hash = mix(hash, (uintptr_t)ci->u.l.savedpc);
      return mix(hash, L->status);
    }
    default: return 0;  /* The other kinds cannot change. */
  }
}

/* A hash of all that a cart's objects hold. Garbage counts too, so collect it first. */
uint64_t cartwheel_hash_state(lua_State *L) {
  uint64_t sum = 0;
  for (GCObject *o = G(L)->allgc; o != NULL; o = o->next)
    if (o != obj2gco(G(L)->mainthread)) sum += hash_object(o);
  return sum;
}
