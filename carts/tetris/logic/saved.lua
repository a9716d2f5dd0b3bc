-- A match as plain data for the save file, and back. Nothing read is trusted until it is checked.
local autoshift = require("logic.autoshift")
local initial = require("logic.initial")
local match = require("logic.match")
local modes = require("logic.modes")
local piece = require("logic.piece")
local randomiser = require("logic.randomiser")

---A test of one value, or a table of forms for its fields.
---@alias Form table|fun(value: any): any

local saved = {}

saved.VERSION = 1

---@param value any
---@param form Form
---@return boolean
local function conforms(value, form)
  if type(form) == "function" then return form(value) and true or false end
  if type(value) ~= "table" then return false end
  for key, field in pairs(form) do
    if not conforms(value[key], field) then return false end
  end
  return true
end

local function whole(min, max)
  return function(value) return math.type(value) == "integer" and value >= min and value <= max end
end

local function text(pattern)
  return function(value) return type(value) == "string" and value:find(pattern) end
end

local function optional(form)
  return function(value) return value == nil or conforms(value, form) end
end

local function list(form, min, max)
  return function(value)
    if type(value) ~= "table" then return false end
    local length = 0
    for _ in pairs(value) do
      length = length + 1
      if not conforms(value[length], form) then return false end
    end
    return length >= min and length <= max
  end
end

local function flag(value) return type(value) == "boolean" end
local function fraction(value) return type(value) == "number" and value >= 0 and value <= 1 end

local COUNT, SEED = whole(0, 2 ^ 53), whole(1, randomiser.MAX_SEED)
local KIND, PLACE = text(""), whole(-5, 99)
-- A count that the first release did not save. It starts from 0 in a game that lacks it.
local NEWER_COUNT = optional(COUNT)

local PIECE = {
  kind = KIND,
  turn = whole(0, 3),
  x = PLACE,
  y = PLACE,
  kick = whole(0, 5),
  fall = fraction,
  lowest = PLACE,
  rest = COUNT,
  resets = COUNT,
  landed = flag,
  presses = NEWER_COUNT,
}

local GAME = {
  board = {
    width = whole(6, 16),
    height = whole(10, 24),
    rows = list(text("^[%w.]+$"), 0, 99),
  },
  piece = optional(PIECE),
  queue = list(KIND, 6, 6),
  held = optional(KIND),
  hold_used = flag,
  randomiser = { seed = SEED, bag = list(KIND, 0, math.huge) },
  garbage = { seed = SEED, holes = list(whole(1, 16), 0, 99), last_hole = NEWER_COUNT },
  streak = { clears = COUNT, difficult = flag },
  start_level = whole(0, 30),
  level = whole(1, 2 ^ 31),
  score = COUNT,
  lines = COUNT,
  pieces = COUNT,
  tetrises = COUNT,
  spins = COUNT,
  best_combo = COUNT,
  sent = COUNT,
  chain = NEWER_COUNT,
  back_to_backs = NEWER_COUNT,
  attack = NEWER_COUNT,
  dug = NEWER_COUNT,
  faults = NEWER_COUNT,
}

local MATCH = {
  version = whole(saved.VERSION, saved.VERSION),
  preset = text("."),
  mode = modes.find,
  frames = COUNT,
  marked = flag,
  games = list(GAME, 1, 2),
  wins = optional(list(whole(0, 99), 2, 2)),
  opponent = optional(text(".")),
  line_frames = optional(list(COUNT, 0, match.MOST_TIMED_LINES)),
}

---A deep copy of the fields that a form names; all of them where it is a test.
---@param value any
---@param form Form?
---@return any
local function copy(value, form)
  if type(value) ~= "table" then return value end
  local fields = type(form) == "table" and form or nil
  local result = {}
  for key in pairs(fields or value) do
    result[key] = copy(value[key], fields and fields[key])
  end
  return result
end

---@param data table conforms to the form
---@param form table
local function fill_newer_counts(data, form)
  for key, field in pairs(form) do
    if field == NEWER_COUNT then data[key] = data[key] or 0 end
    if type(field) == "table" then fill_newer_counts(data[key], field) end
  end
end

---@param data table conforms to GAME
---@return boolean
local function fits_its_well(data)
  local width = data.board.width
  return conforms(data.board.rows, list(function(row) return #row == width end, 0, math.huge))
    and conforms(data.garbage.holes, list(whole(1, width), 0, math.huge))
end

---@param playing Match
---@param preset string
---@param marked boolean the run has used rewind, changed rules or edited code
---@return table data
function saved.pack(playing, preset, marked)
  local games = {}
  for player, each in ipairs(playing.games) do
    games[player] = copy(each, GAME)
    games[player].piece = copy(each.piece, PIECE)
  end
  return {
    version = saved.VERSION,
    preset = preset,
    mode = playing.mode.id,
    frames = playing.frames,
    marked = marked,
    games = games,
    wins = playing.wins,
    opponent = playing.opponent,
    line_frames = playing.line_frames,
  }
end

---@param data any
---@return "damaged"|"newer"|nil problem
function saved.problem(data)
  if conforms(data, { version = whole(saved.VERSION + 1, math.huge) }) then return "newer" end
  if not conforms(data, MATCH) then return "damaged" end
  if #data.games ~= modes.get(data.mode).players then return "damaged" end
  if not conforms(data.games, list(fits_its_well, 1, 2)) then return "damaged" end
end

---@param data table with no problem
---@param rules table
---@return Match
function saved.unpack(data, rules)
  local mode = modes.get(data.mode)
  local games = copy(data.games)
  for _, each in ipairs(games) do
    fill_newer_counts(each, GAME)
    each.mode, each.autoshift, each.initial = mode, autoshift.new(), initial.new()
    each.events, each.pause, each.danger, each.topped_out = {}, 0, false, nil
    if each.piece then
      fill_newer_counts(each.piece, PIECE)
      piece.reshape(each.piece, each.board, rules)
    end
  end
  return {
    mode = mode,
    games = games,
    frames = data.frames,
    ready = 0,
    state = "playing",
    wins = copy(data.wins) or { 0, 0 },
    opponent = data.opponent,
    line_frames = copy(data.line_frames) or {},
  }
end

return saved
