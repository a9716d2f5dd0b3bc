-- Master: gravity is instant, the delays shrink as the lines go by, and points earn grades.
local units = require("logic.units")

local master = {}

---Lowest first. A player starts with the first, and only a quick finish earns the last.
master.GRADES = {}
for grade in ("9 8 7 6 5 4 3 2 1 S1 S2 S3 S4 S5 S6 S7 S8 S9 GM"):gmatch("%S+") do
  table.insert(master.GRADES, grade)
end

---@param game Game
---@param rules table
---@return integer lock frames that a piece may rest
---@return integer entry frames before the next piece enters
function master.delays(game, rules)
  local share = math.min(game.lines / rules.master_lines, 1)
  local function between(first, last) return units.frames(first + (last - first) * share) end
  return between(rules.master_first_lock_ms, rules.master_last_lock_ms),
    between(rules.master_first_entry_ms, rules.master_last_entry_ms)
end

---@param match Match
---@param rules table
---@return integer grade an index into `master.GRADES`
function master.grade(match, rules)
  local needed, grade = rules.master_grade_points, 1
  while grade < #master.GRADES - 1 and match.games[1].score >= units.item(needed, grade) do
    grade = grade + 1
  end
  local is_quick = match.state == "won"
    and match.frames <= units.frames(rules.master_seconds * 1000)
  return grade == #master.GRADES - 1 and is_quick and #master.GRADES or grade
end

return master
