-- The title screen.

local levels = require("levels")
local menu = require("cartwheel.menu")
local progress = require("progress")
local style = require("screens.style")
local ui = require("cartwheel.ui")
local vista = require("view.vista")
local weather = require("view.weather")

local dusk = gfx.image("art/dusk.png")
local LOGOS = { en = gfx.image("art/logo.png"), zh = gfx.image("art/logo-zh.png") }

local choices = menu.new({
  { id = "play", label = "Play" },
  { id = "chart", label = "Choose a level" },
  { id = "preset", label = "Feel", preset = true },
  { id = "help", label = "How to play" },
  { id = "scores", label = "Best times" },
  { id = "medals", label = "Medals" },
}, { x = 112, y = 98, width = 116, row = 13, style = style.COLORS, sounds = style.SOUNDS })

local title = {}

---@param app wick.App
---@return string?
function title.update(app)
  audio.music("title", { fade = 30 })
  app.game, app.number = nil, progress.lit() % #levels + 1
  menu.item(choices, "play").label = app.number > 1 and "Continue" or "Play"
  local picked = menu.update(choices)
  if picked == "scores" then return scores.show() end
  if picked == "medals" then return scores.show_medals() end
  return picked
end

function title.draw()
  vista.draw(dusk, { x = 26, y = 144 })
  if progress.lit() == #levels then vista.draw_beam() end
  weather.draw("petals", { x = 0, y = 0 })
  local logo = LOGOS[sys.language()] or LOGOS.en
  gfx.blit(logo, 112 - logo.width / 2, 8 + math.sin(sys.frame() / 40) * 2)
  ui.text(sys.translate("One small flame, one long night"), 110, 77, 15, "center", 28)
  ui.panel(50, 95, 124, menu.height(choices) + 6, style.COLORS)
  menu.draw(choices)
  ui.hints({ { "confirm", "Confirm" }, { "rules", "Rules" } }, 112, 206, { outline = 24 })
end

return title
