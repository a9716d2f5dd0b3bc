-- Turns a game's events into sound.
local units = require("logic.units")

local sounds = {}

-- The music leaves four channels for effects, so a frame plays the first of these that happened.
local BY_IMPORTANCE = {
  "top_out",
  "wash",
  "clear",
  "rise",
  "hard_drop",
  "lock",
  "hold",
  "refused",
  "spin",
  "turn",
  "move",
  "land",
  "soft_drop",
}
local ALWAYS = { level = true, danger = true, attack = true }
local LINES = { "single", "double", "triple", "tetris" }
local HIGHEST_COMBO = 12
local LAST_SECONDS = 5
local HEARTBEAT_FRAMES = 54

---@param clear Clear
local function play_clear(clear)
  local name = clear.perfect and "perfect"
    or clear.spin and (clear.spin == "full" and "t_spin" or "mini_spin")
    or LINES[math.min(clear.lines, #LINES)]
  audio.play(name, { pitch = clear.back_to_back and 2 ^ (4 / 12) or 1 })
  if clear.combo > 0 then
    audio.play("combo", { pitch = 2 ^ (math.min(clear.combo - 1, HIGHEST_COMBO) / 6) })
  end
end

---@param events Event[]
local function play_most_important(events)
  for _, name in ipairs(BY_IMPORTANCE) do
    for _, event in ipairs(events) do
      if event.name == name then
        if event.clear then return play_clear(event.clear) end
        return audio.play(name)
      end
    end
  end
end

---Call once for each frame that the game plays.
---@param game Game
---@param frame integer
function sounds.react(game, frame)
  play_most_important(game.events)
  if game.topped_out then return end
  for _, event in ipairs(game.events) do
    if ALWAYS[event.name] then audio.play(event.name) end
  end
  if game.danger and frame % HEARTBEAT_FRAMES == 0 then audio.play("heartbeat") end
end

---Ticks off the last seconds of a time limit.
---@param match Match
function sounds.count_down(match)
  local left = match.mode.frames
    and (match.mode.frames(rules) - match.frames) / units.FRAMES_PER_SECOND
  if left and left > 0 and left <= LAST_SECONDS and left % 1 == 0 then audio.play("ready") end
end

return sounds
