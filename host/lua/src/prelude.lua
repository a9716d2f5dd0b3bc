-- The functions of the sandbox that are simplest in Lua, because they call back into a cart's code.
-- This runs once for each state. `native` holds its helpers, from sandbox.rs and load.rs.

local native = ...

-- A cart may change its globals, so these are taken now.
local next, pairs, print, rawget, rawset, select = next, pairs, print, rawget, rawset, select
local setmetatable, tostring, type = setmetatable, tostring, type
local concat, format, match, sub = table.concat, string.format, string.match, string.sub

local leaving = setmetatable({}, { __close = native.leave_module })

local function remember(loaded, name, module)
  if module == nil then module = loaded[name] end
  if module == nil then module = true end
  loaded[name] = module
  return module
end

local function ignore_locals() end

local function nothing() return nil end

local function write(...) print((match(concat({ ... }), "^(.-)\n?$"))) end

local function write_to(stream, ...)
  write(...)
  return stream
end

local function no_file(path) return nil, tostring(path) .. ": a cart cannot open files" end

local Loan = {}
function Loan.__close(loan)
  if rawget(loan.holder, loan.name) == loan.value then rawset(loan.holder, loan.name, nil) end
end

-- Many libraries look at `io` and `os.getenv` as they load, though they can work without them. So
-- they have stand-ins for that long, which reach nothing outside the cart.
local function lend(holder, name, value)
  if type(holder) ~= "table" or rawget(holder, name) ~= nil then return nil end
  rawset(holder, name, value)
  return setmetatable({ holder = holder, name = name, value = value }, Loan)
end

local function run_module(chunk, name, globals)
  local stream = { write = write_to, flush = nothing }
  local io = { stdout = stream, stderr = stream, write = write, open = no_file, type = nothing }
  local _ <close> = lend(globals, "io", io)
  local _ <close> = lend(rawget(globals, "os"), "getenv", nothing)
  return native.call_without_yield(chunk, name)
end

local function require(name)
  -- The SDK's modules get their native code from here. It is no part of the API.
  if name == "cartwheel.native" then
    return { find_path = native.path.find, flow_field = native.path.field }
  end
  local loaded, preload, globals = native.package_lists()
  if loaded[name] then return loaded[name] end
  if preload[name] then return remember(loaded, name, preload[name](name, ":preload:")) end

  local step, found = native.enter_module(name)
  if step == "known" then return found end
  if step == "again" then
    return remember(loaded, name, run_module(found(ignore_locals), name, globals))
  end
  local _ <close> = leaving
  local module = run_module(found(native.keep_locals), name, globals)
  return (native.keep_module(remember(loaded, name, module)))
end

local SHOWN_FIELDS <const>, SHOWN_BYTES <const> = 16, 200

local function show(value, depth)
  if type(value) == "string" then
    return format("%q", sub(value, 1, SHOWN_BYTES)) .. (#value > SHOWN_BYTES and "..." or "")
  end
  if type(value) ~= "table" or native.has_tostring(value) then return tostring(value) end
  if depth == 0 then return next(value) == nil and "{}" or "{...}" end
  local parts = {}
  for key, field in pairs(value) do
    if #parts == SHOWN_FIELDS then
      parts[#parts + 1] = "..."
      break
    end
    local is_name = type(key) == "string" and match(key, "^[%a_][%w_]*$")
    local label = is_name and key .. " = " or "[" .. show(key, 0) .. "] = "
    parts[#parts + 1] = (key == #parts + 1 and "" or label) .. show(field, depth - 1)
  end
  return "{" .. concat(parts, ", ") .. "}"
end

local function show_all(...)
  local parts = {}
  for i = 1, select("#", ...) do
    parts[i] = show((select(i, ...)), 2)
  end
  return concat(parts, ", ")
end

-- What the console itself calls.
local services = {}

function services.run_main(chunk) chunk(native.keep_locals)() end

function services.show_local(value) return show(value, 1) end

function services.run_command(command) return show_all(command()) end

function services.traceback(...)
  local thread, message, level = ...
  if type(thread) ~= "thread" then
    thread, message, level = nil, ...
  end
  local kind = type(message)
  if kind ~= "nil" and kind ~= "string" and kind ~= "number" then return message end
  return (message and message .. "\n" or "") .. native.stack(thread, level or 1)
end

-- The globals of code that outlived a reload: it can still call functions that the edit removed.
-- Each reload sets `__newindex` to the real globals, and `removed` to those functions by name.
local detour = {}
function detour.__index(_, name)
  local globals, removed = detour.__newindex, detour.removed
  if rawget(globals, name) == nil and removed[name] then return removed[name] end
  return globals[name]
end
services.old_globals = setmetatable({}, detour)

services.require = require
_ENV.require = require
_ENV.unpack, _ENV.loadstring = table.unpack, load

return services
