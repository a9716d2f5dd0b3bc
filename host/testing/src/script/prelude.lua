-- The globals of a test script. Errors are raised here, so that they are plain strings.

---@class ScriptHost
---@field names string[] The functions of `console`.
---@field call fun(name: string, ...): "ok"|"usage"|"cart", ...
---@field print fun(line: string)
---@field path string The first `package.path`.
---@field config string `package.config`.
---@field module fun(name: string, path: string): function?, string?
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
loaded._G = env
---@type table<string, function?>
local preload = {}
local package = { loaded = loaded, preload = preload, path = host.path, cpath = "" }
package.config = host.config
env.package = package

---@param name string
---@return any
function env.require(name)
  local key = tostring(name):gsub("/", ".")
  if loaded[name] or loaded[key] then return loaded[name] or loaded[key] end
  local chunk, why = preload[name], nil
  if not chunk then
    chunk, why = host.module(name, package.path)
  end
  if not chunk then error(why, 0) end
  local module = chunk(name)
  if module == nil then module = loaded[name] end
  loaded[key] = module == nil or module
  return loaded[key]
end

if not host.trusted then
  local lua_load = load
  env.dofile, env.loadfile = nil, nil
  env.load = function(chunk, name, _, ...) return lua_load(chunk, name, "t", ...) end
end
env.unpack, env.loadstring = table.unpack, env.load

return tests
