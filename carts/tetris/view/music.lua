-- The music: a tune for each stage, which quickens with the level and hardens in danger.
local mood = require("view.mood")

local music = {}

local HARMONY, BASS, DRUMS = 2, 3, 4
local FADE = { fade = 90 }
local LAYER_FRAMES = 30
-- How much faster the tune is by the end of a stage or of the mode's goal, and in danger.
local LATE_TEMPO, DANGER_TEMPO = 0.08, 0.16

---Plays a tune from its start, at its own tempo.
---@param name string
function music.play(name)
  audio.tempo(1)
  audio.music(name)
end

---@param match Match
---@return string tune
function music.tune(match) return mood.stage(match, 1).tune end

---@param match Match
---@return number share of the stage, or of the goal, that has been played
local function lateness(match)
  if not match.mode.travels then return math.min(match.mode.progress(match, rules) or 0, 1) end
  return (match.games[1].level - 1) % rules.levels_per_stage / rules.levels_per_stage
end

---Call in each frame of play.
---@param match Match
function music.follow(match)
  local game, late, alarm = match.games[1], lateness(match), mood.alarm
  local is_calm = match.mode.endless
  local on_a_run = game.chain > 0 or game.streak.clears > 1
  audio.music(music.tune(match), FADE)
  audio.tempo(is_calm and 1 or 1 + LATE_TEMPO * late + DANGER_TEMPO * alarm)
  -- A run of clears brings the harmony forward. Danger trades it for bass and drums.
  audio.track_volume(HARMONY, alarm > 0.5 and 0 or on_a_run and 1.7 or 1, LAYER_FRAMES)
  audio.track_volume(BASS, alarm > 0.5 and 1.3 or 1, LAYER_FRAMES)
  audio.track_volume(DRUMS, is_calm and 0 or alarm > 0.5 and 1.6 or 0.6 + 0.7 * late, LAYER_FRAMES)
end

return music
