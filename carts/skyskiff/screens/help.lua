-- How to play.

local backdrop = require("screens.backdrop")
local page = require("cartwheel.page")
local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")
local widgets = require("view.widgets")

local PICTURES = gfx.image("art/help.png", { cell = { 48, 34 } })
local TIPS = {
  "Hold Drift through a bend. When the sparks glow, let go to boost.",
  "Pads boost you too. So does thrust that starts on the count of 1.",
  "Rails cost speed. Where there is no rail, you can fall off.",
  "Tuck in close behind a rival to ride the slipstream.",
}

local help = {}

---@param app skyskiff.App
---@return string?
function help.update(app)
  backdrop.update(app.choices.track, app.choices.pilots[1])
  if page.dismissed() then return "title" end
end

function help.draw()
  backdrop.draw(128)
  widgets.pane(0, 32, gfx.WIDTH, 192)
  widgets.heading(translate.text("How to play"))
  ui.hints({ { "a", "Thrust" }, { "b", "Drift" }, { "x", "Brake" } }, 128, 37)
  for i, tip in ipairs(TIPS) do
    local text, y = translate.text(tip), 16 + i * 38
    local _, height = gfx.text_size(text, { wrap = 188 })
    gfx.sprite(PICTURES, i, 8, y)
    gfx.text(text, 62, y + 17 - height / 2, 3, { wrap = 188 })
  end
  ui.hints({ { "b", "Back" } }, 128, 209)
end

return help
