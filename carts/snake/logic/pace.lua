-- Level and speed. Both are worked out afresh from the foods eaten, never stored, which is why a
-- changed rule applies to the game in progress.

local pace = {}

---@param foods integer
---@param rules snake.Rules
---@return integer
function pace.level(foods, rules)
  if rules.speedup_ms <= 0 then return 1 end
  local most = math.ceil(math.max(rules.step_ms - rules.fastest_ms, 0) / rules.speedup_ms)
  return 1 + math.min(math.floor(foods / rules.level_foods), most)
end

---Milliseconds between steps. A `step_ms` already under `fastest_ms` is taken as it is.
---@param foods integer
---@param rules snake.Rules
---@return number
function pace.step_ms(foods, rules)
  local faster = rules.step_ms - (pace.level(foods, rules) - 1) * rules.speedup_ms
  return math.max(faster, math.min(rules.fastest_ms, rules.step_ms))
end

---Whether there are no more levels to reach.
---@param foods integer
---@param rules snake.Rules
---@return boolean
function pace.is_last_level(foods, rules)
  return pace.level(foods + rules.level_foods, rules) == pace.level(foods, rules)
end

return pace
