-- The title screen: the logo, the menu, and the chosen layout.

local layouts = require("logic.layouts")
local menu = require("cartwheel.menu")
local pieces = require("view.pieces")
local play = require("screens.play")
local progress = require("logic.progress")
local theme = require("view.theme")
local toolbar = require("cartwheel.toolbar")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }
local HINTS = { { "confirm", "Confirm" }, { "pause", "Pause" }, { "rules", "Rules" } }

local NUMBERS = {}
for number = 1, #layouts do
  NUMBERS[number] = number
end

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "layout", label = "Layout", choices = NUMBERS },
  { id = "preset", label = "Game", preset = true },
  { id = "picker", label = "All layouts" },
  { id = "help", label = "How to play" },
}, { x = 166, y = 97, width = 128, sounds = theme.SOUNDS, style = theme.STYLE })

-- The rule `layout` as it was last seen: it takes the choice only when it changes.
local offered = 0

local title = {}

---@param app klotski.App
function title.enter(app) app.game = nil end

---@param app klotski.App
---@return string?
function title.update(app)
  audio.music("title")
  -- No game is under way, so rules that wait for one can show at once.
  sys.new_game()
  if rules.layout ~= offered and layouts[rules.layout] then app.number = rules.layout end
  offered = rules.layout
  local item = menu.item(choices, "layout")
  item.value = app.number
  local picked = menu.update(choices)
  app.number = menu.value(choices, "layout")
  return picked == "play" and play.begin(app) or picked
end

---@param app klotski.App
function title.draw(app)
  local logo, layout = LOGOS[sys.language()] or LOGOS.en, layouts[app.number] or layouts[1]
  theme.backdrop()
  local x = tween.between(-60, 8 + (204 - logo.width) // 2, choices.age / 24, "overshoot")
  gfx.blit(logo, x, 40 - logo.height // 2)
  ui.panel(20, 91, 215, 100, theme.STYLE)
  pieces.preview(layout, 33, 100, 13)
  theme.stars(progress.earned(app.progress, layout, rules.two_star_percent), 59, 176, true)
  local unfinished = app.progress.unfinished[layout.board]
  menu.item(choices, "play").label = unfinished and "Continue" or "Play"
  menu.item(choices, "layout").value = app.number
  menu.draw(choices)
  gfx.rect_fill(102, 170, 128, 1, theme.STYLE.border)
  ui.text(sys.translate(layout.name), 166, 174, theme.GOLD, "center")
  toolbar.draw(HINTS, theme.STYLE)
end

return title
