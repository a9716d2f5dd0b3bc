-- The "How to play" page.

local page = require("cartwheel.page")
local theme = require("view.theme")
local translate = require("cartwheel.translate")

local PICTURES = gfx.image("art/help.png", { cell = 36 })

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
    translate.text("Cao Cao is trapped on the Huarong road. Slide him down to the gate."),
    translate.text(
      "Drag a piece, or take it with {1} and steer. However far it goes, that is one move.",
      input.label("a")
    ),
    translate.text(
      "Par is the fewest moves possible, and earns three stars. With hints you earn one."
    ),
  }, theme.STYLE)
end

return help
