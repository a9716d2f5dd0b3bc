-- The "How to play" page.

local page = require("cartwheel.page")
local theme = require("view.theme")
local translate = require("cartwheel.translate")

local PICTURES = gfx.image("art/help.png", { cell = 38 })
local CONTROLS = {
  push = "Arrows push a tile into the gap. Hold {1} to push a whole row, or click a tile in line.",
  cursor = "Point at any tile in line with the gap. Press {1} or click to slide the whole row.",
}

local help = {}

---@return string?
function help.update()
  if not page.dismissed() then return nil end
  audio.play("undo")
  return "title"
end

function help.draw()
  theme.backdrop()
  page.help(PICTURES, {
    translate.text(
      "Put the tiles in order, with the gap last. Drop a picture on the window to play with it."
    ),
    translate.text(CONTROLS[rules.controls], input.label("a")),
    translate.text(
      "Stuck? {1} shows a move, and again makes it. A game with hints is not scored.",
      input.label("x")
    ),
  }, theme.STYLE)
end

return help
