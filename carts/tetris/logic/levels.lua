-- Which level a game is on, and how fast pieces fall there.
local units = require("logic.units")

local levels = {}

local MAX_ROWS_PER_FRAME = 20

---@param rules table
---@param start integer the level picked, or 0
---@param lines integer
---@param score integer
---@return integer
function levels.reached(rules, start, lines, score)
  local earned = rules.level_by == "score" and math.ceil(score / rules.points_per_level)
    or math.floor(lines / rules.lines_per_level) + 1
  return math.min(math.max(earned, start, 1), rules.max_level)
end

---@param rules table
---@param level integer
---@param opening boolean no level was picked and no line has been cleared
---@return number seconds for one row
function levels.row_seconds(rules, level, opening)
  if rules.gravity == "curve" then
    return (rules.curve_base - (level - 1) * rules.curve_step) ^ (level - 1)
  end
  if opening then return rules.classic_opening_ms / 1000 end
  return math.ceil(rules.classic_row_ms / 10 / level) / 100
end

---@param rules table
---@param level integer
---@param opening boolean
---@param soft_drop boolean
---@param percent number of the level's own speed
---@return number rows a frame
function levels.gravity(rules, level, opening, soft_drop, percent)
  local natural = 1 / (levels.row_seconds(rules, level, opening) * units.FRAMES_PER_SECOND)
  local rows = natural * percent / 100
  if soft_drop then
    if rules.soft_drop_factor == 0 then return math.huge end
    -- Turning gravity down for practice should not slow the soft drop.
    local hurried = math.max(rows, natural) * rules.soft_drop_factor
    rows = math.max(rows, math.min(hurried, rules.soft_drop_limit / units.FRAMES_PER_SECOND))
  end
  return math.min(rows, MAX_ROWS_PER_FRAME)
end

return levels
