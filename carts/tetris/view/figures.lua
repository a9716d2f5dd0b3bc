-- A match's figures as text, for the panels beside the well and for the result.
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local units = require("logic.units")

local figures = {}

local AHEAD, BEHIND, PLAIN = 19, 7, 3

---@param match Match
---@return number seconds at least one, so that the first piece makes no wild rate
local function seconds(match) return math.max(match.frames / units.FRAMES_PER_SECOND, 1) end

---@param match Match
---@param game Game
---@return string
function figures.pieces_a_second(match, game)
  local rate = game.pieces / seconds(match)
  return ("%.2f"):format(rate)
end

---@param match Match
---@param game Game
---@return string
function figures.attack_a_minute(match, game)
  local rate = game.attack * 60 / seconds(match)
  return (rate < 99.9 and "%.1f" or "%.0f"):format(rate)
end

---@param mode Mode
---@param value number from its score table
---@return string|number
function figures.record(mode, value)
  return mode.record == "time" and timer.clock(value * units.FRAMES_PER_SECOND, true) or value
end

---@param split Split
---@return string text seconds behind the best or ahead of it, or with no best the time
---@return integer colour
function figures.split(split)
  if not split.behind then return timer.clock(split.frames, true), PLAIN end
  local text = ("%+.2f"):format(split.behind / units.FRAMES_PER_SECOND)
  return text, split.behind > 0 and BEHIND or AHEAD
end

---@param player integer
---@param people integer how many of the players are not the computer
---@return string name translated
function figures.name(player, people)
  return player > people and translate.name(rules.opponent) or translate.text("Player {1}", player)
end

return figures
