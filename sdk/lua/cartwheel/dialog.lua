-- A panel that rises over the game with a heading, room for a few lines, and a menu: a result
-- screen, or a question.

local menu = require("cartwheel.menu")
local page = require("cartwheel.page")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

---@class cartwheel.DialogOptions: cartwheel.MenuOptions
---@field delay? number frames before it rises, to let an ending be seen (0)
---@field cancel? string what `b` and the right mouse button pick

---A menu, so `menu.open` shows it afresh and `menu.item` finds its items.
---@class cartwheel.Dialog: cartwheel.Menu, cartwheel.DialogOptions

local RISE_FRAMES, MARGIN = 12, 6
-- In frames. A delay that is whole but for rounding must not last a frame longer.
local SLACK = 1e-6

---@param self cartwheel.Dialog
---@return integer frames since it began to rise
local function risen(self) return self.age - math.ceil((self.delay or 0) - SLACK) end

local dialog = {}

---@param items cartwheel.MenuItem[]
---@param options? cartwheel.DialogOptions
---@return cartwheel.Dialog
function dialog.new(items, options)
  return menu.new(items, options) --[[@as cartwheel.Dialog]]
end

---Reads one frame of input. A player who confirms or clicks before the panel is up brings it up.
---@param self cartwheel.Dialog
---@return string? picked
---@return boolean arrived true once: when the panel is in place, or at a pick before that
function dialog.update(self)
  if risen(self) < 0 then
    self.age = self.age + 1
    local pressed = ui.confirmed() or input.pressed("mouse_left")
    if pressed and menu.is_ready(self) then self.age = self.age - risen(self) end
    if pressed then self.tapped_at = self.age end
    return nil, false
  end
  -- Until it shows, its rows must be where no mouse can reach them.
  if risen(self) == 0 then self.y = 2 * gfx.HEIGHT end
  local picked = menu.update(self)
  if not picked and menu.is_ready(self) and ui.cancelled() then picked = self.cancel end
  return picked, risen(self) == RISE_FRAMES or picked ~= nil and risen(self) < RISE_FRAMES
end

---Whether the panel is in place.
---@param self cartwheel.Dialog
---@return boolean
function dialog.has_arrived(self) return risen(self) >= RISE_FRAMES end

---Draws the panel and its menu, leaving `room` pixels between the heading and the menu.
---@param self cartwheel.Dialog
---@param heading string already translated
---@param room? number (0)
---@return number? top where the room starts; nil while the panel waits
function dialog.draw(self, heading, room)
  if risen(self) <= 0 then return nil end
  local width = self.width + 2 * MARGIN
  local height = page.HEADING + (room or 0) + menu.height(self) + 2 * MARGIN
  local rest = (gfx.HEIGHT - height) // 2 - 8
  local top = math.floor(tween.between(gfx.HEIGHT, rest, risen(self) / RISE_FRAMES, "overshoot"))
  page.frame(heading, self.x - width // 2, top, width, height, self.style)
  self.y = top + height - menu.height(self) - MARGIN
  menu.draw(self)
  return top + page.HEADING + MARGIN
end

return dialog
