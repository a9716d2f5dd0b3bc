-- Draws a game: the field, what stands on it, the snakes and the header, from back to front.

local board = require("logic.board")
local effects = require("view.effects")
local field = require("view.field")
local header = require("view.header")
local layout = require("view.layout")
local looks = require("view.looks")
local particles = require("cartwheel.particles")
local pieces = require("view.pieces")
local seats = require("view.seats")
local serpent = require("view.serpent")
local shake = require("cartwheel.shake")
local ui = require("cartwheel.ui")

-- A snake that is out of a battle fades away over this many frames.
local FADE_FRAMES = 24

---Stars that circle a dazed head.
---@param x number
---@param y number
local function draw_stars(x, y)
  for i = 1, 3 do
    local angle = sys.frame() / 9 + i * 2 * math.pi / 3
    local star_x, star_y = x + math.cos(angle) * 8, y - 7 + math.sin(angle) * 3
    gfx.rect_fill(star_x - 1, star_y, 3, 1, 14)
    gfx.rect_fill(star_x, star_y - 1, 1, 3, 14)
    gfx.pixel(star_x, star_y, 3)
  end
end

---@param at snake.Layout
---@param now snake.Game|snake.BattleGame
---@param rainbow boolean
local function draw_snakes(at, now, rainbow)
  for seat, snake in ipairs(now.snakes) do
    local head, left_at = snake.body[1], now.crashed_at and now.crashed_at[seat]
    local shown = left_at and 1 - (now.frames - left_at) / FADE_FRAMES or 1
    if head.fed and not snake.crashed and now.state == "playing" then
      pieces.draw_morsel(at, looks.named(now.look), head)
    end
    if shown > 0 then
      gfx.dither(shown)
      serpent.draw(at, now, seat, rainbow)
      if snake.crashed then draw_stars(layout.center(at, head)) end
      gfx.dither()
    end
  end
end

---Rings any food that a snake is lying on, so that it is never lost from sight.
---@param at snake.Layout
---@param now snake.Game
local function ring_hidden_food(at, now)
  for _, food in ipairs(now.foods) do
    if not board.is_free(now.board, food) then
      local x, y = layout.center(at, food)
      gfx.circle(x, y, 7, 3)
      gfx.circle(x, y, 6, pieces.food_color(looks.named(now.look), food.kind)[3])
    end
  end
end

---@param hint string
local function draw_hint(hint)
  local top = gfx.HEIGHT - layout.FOOTER
  gfx.rect_fill(0, top, gfx.WIDTH, layout.FOOTER, 24)
  ui.text(sys.translate(hint), gfx.WIDTH / 2, top + 2, 27, "center")
end

local stage = {}

---@param app snake.App
function stage.draw(app)
  local now = app.game --[[@as snake.Game]]
  local at, look, mode = layout.of(now), looks.named(now.look), now.mode.name
  -- The board itself is moved, not the camera, since its clip has to shake with it.
  local shake_x, shake_y = shake.offset(effects.quake)
  at.x, at.y = at.x + shake_x, at.y + shake_y

  field.draw(at, look, not now.board.wraps)
  pieces.draw_walls(at, look, now.board)
  if mode == "campaign" then
    pieces.draw_campaign(at, look, now --[[@as snake.CampaignGame]])
  end
  for _, food in ipairs(now.foods) do
    pieces.draw_food(at, look, food, now.age - food.born)
  end
  -- Crumbs must not hide a head, and a snake that fills the board must not hide its confetti.
  if now.state ~= "won" then particles.draw(effects.sparks) end
  -- In a battle, colours are how the players find their snakes.
  draw_snakes(at, now, mode ~= "battle" and (rules.rainbow and mode == "endless") ~= app.recolored)
  if now.design then
    pieces.draw_portals(at, now)
    pieces.draw_burrs(at, now)
    ring_hidden_food(at, now)
    if look.weather then field.draw_weather(look.weather) end
    if now.design.hint then draw_hint(now.design.hint) end
  end
  if now.state == "won" then particles.draw(effects.sparks) end
  if mode == "battle" then
    seats.draw_cards(now --[[@as snake.BattleGame]], app.wins)
  end
  effects.draw_captions()
  header.draw(now, app.round)
end

return stage
