-- What the screens have in common: their menus' sounds, and the frame of a page of text.

local sdk_page = require("cartwheel.page")
local winter = require("view.winter")

local page = {
  SOUNDS = { move = "move", change = "move", pick = "pick" },
  BACK = { { "b", "Back", id = "back" } },
}

---Draws the night, and over it a centred panel under a heading.
---@param heading string
---@param top number
---@param width number
---@param height number
function page.draw(heading, top, width, height)
  winter.draw()
  sdk_page.frame(sys.translate(heading), (gfx.WIDTH - width) // 2, top, width, height)
end

---Whether the player asked to leave a page.
---@return boolean
function page.dismissed()
  local dismissed = sdk_page.dismissed()
  if dismissed then audio.play("back") end
  return dismissed
end

return page
