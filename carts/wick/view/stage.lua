-- Draws a level in play, from the sky to the clock, and follows Wick with the camera.

local camera = require("cartwheel.camera")
local cast = require("view.cast")
local effects = require("view.effects")
local levels = require("levels")
local light = require("view.light")
local particles = require("cartwheel.particles")
local progress = require("progress")
local shake = require("cartwheel.shake")
local timer = require("cartwheel.timer")
local translate = require("cartwheel.translate")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")
local weather = require("view.weather")

local icons = gfx.image("art/icons.png", { cell = 16 })
local view = camera.new({ slack_x = 4, slack_y = 20, ease = 0.14 })
local lead = 0 -- pixels that the camera looks ahead by

local stage = {}

---@param game wick.Game
function stage.follow(game)
  local wick = game.wick
  view.bounds = { x = 0, y = 0, w = game.map.width * 16, h = game.map.height * 16 }
  lead = game.age == 0 and 24 or math.max(-40, math.min(lead + wick.dx * 0.6, 40))
  if game.won then lead = -64 end -- The result panel takes the left of the screen.
  if game.age == 0 then camera.jump(view, wick.x, wick.y) end
  -- The view looks up a climb and down at a coast, and dips in a fall to show the landing.
  local dip = (game.map.height > game.map.width and -12 or 16) + math.max(wick.dy - 2, 0) * 16
  camera.follow(view, wick.x + lead, wick.y + dip)
end

---The row of fireflies: bright if caught now or in an earlier run, else hollow.
---@param app wick.App
---@param x number
---@param y number
function stage.draw_fireflies(app, x, y)
  for _, thing in ipairs(app.game.things) do
    if thing.class == "firefly" then
      local is_caught = app.game.used[thing.id] or progress.has_firefly(app.number, thing.id)
      gfx.sprite(icons, is_caught and 1 or 2, x, y)
      x = x + 12
    end
  end
end

---@param app wick.App
function stage.draw(app)
  local game = assert(app.game)
  local properties = game.map:properties()
  local shake_x, shake_y = shake.offset(effects.quake)
  local at = { x = math.floor(view.x + shake_x), y = math.floor(view.y + shake_y) }
  gfx.camera(at.x, at.y)
  gfx.map(game.map, 0, 0)
  cast.draw_things(game, at.x + gfx.WIDTH / 2)
  cast.draw_wick(game.wick)
  light.draw(game, at)
  particles.draw(effects.sparks)
  gfx.camera()
  weather.draw_sea(game.sea - at.y, properties.water)
  weather.draw(properties.weather, at)

  for _, hint in ipairs(game.map:objects("hints")) do
    local text = translate.text(hint.text or "", input.label("a"))
    local options = { align = "center", wrap = math.max(hint.width, 16), outline = 24 }
    gfx.text(text, hint.x + hint.width / 2 - at.x, hint.y - at.y, 3, options)
  end
  if game.won then return end
  stage.draw_fireflies(app, 2, 1)
  ui.text(timer.clock(game.frames), gfx.WIDTH - 5, 3, 3, "right", 24)
  local name_y = tween.between(3, -14, (game.age - 180) / 20, "accelerate")
  ui.text(translate.name(levels[app.number].id), 140, name_y, 15, "center", 24)
end

return stage
