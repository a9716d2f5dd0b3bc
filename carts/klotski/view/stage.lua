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
local PAPER = { fill = gfx.color(0xfff0d0), border = theme.STYLE.border, shadow = theme.INK }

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

---@param app klotski.App
local function draw_heading(app)
  local layout = app.game.layout
  local number = layout.is_daily and sys.translate("Daily game") or theme.number_of(app.index)
  ui.text(number, MIDDLE, 8, theme.STYLE.dim, "center")
  draw_wrapped(sys.translate(layout.name), 21, 3, NAME)
  if not layout.is_daily then
    theme.stars(progress.earned(app.progress, layout, rules.two_star_percent), MIDDLE, 47, true)
  end
  gfx.rect_fill(LEFT + 6, 59, WIDTH - 12, 1, theme.STYLE.border)
end

---The fewest moves in which the player has solved the layout.
---@param app klotski.App
---@return number?
local function best_of(app)
  local layout = app.game.layout
  if not layout.is_daily then return progress.fewest(app.progress, layout) end
  local first = scores.top({ mode = layout.name })[1]
  return first and first.value
end

---@param app klotski.App
local function draw_counts(app)
  local now, style = app.game, theme.STYLE
  local moves, limit = game.moves(now), game.limit(now, rules.limit_percent)
  ui.panel(LEFT, 5, WIDTH, limit and 144 or 131, style)
  draw_heading(app)
  ui.text(sys.translate("Moves"), MIDDLE, 66, style.dim, "center")
  gfx.text(moves, MIDDLE + 1, 78, limit and limit - moves < 5 and 7 or theme.GOLD, COUNT)
  gfx.rect_fill(LEFT + 6, 104, WIDTH - 12, 1, style.border)
  draw_row("Par", now.layout.par, 107)
  draw_row("Best", best_of(app) or "-", 120)
  if limit then draw_row("Limit", limit, 133) end

  local advice = advice_of(now)
  if advice then
    ui.panel(LEFT, 169, WIDTH, 30, style)
    draw_wrapped(advice, 172, 23, ADVICE)
  end
end

---A lesson has smaller counts, to leave room for its idea on a sheet of paper.
---@param app klotski.App
local function draw_lesson(app)
  local now = app.game
  local limit = game.limit(now, rules.limit_percent)
  ui.panel(LEFT, 5, WIDTH, limit and 97 or 85, theme.STYLE)
  draw_heading(app)
  draw_row("Moves", game.moves(now), 62)
  draw_row("Par", now.layout.par, 74)
  if limit then draw_row("Limit", limit, 86) end

  ui.panel(LEFT, 107, WIDTH, 92, PAPER)
  draw_wrapped(advice_of(now) or sys.translate(now.layout.teaching), 141, theme.INK, ADVICE)
end

local stage = {}

---@param app klotski.App
function stage.draw(app)
  theme.backdrop()
  if app.game.layout.teaching then
    draw_lesson(app)
  else
    draw_counts(app)
  end
  court.draw(app.game, app.hand)
end

return stage
