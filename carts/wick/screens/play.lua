-- A level being played, with the music that follows it.

local effects = require("view.effects")
local game = require("game")
local levels = require("levels")
local particles = require("cartwheel.particles")
local stage = require("view.stage")

local play = { draw = stage.draw }

---Lanterns bring up the drums and then the bells, and the tune hurries when the tide is close.
---@param now wick.Game
local function follow_with_music(now)
  audio.music(now.map:properties().music or "dusk", { fade = 30, volume = 0.8 })
  audio.track_volume(1, now.wick.out_frames > 0 and 0.2 or 1, 10)
  audio.track_volume(4, now.lanterns >= 1 and 1 or 0.4, 60)
  audio.track_volume(5, now.lanterns >= 2 and 1 or 0, 60)
  audio.tempo(now.tide > 0 and now.sea - now.wick.y < 64 and 1.12 or 1)
  if now.map:properties().weather == "storm" and sys.frame() % 400 == 8 then
    audio.play("thunder")
  end
end

---@param app wick.App
function play.enter(app)
  sys.new_game()
  app.game = game.new(levels[app.number].map)
  particles.clear(effects.sparks)
  effects.fade_in()
  stage.follow(app.game)
end

---@param app wick.App
---@return string?
function play.update(app)
  local now, choice = assert(app.game), sys.menu_choice()
  if choice == 1 or input.pressed("y") then return "play" end
  sys.menu({ sys.translate("Start the level again"), sys.translate("Choose a level") })
  game.update(now)
  stage.follow(now)
  follow_with_music(now)
  if not now.won and choice ~= 2 then return nil end
  sys.menu()
  audio.tempo()
  return now.won and "result" or "chart"
end

return play
