-- What a locked piece earned: its streaks and its points.
local units = require("logic.units")

---@class Streak
---@field clears integer pieces in a row that cleared a line
---@field difficult boolean whether the last clear was a tetris or a T-spin

---@class Clear
---@field lines integer may be 0
---@field spin Spin?
---@field perfect boolean the well was left empty
---@field back_to_back boolean
---@field combo integer 1 on the second clear in a row

local scoring = {}

local LINE_RULES = { "single_points", "double_points", "triple_points", "tetris_points" }

---@return Streak
function scoring.new_streak() return { clears = 0, difficult = false } end

---Names what a piece did, and carries the streak on.
---@param streak Streak
---@param rules table
---@param lines integer
---@param spin Spin?
---@param emptied boolean
---@return Clear
function scoring.judge(streak, rules, lines, spin, emptied)
  local clear = { lines = lines, perfect = false, back_to_back = false, combo = 0 }
  if not rules.bonuses then
    streak.clears, streak.difficult = 0, false
    return clear
  end
  clear.spin = spin
  if lines == 0 then
    streak.clears = 0
    return clear
  end
  local difficult = lines >= 4 or spin ~= nil
  clear.perfect = emptied
  clear.back_to_back = difficult and streak.difficult
  clear.combo = streak.clears
  streak.clears, streak.difficult = streak.clears + 1, difficult
  return clear
end

---@param clear Clear
---@param rules table
---@param level integer the level before the clear
---@return integer
function scoring.points(clear, rules, level)
  local points = 0
  if clear.spin then
    local list = clear.spin == "full" and rules.spin_points or rules.mini_points
    points = units.item(list, clear.lines + 1)
  elseif clear.lines > 0 then
    points = rules[LINE_RULES[math.min(clear.lines, #LINE_RULES)]]
  end
  if clear.back_to_back then points = points * rules.back_to_back_percent / 100 end

  if clear.perfect and clear.back_to_back and clear.lines >= 4 then
    points = points + rules.perfect_back_to_back_points
  elseif clear.perfect then
    points = points + units.item(rules.perfect_points, clear.lines)
  end
  points = points + rules.combo_points * clear.combo
  return math.floor(points * (rules.level_multiplies and level or 1))
end

return scoring
