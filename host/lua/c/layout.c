/*
** What vm/layout.rs must agree with: the offsets, sizes and tags in Lua's own headers.
**
** This is never run or linked. build.rs compiles it for the target, reads each fact out of the object
** file as text, and writes it down as an assertion that Rust checks at compile time.
*/

#include "lprefix.h"

#include <stddef.h>

#include "lgc.h"
#include "lstate.h"

typedef struct {
  char rust[96];
  char value[4];
  char end[8];
} Fact;

#define DIGIT(value, place) '0' + (value) / (place) % 10
#define FACT(rust, value) \
  {"<fact>" rust " == ", {DIGIT(value, 1000), DIGIT(value, 100), DIGIT(value, 10), DIGIT(value, 1)}, "</fact>"}

#define FIELD(Rust, rust, C, c) FACT("offset_of!(" #Rust ", " #rust ")", offsetof(C, c))
#define SIZE(Rust, size) FACT("size_of::<" #Rust ">()", size)
#define TAG(RUST, value) FACT("tag::" #RUST, value)

const Fact cartwheel_facts[] = {
  TAG(NIL, LUA_VNIL),
  TAG(FALSE, LUA_VFALSE),
  TAG(TRUE, LUA_VTRUE),
  TAG(POINTER, LUA_VLIGHTUSERDATA),
  TAG(INT, LUA_VNUMINT),
  TAG(FLOAT, LUA_VNUMFLT),
  TAG(SHORT_STRING, ctb(LUA_VSHRSTR)),
  TAG(LONG_STRING, ctb(LUA_VLNGSTR)),
  TAG(TABLE, ctb(LUA_VTABLE)),
  TAG(LUA_CLOSURE, ctb(LUA_VLCL)),
  TAG(C_FUNCTION, LUA_VLCF),
  TAG(C_CLOSURE, ctb(LUA_VCCL)),
  TAG(USERDATA, ctb(LUA_VUSERDATA)),
  TAG(THREAD, ctb(LUA_VTHREAD)),
  TAG(TYPE, novariant(255)),
  TAG(COLLECTABLE, BIT_ISCOLLECTABLE),

  SIZE(Slot, sizeof(TValue)),
  SIZE(Slot, sizeof(StackValue)),
  FIELD(Slot, bits, TValue, value_),
  FIELD(Slot, tag, TValue, tt_),

  SIZE(Node, sizeof(Node)),
  FIELD(Node, bits, Node, u.value_),
  FIELD(Node, tag, Node, u.tt_),
  FIELD(Node, key_tag, Node, u.key_tt),
  FIELD(Node, key_bits, Node, u.key_val),

  FACT("LIMIT_IS_A_HINT", BITRAS),
  FACT("WATCHED", WATCHED & ~maskflags & ~BITRAS),
  FACT("GAINED_KEYS", GAINED_KEYS & bitmask(TESTBIT)),
  FACT("WHITE", WHITEBITS),
  FIELD(Object, marked, GCObject, marked),
  FIELD(Table, marked, Table, marked),
  FIELD(Table, flags, Table, flags),
  FIELD(Table, log_nodes, Table, lsizenode),
  FIELD(Table, limit, Table, alimit),
  FIELD(Table, array, Table, array),
  FIELD(Table, nodes, Table, node),
  FIELD(Table, metatable, Table, metatable),

  SIZE(Text, offsetof(TString, contents)),
  FIELD(Text, short_length, TString, shrlen),
  FIELD(Text, long_length, TString, u.lnglen),

  SIZE(Userdata, udatamemoffset(0)),
  FIELD(Userdata, user_values, Udata0, nuvalue),
  FIELD(Userdata, length, Udata0, len),

  SIZE(CClosure, offsetof(CClosure, upvalue)),
  FIELD(CClosure, upvalues, CClosure, nupvalues),
  FIELD(CClosure, entry, CClosure, f),
  FIELD(CClosure, upvalues, LClosure, nupvalues),
  FIELD(LuaClosure, prototype, LClosure, p),

  FIELD(Prototype, inner_count, Proto, sizep),
  FIELD(Prototype, last_line, Proto, lastlinedefined),
  FIELD(Prototype, inner, Proto, p),

  FIELD(CallInfo, function, CallInfo, func),
  FIELD(CallInfo, top, CallInfo, top),
  FIELD(CallInfo, previous, CallInfo, previous),

  FACT("EXTRA_SPACE", LUA_EXTRASPACE),
  FIELD(Thread, top, lua_State, top),
  FIELD(Thread, global, lua_State, l_G),
  FIELD(Thread, call, lua_State, ci),
  FIELD(Thread, stack, lua_State, stack),

  FIELD(Global, fuel, global_State, fuel),
  FIELD(Global, is_collector_paused, global_State, paused),
  FIELD(Global, debt, global_State, GCdebt),
};
