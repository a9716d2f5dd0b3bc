/*
** What a reload needs from inside Lua: marks in compiled code, and moving a waiting call to new code.
** vm/prototype.rs and vm/waiting.rs are the Rust side.
*/

#define LUA_CORE

#include "lprefix.h"

#include <stdint.h>
#include <string.h>

#include "ldebug.h"
#include "ldo.h"
#include "lfunc.h"
#include "lgc.h"
#include "lopcodes.h"
#include "lstate.h"

/* The name of the local that stands for a mark in rewritten source. */
#define MARK_NAME "__cartwheel_mark"
/* A mark is a site, and this bit if its object is the function's first parameter. */
#define PARAMETER (1 << 16)
/* How many calls may only hand an object on, between the one that makes it and one that fills it in. */
#define MIDDLEMEN 4

void cartwheel_begin_frame(lua_State *L, const lua_Unsigned *serial) {
  G(L)->serial = serial;
  G(L)->young = *serial;
}

/* Whether a caller is still making the object that the running call was given. */
static int is_being_made(CallInfo *ci, Table *object) {
  /* A tail call has taken its caller's place. */
  if ((ci->callstatus & CIST_TAIL) && ci->building == serialof(object)) return 1;
  for (int level = 0; level <= MIDDLEMEN && (ci = ci->previous) != NULL; level++) {
    const TValue *first = s2v(ci->func.p + 1);
    if (isLua(ci) && ci->building == serialof(object) &&
        ((ci->callstatus & CIST_TAIL) || ci->builder == ci_func(ci)->p->id))
      return 1;
    if (!ttistable(first) || hvalue(first) != object) break;
  }
  return 0;
}

/* The running call has come to a mark, with an object that was made in this frame. */
void cartwheel_pass_mark(lua_State *L, void *table, int mark) {
  CallInfo *ci = L->ci;
  Table *object = table;
  int site = mark & ~PARAMETER;
  if (site != 0) {
    uint32_t old = (uint32_t)(prefixof(object) >> SERIAL_BITS);
    int is_new = (mark & PARAMETER) ? is_being_made(ci, object) : serialof(object) > ci->since;
    uint32_t recipe = cartwheel_extend_recipe(L, old, site, is_new);
    if (recipe == old) return;
    prefixof(object) = (lua_Unsigned)recipe << SERIAL_BITS | serialof(object);
  }
  ci->building = serialof(object);
  ci->builder = ci_func(ci)->p->id;
}

/* Gives a newly compiled function its id, and a site for each table constructor and each mark, in order. */
void cartwheel_annotate(Proto *p, uint32_t id, const uint32_t *tables, size_t table_count,
                        const uint32_t *marks, size_t mark_count) {
  p->id = id;
  for (int pc = 0; pc < p->sizecode && table_count > 0; pc++) {
    if (GET_OPCODE(p->code[pc]) != OP_NEWTABLE) continue;
    if (!TESTARG_k(p->code[pc])) SETARG_Ax(p->code[pc + 1], *tables);
    tables++;
    table_count--;
  }
  for (int i = 0; i < p->sizelocvars && mark_count > 0; i++) {
    Instruction *mark = &p->code[p->locvars[i].startpc - 1];
    if (strcmp(getstr(p->locvars[i].varname), MARK_NAME) != 0) continue;
    /* The instruction before such a local copies the object into it, or for a mark of 0 loads false. */
    if (GET_OPCODE(*mark) == OP_MOVE && *marks != 0)
      *mark = CREATE_Ax(OP_EXTRAARG, *marks << 8 | GETARG_B(*mark));
    else if (GET_OPCODE(*mark) == OP_LOADFALSE)
      *mark = CREATE_Ax(OP_EXTRAARG, 0);
    marks++;
    mark_count--;
  }
}

uint32_t cartwheel_prototype_id(const Proto *p) {
  return p->id;
}

/* Pushes a closure whose variables are all new, and nil. */
void cartwheel_push_closure(lua_State *L, Proto *p) {
  LClosure *closure = luaF_newLclosure(L, p->sizeupvalues);
  closure->p = p;
  setclLvalue2s(L, L->top.p, closure);
  L->top.p++;
  luaF_initupvals(L, closure);
}

/* The next table after `o` among all objects, or the first after NULL. It may be garbage. */
GCObject *cartwheel_next_table(lua_State *L, GCObject *o) {
  o = o == NULL ? G(L)->allgc : o->next;
  while (o != NULL && (o->tt != LUA_VTABLE || isdead(G(L), o))) o = o->next;
  return o;
}

/* The Lua call below `ci` in a suspended coroutine, or its innermost after NULL. */
CallInfo *cartwheel_next_waiting(lua_State *thread, CallInfo *ci) {
  if (thread->status != LUA_YIELD) return NULL;
  ci = ci == NULL ? thread->ci : ci->previous;
  while (ci != NULL && !isLua(ci)) ci = ci->previous;
  return ci;
}

int cartwheel_waiting_pc(CallInfo *ci) {
  return pcRel(ci->u.l.savedpc, ci_func(ci)->p);
}

/* Whether there is an instruction here, and if so whether it is a call in the source: -1, 0 or 1. */
int cartwheel_is_call(const Proto *p, int pc) {
  if (pc >= p->sizecode) return -1;
  return GET_OPCODE(p->code[pc]) == OP_CALL || GET_OPCODE(p->code[pc]) == OP_TAILCALL;
}

const char *cartwheel_local_name(const Proto *p, int number, int pc) {
  return luaF_getlocalname(p, number, pc);
}

/* The local in a register at some instruction, or NULL. */
static const LocVar *local_in(const Proto *p, int reg, int pc) {
  for (int i = 0; i < p->sizelocvars && p->locvars[i].startpc <= pc; i++)
    if (pc < p->locvars[i].endpc && reg-- == 0) return &p->locvars[i];
  return NULL;
}

static int is_to_be_closed(const Proto *p, int reg, int pc) {
  Instruction first = p->code[local_in(p, reg, pc)->startpc];
  return GET_OPCODE(first) == OP_TBC && GETARG_A(first) == reg;
}

static int is_captured(const Proto *p, int reg, int pc) {
  const LocVar *local = local_in(p, reg, pc);
  /* A local function is made just before its scope begins, and may capture itself. */
  for (int at = local->startpc > 0 ? local->startpc - 1 : 0; at < local->endpc; at++) {
    const Proto *inner;
    if (GET_OPCODE(p->code[at]) != OP_CLOSURE) continue;
    inner = p->p[GETARG_Bx(p->code[at])];
    for (int i = 0; i < inner->sizeupvalues; i++)
      if (inner->upvalues[i].instack && inner->upvalues[i].idx == reg) return 1;
  }
  return 0;
}

/* New code closes only the variables that it captures. Any other would be left pointing into the stack. */
static void close_uncaptured(lua_State *thread, CallInfo *ci, const Proto *p, int pc, int locals) {
  StkId base = ci->func.p + 1;
  UpVal *next;
  for (UpVal *variable = thread->openupval; variable != NULL; variable = next) {
    StkId slot = uplevel(variable);
    next = variable->u.open.next;
    if (slot < base || slot >= base + locals || is_captured(p, (int)(slot - base), pc)) continue;
    luaF_unlinkupval(variable);
    setobj(thread, &variable->u.value, s2v(slot));
    variable->v.p = &variable->u.value;
    if (!iswhite(variable)) {
      nw2black(variable);
      luaC_barrier(thread, variable, &variable->u.value);
    }
  }
}

/*
** Makes a waiting call go on after instruction `pc` of another closure, if every register means the same
** there, and says whether it did. Registers above the locals hold parts of the statement that is running,
** so those need it to be unchanged.
*/
int cartwheel_move_waiting(lua_State *thread, CallInfo *ci, LClosure *closure, int pc, int is_unchanged) {
  const Proto *old = ci_func(ci)->p;
  const Proto *new = closure->p;
  int old_pc = cartwheel_waiting_pc(ci);
  int is_call = cartwheel_is_call(old, old_pc);
  int locals = 0;
  ptrdiff_t missing = ci->func.p + 1 + new->maxstacksize - thread->stack_last.p;
  Instruction before, after;

  if (pc >= new->sizecode || old->numparams != new->numparams || old->is_vararg != new->is_vararg) return 0;
  before = old->code[old_pc];
  after = new->code[pc];
  if (is_call) {
    if (GET_OPCODE(before) != GET_OPCODE(after) || GETARG_A(before) != GETARG_A(after) ||
        GETARG_C(before) != GETARG_C(after))
      return 0;
  }
  else if (before != after || old->sizecode != new->sizecode)
    return 0;
  for (; local_in(old, locals, old_pc) != NULL; locals++)
    if (local_in(new, locals, pc) == NULL ||
        is_to_be_closed(old, locals, old_pc) != is_to_be_closed(new, locals, pc))
      return 0;
  if (local_in(new, locals, pc) != NULL || (!is_unchanged && GETARG_A(before) != locals)) return 0;
  if (missing >= 0 && (stacksize(thread) + missing + 1 > LUAI_MAXSTACK ||
                       !luaD_reallocstack(thread, stacksize(thread) + (int)missing + 1, 0)))
    return 0;

  close_uncaptured(thread, ci, new, pc, locals);
  setclLvalue2s(thread, ci->func.p, closure);
  ci->top.p = ci->func.p + 1 + new->maxstacksize;
  ci->u.l.savedpc = new->code + pc + 1;
  return 1;
}
