-- How a match feels just now: its stage, and how close it is to the top. The backdrop and the music
-- both follow this.
local tween = require("cartwheel.tween")

local mood = {}

---In the order that a marathon visits them.
---@type {scene: string, tune: string}[]
mood.STAGES = {
  { scene = "harbour", tune = "play" },
  { scene = "reef", tune = "tide" },
  { scene = "dunes", tune = "caravan" },
  { scene = "peaks", tune = "summit" },
  { scene = "orbit", tune = "orbit" },
}

---From 0 to 1. It falls slowly, so that a stack that hovers near the top does not make it flutter.
mood.alarm = 0

local RISE_FRAMES, FALL_FRAMES = 30, 90

---@param match Match?
---@param first integer the stage to open with, unless the mode has its own
---@return {scene: string, tune: string}
function mood.stage(match, first)
  if not match then return mood.STAGES[first] end
  local moves = match.mode.travels and (match.games[1].level - 1) // rules.levels_per_stage or 0
  if not match.mode.endless then moves = math.min(moves, #mood.STAGES - 1) end
  return mood.STAGES[((match.mode.stage or first) - 1 + moves) % #mood.STAGES + 1]
end

---Call once a frame.
---@param match Match?
---@param people integer the players whose danger counts
function mood.update(match, people)
  local danger = false
  for player = 1, people do
    danger = danger or match ~= nil and match.state == "playing" and match.games[player].danger
  end
  mood.alarm =
    tween.approach(mood.alarm, danger and 1 or 0, 1 / (danger and RISE_FRAMES or FALL_FRAMES))
end

return mood
