-- The globals of a test script. Errors are raised here, so that they are plain strings.

---@class ScriptHost
---@field names string[] The functions of `console`.
---@field call fun(name: string, ...): "ok"|"usage"|"cart", ...
---@field print fun(line: string)
---@field module fun(name: string): function?, string?
---@field trusted boolean Whether the script may reach files.
local host = ...

---@type {name: string, body: function}[]
local tests = {}

---@param name string
---@param status "ok"|"usage"|"cart"
---@param ... any The results, or the message.
---@return any ...
local function finish(name, status, ...)
  if status == "usage" then error(name .. ": " .. (...), 0) end
  if status == "cart" then error((...), 0) end
  return ...
end

local env = _ENV --[[@as table<string, any>]]

env.console = {}
for _, name in ipairs(host.names) do
  env.console[name] = function(...) return finish("console." .. name, host.call(name, ...)) end
end

env.rules = setmetatable({}, {
  __index = function(_, name) return finish("rules", host.call("rule", name)) end,
})

---@param name string
---@param body function
function env.test(name, body)
  if type(name) ~= "string" or type(body) ~= "function" then
    error("test takes a name and a function", 2)
  end
  tests[#tests + 1] = { name = name, body = body }
end

---@param ... any
function env.print(...)
  local parts = table.pack(...)
  for index = 1, parts.n do
    parts[index] = tostring(parts[index])
  end
  host.print(table.concat(parts, "\t"))
end

---@type table<string, any>
local loaded = { string = string, table = table, math = math, utf8 = utf8, coroutine = coroutine }

---@param name string
---@return any
function env.require(name)
  local key = tostring(name):gsub("/", ".")
  if loaded[key] == nil then
    local chunk, why = host.module(name)
    if not chunk then error(why, 0) end
    local module = chunk(name)
    loaded[key] = module == nil or module
  end
  return loaded[key]
end

-- A cart's logic may rely on the order of `pairs` and on a stable sort, so it gets both here too.

local RANKS = { number = 1, string = 2, boolean = 3 }
local lua_pairs, lua_sort, lua_load = pairs, table.sort, load

---@generic T
---@param list T[]
---@param before? fun(a: T, b: T): boolean
local function stable_sort(list, before)
  before = before or function(a, b) return a < b end
  local items, order = table.move(list, 1, #list, 1, {}), {}
  for index = 1, #items do
    order[index] = index
  end
  lua_sort(order, function(a, b)
    if a < b then return not before(items[b], items[a]) end
    return a > b and before(items[a], items[b])
  end)
  for index = 1, #items do
    list[index] = items[order[index]]
  end
end
env.table.sort = stable_sort

---@param a any
---@param b any
---@return boolean
local function key_order(a, b)
  local rank, other = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank ~= other then return rank < other end
  return rank <= 2 and a < b or rank == 3 and b and not a
end

---@param subject table
function env.pairs(subject)
  local meta = getmetatable(subject)
  if type(subject) ~= "table" or meta and meta.__pairs then return lua_pairs(subject) end
  local keys, index = {}, 0
  for key in next, subject do
    keys[#keys + 1] = key
  end
  lua_sort(keys, key_order)
  return function()
    repeat
      index = index + 1
    until keys[index] == nil or rawget(subject, keys[index]) ~= nil
    return keys[index], rawget(subject, keys[index])
  end
end

if not host.trusted then
  env.dofile, env.loadfile = nil, nil
  env.load = function(chunk, name, _, ...) return lua_load(chunk, name, "t", ...) end
end

return tests
