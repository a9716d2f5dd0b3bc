-- The whole playing screen: the board, and beside it the layout's name and the counts.

local court = require("view.court")
local game = require("logic.game")
local progress = require("logic.progress")
local theme = require("view.theme")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

local LEFT, WIDTH, MIDDLE = 171, 79, 211
local NAME, ADVICE = { align = "center", wrap = 58 }, { align = "center", wrap = WIDTH - 6 }
local COUNT = { align = "center", scale = 2 }

---Draws text in the middle of a box two rows high.
---@param text string
---@param y number
---@param color integer
---@param options gfx.TextOptions
local function draw_wrapped(text, y, color, options)
  local _, height = gfx.text_size(text, options)
  gfx.text(text, MIDDLE, y + ui.ROW - height // 2, color, options)
end

---@param label string
---@param value string|number
---@param y number
local function draw_row(label, value, y)
  ui.text(sys.translate(label), LEFT + 7, y, theme.STYLE.dim)
  ui.text(value, LEFT + WIDTH - 6, y, 3, "right")
end

---@param now klotski.Game
---@return string?
local function advice_of(now)
  if now.thought then return translate.text("Scouting the way") end
  if now.hopeless then return translate.text("There is no way out") end
  return now.hint
    and translate.count(now.hint.left, "This way out: {1} move", "This way out: {1} moves")
end

local stage = {}

---@param app klotski.App
function stage.draw(app)
  local now, style = app.game, theme.STYLE
  local moves, limit = game.moves(now), game.limit(now, rules.limit_percent)
  local best, advice = progress.fewest(app.progress, now.layout), advice_of(now)
  theme.backdrop()
  ui.panel(LEFT, 5, WIDTH, limit and 144 or 131, style)
  ui.text(translate.text("No. {1}", app.number), MIDDLE, 8, style.dim, "center")
  draw_wrapped(sys.translate(now.layout.name), 21, 3, NAME)
  theme.stars(progress.earned(app.progress, now.layout, rules.two_star_percent), MIDDLE, 47, true)

  gfx.rect_fill(LEFT + 6, 62, WIDTH - 12, 1, style.border)
  ui.text(sys.translate("Moves"), MIDDLE, 68, style.dim, "center")
  gfx.text(moves, MIDDLE + 1, 79, limit and limit - moves < 5 and 7 or theme.GOLD, COUNT)
  gfx.rect_fill(LEFT + 6, 104, WIDTH - 12, 1, style.border)
  draw_row("Par", now.layout.par, 107)
  draw_row("Best", best or "-", 120)
  if limit then draw_row("Limit", limit, 133) end

  if advice then
    ui.panel(LEFT, 169, WIDTH, 30, style)
    draw_wrapped(advice, 172, 23, ADVICE)
  end
  court.draw(now, app.hand)
end

return stage
