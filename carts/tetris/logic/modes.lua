-- What a game is played for. To add a mode, add an entry here and its name to the choices of
-- `mode` in rules.toml.
local dig = require("logic.dig")
local levels = require("logic.levels")
local master = require("logic.master")
local units = require("logic.units")

---@class Mode
---@field id string its choice in rules.toml, and the name of its score table
---@field name string
---@field players integer
---@field goal fun(rules: table): string, number? a line for the title, and the number for its {1}
---@field progress fun(match: Match, rules: table): number? it is won at 1; nil if it has no goal
---@field left (fun(match: Match, rules: table): integer|string|nil)? to show large in the well
---@field record "score"|"time"|nil what its score table keeps; a time counts only if won
---@field level (fun(game: Game, rules: table): integer)? in place of the one that a player picks
---@field countdown boolean? it opens with "Ready"
---@field frames (fun(rules: table): integer)? a time limit, for the clock to count down
---@field gravity (fun(rules: table, soft_drop: boolean): number)? rows a frame, whatever the level
---@field delays (fun(game: Game, rules: table): integer, integer)? frames to lock, and to enter
---@field refill (fun(game: Game, rules: table): integer)? raises garbage before each piece
---@field grade (fun(match: Match, rules: table): integer)? an index into `master.GRADES`
---@field endless boolean? a stack that reaches the top is washed away
---@field splits boolean? it is timed against the best run, every few lines
---@field stage integer? the stage whose backdrop and music it opens with, if not the first
---@field travels boolean? it moves on to the next stage every few levels

local modes = {}

local function ultra_frames(rules) return units.frames(rules.ultra_seconds * 1000) end

---The level of a mode that never gets faster.
function modes.first_level() return 1 end

local function level_by_lines(game, rules) return game.lines // rules.lines_per_level + 1 end

---In the title screen's order.
---@type Mode[]
modes.ALL = {
  {
    id = "marathon",
    name = "Marathon",
    players = 1,
    record = "score",
    travels = true,
    goal = function(rules)
      if rules.marathon_lines == 0 then return "Last as long as you can" end
      return "Clear {1} lines as the pace rises", rules.marathon_lines
    end,
    progress = function(match, rules)
      return rules.marathon_lines > 0 and match.games[1].lines / rules.marathon_lines or nil
    end,
  },
  {
    id = "sprint",
    name = "Sprint",
    players = 1,
    record = "time",
    level = modes.first_level,
    splits = true,
    countdown = true,
    goal = function(rules) return "Clear {1} lines against the clock", rules.sprint_lines end,
    progress = function(match, rules) return match.games[1].lines / rules.sprint_lines end,
    left = function(match, rules) return rules.sprint_lines - match.games[1].lines end,
  },
  {
    id = "ultra",
    name = "Ultra",
    players = 1,
    record = "score",
    level = modes.first_level,
    countdown = true,
    frames = ultra_frames,
    goal = function(rules) return "Score all you can in {1} seconds", rules.ultra_seconds end,
    progress = function(match, rules) return match.frames / ultra_frames(rules) end,
    left = function(match, rules)
      local seconds = math.ceil((ultra_frames(rules) - match.frames) / units.FRAMES_PER_SECOND)
      return seconds <= 10 and seconds or nil
    end,
  },
  {
    id = "versus",
    name = "Versus",
    players = 2,
    countdown = true,
    goal = function() return "Bury your rival in garbage rows" end,
    progress = function() return nil end,
  },
  {
    id = "dig",
    name = "Dig",
    players = 1,
    record = "time",
    level = modes.first_level,
    countdown = true,
    refill = dig.refill,
    stage = 3,
    goal = function(rules) return "Dig through {1} rows of garbage", rules.dig_lines end,
    progress = function(match, rules) return match.games[1].dug / rules.dig_lines end,
    left = function(match, rules) return rules.dig_lines - match.games[1].dug end,
  },
  {
    id = "zen",
    name = "Zen",
    players = 1,
    level = level_by_lines,
    endless = true,
    stage = 2,
    travels = true,
    gravity = function(rules, soft_drop)
      return levels.gravity(rules, 1, false, soft_drop, rules.zen_gravity_percent)
    end,
    goal = function() return "Take your time: you cannot lose" end,
    progress = function() return nil end,
  },
  {
    id = "master",
    name = "Master",
    players = 1,
    record = "score",
    level = level_by_lines,
    countdown = true,
    gravity = function() return math.huge end,
    delays = master.delays,
    grade = master.grade,
    stage = 5,
    goal = function() return "Earn a grade under instant gravity" end,
    progress = function(match, rules) return match.games[1].lines / rules.master_lines end,
    left = function(match, rules) return master.GRADES[master.grade(match, rules)] end,
  },
}

---@param id any
---@return Mode?
function modes.find(id)
  for _, mode in ipairs(modes.ALL) do
    if mode.id == id then return mode end
  end
end

---@param id string
---@return Mode
function modes.get(id)
  return modes.find(id) or error(('the mode "%s" needs an entry in logic/modes.lua'):format(id), 2)
end

return modes
