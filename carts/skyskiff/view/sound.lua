-- A race's music, engines, effects and rumble. Each follows from the race as it is in this frame.

local numbers = require("logic.numbers")
local race = require("logic.race")
local skiff = require("logic.skiff")
local themes = require("view.themes")

-- The tracks of a racing tune in sounds.toml.
local LEAD, HARMONY, DRUMS, SPARKLE = 1, 2, 4, 5
local MUSIC_VOLUME = 0.75

-- An event in a skiff's `last` plays the effect of that name, and shakes the pad so hard.
local RUMBLES = {
  boost = 0.5,
  bump = 0.4,
  charge = 0.2,
  fall = 0.8,
  jump = 0.2,
  landing = 0.6,
  lap = 0,
  rescue = 0,
  scrape = 0.25,
  spin = 0.9,
  wall = 0.9,
}

---A player's sounds come from their side of the screen.
---@param view skyskiff.Camera
---@return number
local function pan_of(view) return (view.middle / gfx.WIDTH - 0.5) * 2.4 end

---@param view skyskiff.Camera
---@param now integer
local function play_events(view, now)
  local craft = view.craft
  for event, frame in pairs(craft.last) do
    if frame == now and RUMBLES[event] then
      local is_rail = event == "wall" or event == "scrape"
      local pan = pan_of(view) + (is_rail and numbers.clamp(craft.offset / 70, -0.6, 0.6) or 0)
      local pitch = event == "charge" and 1.26 ^ skiff.charge_level(craft) or 1
      audio.play(event, { pan = numbers.clamp(pan, -1, 1), pitch = pitch, volume = 1.3 })
      if RUMBLES[event] > 0 then input.rumble(RUMBLES[event], 10, craft.player) end
    end
  end
end

---A skiff that passes, or is passed, rushes by on its own side.
---@param craft skyskiff.Skiff
---@param now skyskiff.Race
local function play_passing(craft, now)
  if craft.last.place ~= now.frame then return end
  for _, other in ipairs(now.skiffs) do
    if other ~= craft and other.last.place == now.frame and other.step == craft.step then
      audio.play("pass", { pan = numbers.clamp((other.offset - craft.offset) / 25, -1, 1) })
    end
  end
end

---There are channels for only one engine, so it is the leading player's.
---@param craft skyskiff.Skiff
---@param now skyskiff.Race
local function play_engine(craft, now)
  local effort = craft.speed / now.top_speed
    + math.min(craft.revs, 30) / 40 * (now.frame < 0 and 1 or 0)
  local pitch = math.min(4, 1 + effort * 1.1 + (craft.z > 0 and 0.3 or 0))
  audio.play("engine", { loop = true, pitch = pitch, volume = craft.controls.thrust and 1 or 0.6 })
  if craft.drift ~= 0 then
    local hiss = 1 + skiff.charge_level(craft) * 0.25
    audio.play("drift", { loop = true, pitch = hiss, pan = -craft.drift * 0.5 })
  else
    audio.stop("drift")
  end
end

---The countdown has only bass. Harmony joins in the front half of the field, sparkle in a boost or
---in the lead, and the final lap has everything, faster.
---@param craft skyskiff.Skiff
---@param now skyskiff.Race
local function play_music(craft, now)
  local is_started = now.frame >= 0
  local is_final = #craft.splits > 0 and #craft.splits + 1 >= rules.laps
  local has_harmony = is_started and (is_final or craft.place <= 5)
  local has_sparkle = is_final or craft.boost > 0 or craft.place == 1 and #now.skiffs > 1
  audio.music(
    is_started and themes[now.course.layout.theme].tune or "grid",
    { fade = 4, volume = is_started and MUSIC_VOLUME or 1 }
  )
  audio.tempo(is_final and 1.1 or 1)
  if not is_started then return end
  audio.track_volume(LEAD, craft.rescue > 0 and 0.3 or 1, 15)
  audio.track_volume(HARMONY, has_harmony and 1 or 0.4, 40)
  audio.track_volume(DRUMS, (craft.z > 0 or craft.rescue > 0) and 0 or 1, 4)
  audio.track_volume(SPARKLE, has_sparkle and 1 or 0, 20)
end

local sound = {}

---Call it after each frame of a race.
---@param now skyskiff.Race
---@param views skyskiff.Camera[]
function sound.follow(now, views)
  if
    now.frame <= 0
    and now.frame >= -3 * race.BEAT_FRAMES
    and now.frame % race.BEAT_FRAMES == 0
  then
    audio.play(now.frame == 0 and "go" or "count")
  end
  for _, view in ipairs(views) do
    if now.frame <= (view.craft.finish or now.frame) then play_events(view, now.frame) end
  end

  local craft = now.best_player
  if craft and not now.ended then
    play_passing(craft, now)
    play_engine(craft, now)
    play_music(craft, now)
  end
end

---Plays a tune outside a race, with the engine off.
---@param tune string
function sound.rest(tune)
  audio.stop("engine")
  audio.stop("drift")
  audio.tempo()
  audio.music(tune, { fade = 6, volume = MUSIC_VOLUME })
end

return sound
