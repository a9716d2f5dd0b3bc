-- The "How to play" page.

local page = require("cartwheel.page")
local theme = require("view.theme")
local translate = require("cartwheel.translate")

local PICTURES = gfx.image("art/help.png", { cell = { 53, 27 } })

local help = {}

---@return string?
function help.update()
  if not page.dismissed() then return nil end
  audio.play("undo")
  return "title"
end

function help.draw()
  gfx.blit(theme.WALL, 0, 0)
  page.help(PICTURES, {
    translate.text("Place a disc so that it traps a line of the other colour."),
    translate.text("Trapped discs turn over. If you can trap none, you pass."),
    translate.text("A corner can never be turned. Beware the squares beside it."),
    translate.text(
      rules.most_wins and "When neither side can move, the most discs win."
        or "When neither side can move, the fewest discs win."
    ),
  }, theme.STYLE)
end

return help
