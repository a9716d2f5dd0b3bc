-- The functions of the sandbox that call back into a cart's code, which Rust bindings never do.
-- This runs once for each state. `native` holds its helpers, from sandbox.rs and load.rs.

local native = ...

local error, pcall, rawequal, rawget, select = error, pcall, rawequal, rawget, select
local setmetatable, tostring, type = setmetatable, tostring, type
local concat, move, pack = table.concat, table.move, table.pack
local first_key, keys_after, metafield = native.first_key, native.keys_after, native.metafield

local function expect_table(value, name)
  if type(value) ~= "table" then
    error(name .. ": argument 1 must be a table, not " .. type(value), 3)
  end
end

local function pairs(t)
  local custom = metafield(t, "__pairs")
  if custom then return custom(t) end
  expect_table(t, "pairs")
  local keys, at = keys_after(t), 0
  local function step()
    while true do
      at = at + 1
      local key = keys[at]
      if key == nil then return nil end
      local value = rawget(t, key)
      if value ~= nil then return key, value end
    end
  end
  return step, t, nil
end

-- For each table that `next` is part way through: the keys to come, `at` the last one it gave.
local walks = setmetatable({}, { __mode = "k" })

local function next(t, key)
  expect_table(t, "next")
  local walk = walks[t]
  if key == nil then
    key = first_key(t)
    if key == nil then return nil end
    if walk and rawequal(walk[walk.at], key) then walks[t] = nil end
    return key, rawget(t, key)
  end
  if not (walk and rawequal(walk[walk.at], key)) then
    walk = keys_after(t, key)
    walk.at, walks[t] = 0, walk
  end
  for at = walk.at + 1, #walk do
    local value = rawget(t, walk[at])
    if value ~= nil then
      walk.at = at
      return walk[at], value
    end
  end
  walks[t] = nil
  return nil
end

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
  expect_table(list, "table.sort")
  if before ~= nil and type(before) ~= "function" then
    error("table.sort: argument 2 must be a function, not " .. type(before), 2)
  end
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

local SHOWN_FIELDS <const> = 12

local function show(value, depth)
  if type(value) == "string" then return ("%q"):format(value:sub(1, 200)) end
  if type(value) ~= "table" or metafield(value, "__tostring") then return tostring(value) end
  if depth == 0 then return first_key(value) == nil and "{}" or "{...}" end
  local parts = {}
  for key, field in pairs(value) do
    if #parts == SHOWN_FIELDS then
      parts[#parts + 1] = "..."
      break
    end
    local is_name = type(key) == "string" and key:match("^[%a_][%w_]*$")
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
globals.pairs, globals.next, globals.print = pairs, next, print
globals.load, globals.require, globals.table.sort = load, require, sort

return services
