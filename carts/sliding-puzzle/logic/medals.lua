-- Which of the medals in cart.toml a puzzle has earned. None allows hints.

---What a medal depends on, beyond the game itself.
---@class sliding.Conditions
---@field is_daily boolean
---@field always_own boolean whether the tiles showed the player's picture from the first move on
---@field never_numbered boolean whether they showed a shipped picture with no numbers, likewise

local medals = {}

---@param now sliding.Game
---@param conditions sliding.Conditions
---@return table<string, boolean> earned by id
function medals.for_game(now, conditions)
  if now.state ~= "won" or now.helped then return {} end
  -- The daily shuffle can be learnt by heart, so it earns no medal for speed or for few moves.
  local is_fresh = not conditions.is_daily
  local seconds = now.frames / 60
  return {
    eight = now.size == 3,
    fifteen = now.size == 4,
    twenty_four = now.size == 5,
    own = conditions.always_own,
    daily = conditions.is_daily,
    by_eye = now.size >= 4 and conditions.never_numbered,
    quick = is_fresh and now.size == 3 and seconds < 15,
    thrifty = is_fresh and now.size == 4 and now.position.moves <= 70,
    minute = is_fresh and now.size == 4 and seconds < 60,
    large_quick = is_fresh and now.size == 5 and seconds < 150,
  }
end

return medals
