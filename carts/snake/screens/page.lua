-- What the screens have in common: their menus' sounds, and the frame of a page of text.

local sdk_page = require("cartwheel.page")
local timer = require("cartwheel.timer")
local ui = require("cartwheel.ui")
local winter = require("view.winter")

local page = {
  SOUNDS = { move = "move", change = "move", pick = "pick" },
  HINTS_Y = 209,
  ---The score table of wins.
  WINS = "fastest_win",
}

---@param seconds number
---@return string
function page.time(seconds) return timer.clock(seconds * 60, true) end

---Draws the night, and over it a centred panel under a heading.
---@param heading string
---@param top number
---@param width number
---@param height number
function page.draw(heading, top, width, height)
  local left = (gfx.WIDTH - width) / 2
  winter.draw()
  ui.panel(left, top, width, height)
  ui.plate(left, top, width, 18, 25)
  ui.text(sys.translate(heading), gfx.WIDTH / 2, top + 3, 15, "center")
end

---Draws button hints on a strip along the bottom of the screen.
---@param hints cartwheel.Hint[]
function page.hints(hints)
  gfx.rect_fill(0, page.HINTS_Y - 3, gfx.WIDTH, gfx.HEIGHT, 24)
  ui.hints(hints, gfx.WIDTH / 2, page.HINTS_Y)
end

---Whether the player asked to leave a page.
---@return boolean
function page.dismissed()
  local dismissed = sdk_page.dismissed()
  if dismissed then audio.play("back") end
  return dismissed
end

return page
