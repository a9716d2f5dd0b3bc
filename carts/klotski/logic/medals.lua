-- Which of the medals in cart.toml a game has earned. None allows hints.

local game = require("logic.game")
local layouts = require("logic.layouts")
local lessons = require("logic.lessons")
local progress = require("logic.progress")

local HENG_DAO_LI_MA, WINDING_ROAD = layouts[27], layouts[38]

---How many of some layouts have been solved without hints.
---@param saved klotski.Progress
---@param list klotski.Layout[]
---@return integer
local function count_solved(saved, list)
  local count = 0
  for _, layout in ipairs(list) do
    if progress.fewest(saved, layout) then count = count + 1 end
  end
  return count
end

local medals = {}

---@param now klotski.Game
---@param saved klotski.Progress with this game in it
---@param is_pursuit boolean
---@return table<string, boolean> earned by id
function medals.for_game(now, saved, is_pursuit)
  if now.state ~= "won" or now.helped then return {} end
  local layout, solved = now.layout, count_solved(saved, layouts)
  local is_perfect = game.moves(now) == layout.par and not layout.teaching
  return {
    lessons = count_solved(saved, lessons) == #lessons,
    first = solved >= 1,
    ten = solved >= 10,
    all = solved == #layouts,
    daily = layout.is_daily,
    par = is_perfect,
    pursuit = is_pursuit and layout.par >= 50,
    classic = layout == HENG_DAO_LI_MA,
    classic_par = layout == HENG_DAO_LI_MA and is_perfect,
    winding = layout == WINDING_ROAD,
  }
end

return medals
