-- How to play.

local page = require("cartwheel.page")
local style = require("screens.style")
local translate = require("cartwheel.translate")
local vista = require("view.vista")

local dusk = gfx.image("art/dusk.png")
local pictures = gfx.image("art/help.png", { cell = 24 })

local help = {}

function help.update() return page.dismissed() and "title" or nil end

function help.draw()
  vista.draw(dusk, { x = 26, y = 144 })
  local jump = input.label("a")
  page.help(pictures, {
    translate.text("Run left and right. {1} jumps. Hold it to jump higher.", jump),
    translate.text("{1} in mid-air spends your flame on a flare. Land to get it back.", jump),
    sys.translate("Water and thorns put you out. The last lantern lights you again."),
    sys.translate("Five fireflies hide in each level."),
    translate.text("Light the beacon to finish. {1} starts the level again.", input.label("y")),
  }, style.COLORS)
end

return help
