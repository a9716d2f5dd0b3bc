-- Draws the moment to get ready: a ring closes on each player's snake, named if several play.

local direction = require("logic.direction")
local game = require("logic.game")
local layout = require("view.layout")
local seats = require("view.seats")
local serpent = require("view.serpent")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local SHUTTER_FRAMES, NAME_FRAMES = 10, 45

local ready = {}

---@param now snake.Game
function ready.draw(now)
  local at, readiness = layout.of(now), game.readiness(now, rules)
  for seat, each in ipairs(now.snakes) do
    local head, behind = each.body[1], serpent.behind(at, now, each)
    local x, y = layout.center(at, head)
    x, y = x - direction.DX[head.heading] * behind, y - direction.DY[head.heading] * behind
    if not now.started and not each.computer then
      gfx.circle(x, y, 9 + 22 * (1 - readiness), 24)
      gfx.circle(x, y, 8 + 22 * (1 - readiness), 3)
    end
    if #now.snakes > 1 and not each.computer and now.frames < NAME_FRAMES then
      ui.text(seats.name(seat), x, y < 60 and y + 8 or y - 20, 3, "center", 24)
    end
    if #now.snakes == 1 and not now.started then
      ui.text(translate.text("Ready!"), math.max(x, 22), math.max(y - 22, 22), 15, "center", 24)
    end
  end
  if #now.snakes > 1 and not now.started then
    local options = { align = "center", scale = 2, outline = 24 }
    gfx.text(translate.text("Ready!"), gfx.WIDTH / 2, 110, 15, options)
  end

  if now.age < SHUTTER_FRAMES then
    local height = (gfx.HEIGHT - layout.HEADER) / 2 * (1 - now.age / SHUTTER_FRAMES) ^ 2
    gfx.rect_fill(0, layout.HEADER, gfx.WIDTH, height, 24)
    gfx.rect_fill(0, gfx.HEIGHT - height + 1, gfx.WIDTH, height, 24)
  end
end

return ready
