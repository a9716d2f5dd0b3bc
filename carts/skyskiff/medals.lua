-- When each of the medals in cart.toml is earned. The console gives none to a marked run.

local classes = require("logic.classes")
local cup = require("logic.cup")
local progress = require("progress")
local tracks = require("tracks")

local medals = {}

---@param id string
---@param is_earned any
local function award(id, is_earned)
  if is_earned and progress.is_fair() then scores.award_medal(id) end
end

---Call it in each frame of a race.
---@param now skyskiff.Race
function medals.watch(now)
  for _, craft in ipairs(now.players) do
    if not craft.finish and not now.ended then
      award("rocket", craft.last.rocket == now.frame)
      award("full_boost", craft.last.full_boost == now.frame)
    end
  end
end

---Call it once a race's results have been saved.
---@param entered skyskiff.Contest
function medals.check_race(entered)
  local now = entered.race
  local player = now.players[1]
  if entered.mode == "trial" then
    award("ghost", entered.best and player.finish < entered.best)
    award("par", progress.pars() == #tracks)
    return
  end
  local winner = now.order[1]
  award("winner", winner.player)
  award("clean", winner.player and not winner.is_scratched)
  award("daily", entered.mode == "daily" and player.place <= 3)
end

---Call it when a player has won a cup.
---@param entered skyskiff.Contest
function medals.check_cup(entered)
  local won = entered.cup --[[@as skyskiff.Cup]]
  award("cup", true)
  award("tempest", entered.class == #classes)
  award("sweep", won.standings[1].points == #tracks * cup.WIN_POINTS)
end

return medals
