-- Makes the music follow the game. Lead and bass always play; the other tracks come in one by one
-- as the mode's tension rises, and the tune speeds up with it.

local looks = require("view.looks")

-- The tension from which each track of a tune in sounds.toml is heard.
local HEARD_FROM = { 0, 0.15, 0, 0.05, 0.65 }
local FADE_FRAMES, MOST_SPEEDUP = 40, 0.15

local music = {}

---Starts a game's tune, or goes on with it. Call it in every frame of play.
---@param now snake.Game
function music.follow(now)
  local tune = now.mode.name == "battle" and "battle" or now.look and looks.named(now.look).tune
  local tension = now.mode.tension(now, rules)
  audio.music(tune or "play", { fade = 20 })
  for track, from in ipairs(HEARD_FROM) do
    audio.track_volume(track, tension >= from and 1 or 0, now.started and FADE_FRAMES or 0)
  end
  audio.tempo(1 + MOST_SPEEDUP * tension)
end

---Plays a tune outside a game, at its own tempo.
---@param tune string
---@param fade? integer frames
function music.play(tune, fade)
  audio.music(tune, { fade = fade })
  audio.tempo()
end

return music
