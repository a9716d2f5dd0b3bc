-- What a game is played for. To add a mode, add an entry here and its name to the choices of
-- `mode` in rules.toml.
local units = require("logic.units")

---@class Mode
---@field id string its choice in rules.toml, and the name of its score table
---@field name string
---@field players integer
---@field goal fun(rules: table): string, number? a line for the title, and the number for its {1}
---@field progress fun(match: Match, rules: table): number? it is won at 1; nil if it has no goal
---@field left (fun(match: Match, rules: table): integer?)? a count to show large in the well
---@field record "score"|"time"|nil what its score table keeps; a time counts only if won
---@field steady boolean? the level stays at 1
---@field countdown boolean? it opens with "Ready"
---@field frames (fun(rules: table): integer)? a time limit, for the clock to count down

local modes = {}

local function ultra_frames(rules) return units.frames(rules.ultra_seconds * 1000) end

---In the title screen's order.
---@type Mode[]
modes.ALL = {
  {
    id = "marathon",
    name = "Marathon",
    players = 1,
    record = "score",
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
    steady = true,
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
    steady = true,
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
