---Shows a panel that rises over the game, for a result or a question. The panel has a heading, room
---for a few lines of your own, and a menu.
---
---A dialog is a [menu](menu.md) with two more options. So `menu.open` makes it rise again for the
---next game, and `menu.item` finds its items.
---
---```lua
---local dialog = require("cartwheel.dialog")
---local menu = require("cartwheel.menu")
---
---local ITEMS = { { id = "again", label = "Play again" } }
---local result = dialog.new(ITEMS, { guard = true, delay = 20 })
---
---function _update()
---  if dialog.update(result) == "again" then menu.open(result) end
---end
---
---function _draw()
---  gfx.clear(17)
---  local top = dialog.draw(result, "You win!", 16)
---  if top then gfx.text("Score: 120", result.x, top, 3, { align = "center" }) end
---end
---```

local menu = require("cartwheel.menu")
local page = require("cartwheel.page")
local tween = require("cartwheel.tween")
local ui = require("cartwheel.ui")

---The options of `dialog.new`. It also takes the [options of a menu](menu.md#cartwheelmenuoptions).
---@class cartwheel.DialogOptions: cartwheel.MenuOptions
---@field delay? number Frames to wait before it rises, so that an ending can be seen. Default: 0.
---@field cancel? string The id that `b` and the right mouse button pick. Default: none.

---A dialog. It has the fields of a menu, and each of its options as a field.
---@class cartwheel.Dialog: cartwheel.Menu, cartwheel.DialogOptions

local RISE_FRAMES, MARGIN = 12, 6
-- In frames. A delay that is whole but for rounding must not last a frame longer.
local SLACK = 1e-6

---@param self cartwheel.Dialog
---@return integer frames since it began to rise
local function risen(self) return self.age - math.ceil((self.delay or 0) - SLACK) end

local dialog = {}

---Makes a dialog. Its delay starts with the first `dialog.update`.
---@param items cartwheel.MenuItem[] The rows of its menu, as for `menu.new`.
---@param options? cartwheel.DialogOptions When it rises, and how it looks.
---@return cartwheel.Dialog dialog The new dialog.
function dialog.new(items, options)
  return menu.new(items, options) --[[@as cartwheel.Dialog]]
end

---Reads one frame of input. Call it in every `_update` while the dialog is in use. A player who
---confirms or clicks during the delay brings the panel up early.
---
---`arrived` is true in just one frame: when the panel comes to rest, or when the player picks an
---action while it is still rising. That is the moment to call `scores.submit`.
---@param self cartwheel.Dialog The dialog.
---@return string? picked The id of the action that the player picked, if any.
---@return boolean arrived Whether the panel arrived in this frame.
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

---Returns whether the panel has finished rising.
---@param self cartwheel.Dialog The dialog.
---@return boolean has_arrived It stays true until `menu.open` is called.
function dialog.has_arrived(self) return risen(self) >= RISE_FRAMES end

---Draws the panel and its menu. Call it in `_draw`, and then draw your own lines from `top` down.
---@param self cartwheel.Dialog The dialog.
---@param heading string The heading, which you have already translated.
---@param room? number Pixels to leave between the heading and the menu. Default: 0.
---@return number? top The y at which that room starts, or `nil` during the delay.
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
