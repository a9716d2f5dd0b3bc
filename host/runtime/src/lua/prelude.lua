-- The functions of the sandbox that call back into a cart's code, which Rust bindings never do.
-- This runs once for each state. `native` holds its helpers, from sandbox.rs and load.rs.

local native = ...

local error, next, pairs, pcall, rawget, select = error, next, pairs, pcall, rawget, select
local setmetatable, tostring, type = setmetatable, tostring, type
local concat, move, pack = table.concat, table.move, table.pack
local format, match, sub = string.format, string.match, string.sub

local SHORT_RUN <const> = 8

local function ascending(a, b) return a < b end

local function merge_sort(list, low, high, before, spare)
  if high - low < SHORT_RUN then
    for i = low + 1, high do
      local item, at = list[i], i
      while at > low and before(item, list[at - 1]) do
        at = at - 1
      end
      for j = i, at + 1, -1 do
        list[j] = list[j - 1]
      end
      list[at] = item
    end
    return
  end
  local middle = (low + high) // 2
  merge_sort(list, low, middle, before, spare)
  merge_sort(list, middle + 1, high, before, spare)
  if not before(list[middle + 1], list[middle]) then return end
  local left, right, count = low, middle + 1, 0
  while left <= middle do
    count = count + 1
    if right <= high and before(list[right], list[left]) then
      spare[count], right = list[right], right + 1
    else
      spare[count], left = list[left], left + 1
    end
  end
  move(spare, 1, count, low, list)
end

local function sort(list, before)
  if type(list) ~= "table" then
    error("table.sort: argument 1 must be a table, not " .. type(list), 2)
  end
  if before ~= nil and type(before) ~= "function" then
    error("table.sort: argument 2 must be a function, not " .. type(before), 2)
  end
  if not before and native.sort_plain(list) then return end
  local count = #list
  merge_sort(list, 1, count, before or ascending, count > SHORT_RUN and {})
end

local function print(...)
  local words = pack(...)
  for i = 1, words.n do
    words[i] = tostring(words[i])
  end
  native.print(concat(words, "\t"))
end

local function load(source, name, _, ...)
  if type(source) == "function" then
    local pieces = {}
    repeat
      local ok, piece = pcall(source)
      if not ok then return nil, piece end
      if piece ~= nil and type(piece) ~= "string" then
        return nil, "reader function must return a string"
      end
      pieces[#pieces + 1] = piece
    until piece == nil or piece == ""
    source = concat(pieces)
  end
  return native.load(source, name, ...)
end

local leaving = setmetatable({}, { __close = native.leave_module })

local function require(name)
  local module, chunk = native.enter_module(name)
  if not chunk then return module end
  local _ <close> = leaving
  return (native.keep_module(native.call_without_yield(chunk(native.keep_locals), name)))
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

function services.run_command(command) return show_all(command()) end

-- The globals of code that outlived a reload: it can still call functions that the edit removed.
function services.globals_with(globals, removed)
  return setmetatable({}, {
    __newindex = globals,
    __index = function(_, name)
      if rawget(globals, name) == nil and removed[name] then return removed[name] end
      return globals[name]
    end,
  })
end

services.require = require

local globals = _ENV
globals.load, globals.print, globals.require, globals.table.sort = load, print, require, sort

return services
