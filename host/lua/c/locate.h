/*
** Makes Lua's version string name the folder of its sources, which the lua-src crate does not tell.
** Only build.rs ever sees a Lua that was built with this.
*/
#undef LUA_AUTHORS
#define LUA_AUTHORS "<source>" __FILE__ "</source>"
