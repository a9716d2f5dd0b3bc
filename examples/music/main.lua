-- A tune in layers. It dances to `audio.beat`, and each button changes something as it plays.

local ui = require("cartwheel.ui")

local TRACKS = { "Bass", "Drums", "Bells", "Tune" }
local layers, tempo, tune = 2, 1, "day"

function _update()
  if input.pressed("a") then layers = layers % #TRACKS + 1 end
  if input.pressed("b") then tune = tune == "day" and "night" or "day" end
  local across, down = input.stick()
  tempo = math.max(0.5, math.min(tempo - down / 100, 2))
  if input.pressed("left") or input.pressed("right") then audio.play("ping", { pan = across }) end

  audio.music(tune, { fade = 90 })
  audio.tempo(tempo)
  for track = 1, #TRACKS do
    audio.track_volume(track, track <= layers and 1 or 0, sys.frame() == 0 and 0 or 45)
  end
end

function _draw()
  local beat = audio.beat()
  gfx.clear(tune == "day" and 25 or 24)
  gfx.text(
    ("Bar %d at %d%%"):format(beat // 4 + 1, (tempo * 100 + 0.5) // 1),
    128,
    14,
    3,
    { align = "center" }
  )
  for count = 0, 3 do
    gfx.circle_fill(104 + count * 16, 38, 4, beat // 1 % 4 == count and 14 or 1)
  end
  for track, name in ipairs(TRACKS) do
    local x, color = track * 52 - 2, track <= layers and 2 + track * 4 or 1
    local hop = track <= layers and math.sin(beat % 1 * math.pi) * (14 + track * 10) or 0
    gfx.circle_fill(x, 136 - hop, 14, color)
    gfx.rect_fill(x - 20, 151, 41, 3, 2)
    gfx.text(name, x, 158, 3, { align = "center" })
  end
  ui.hints({ { "a", "Add a layer" }, { "b", "Other tune" } }, 128, 186)
  ui.hints({ { { "up", "down" }, "Tempo" }, { { "left", "right" }, "Ping" } }, 128, 204)
end
