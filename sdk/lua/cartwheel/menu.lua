-- A column of actions and choices, worked by keys, pad or mouse. Confirming on a choice picks the
-- menu's first action, so with "Play" first, `a` starts a game from any choice.

local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

---@alias cartwheel.Choice string|number|boolean

---An action, or a choice if it has `choices` or `preset`.
---@class cartwheel.MenuItem
---@field id string what `menu.update` reports
---@field label string in English
---@field choices? cartwheel.Choice[]
---@field value? cartwheel.Choice the current choice; the first if left out
---@field rule? string the choice is this rule's value, and changing it sets the rule
---@field preset? boolean the choices are the cart's presets, and changing it picks one
---@field names? table<cartwheel.Choice, string> English to show in place of a choice
---@field hidden? boolean takes no row

---@class cartwheel.MenuOptions
---@field x? number the centre (128)
---@field y? number the top (112)
---@field width? number (144)
---@field row? number a row's height (14)
---@field guard? boolean ignore the first half second, and tapping that goes on, as a result does
---@field sounds? { move?: string, change?: string, pick?: string } effects to play
---@field style? cartwheel.Style

---@class cartwheel.Menu: cartwheel.MenuOptions
---@field x number
---@field y number
---@field width number
---@field row number
---@field items cartwheel.MenuItem[]
---@field cursor integer the index of the chosen item
---@field age integer frames since it opened
---@field tapped_at? integer its age at the last press that the guard ignored
---@field mouse_x? number where the mouse last was: at rest, it leaves the cursor alone
---@field mouse_y? number

---@param item cartwheel.MenuItem
---@return boolean
local function is_choice(item) return item.preset or item.choices ~= nil end

---@param item cartwheel.MenuItem
---@return cartwheel.Choice?
local function value_of(item)
  if item.preset then return sys.preset() end
  if item.rule then return rules[item.rule] end
  if item.value == nil and item.choices then return item.choices[1] end
  return item.value
end

---@param item cartwheel.MenuItem
---@param step -1|1
local function change(item, step)
  local choices, current = item.preset and sys.presets() or item.choices or {}, value_of(item)
  local value = choices[1]
  for i, choice in ipairs(choices) do
    if choice == current then value = choices[(i - 1 + step) % #choices + 1] end
  end
  if item.preset then
    sys.preset(value --[[@as string]])
  elseif item.rule then
    sys.set_rule(item.rule, value)
  else
    item.value = value
  end
end

---@param self cartwheel.Menu
---@param event "move"|"change"|"pick"
local function play(self, event)
  if self.sounds and self.sounds[event] then audio.play(self.sounds[event]) end
end

---@param self cartwheel.Menu
---@param step -1|1
local function move(self, step)
  for _ = 1, #self.items do
    self.cursor = (self.cursor - 1 + step) % #self.items + 1
    if not self.items[self.cursor].hidden then return end
  end
end

---The middle of a choice's value. A click left of it steps back, and right of it forward.
---@param self cartwheel.Menu
---@return number
local function value_x(self) return self.x + math.floor(self.width / 5) end

---@param self cartwheel.Menu
---@param x number
---@param y number
---@return integer? index
local function item_at(self, x, y)
  if math.abs(x - self.x) > self.width / 2 then return nil end
  local top = self.y
  for i, item in ipairs(self.items) do
    if not item.hidden then
      if y >= top and y < top + self.row then return i end
      top = top + self.row
    end
  end
end

---Moves the cursor by buttons and mouse.
---@param self cartwheel.Menu
---@return boolean clicked whether the mouse clicked the chosen row
local function point(self)
  local before, x, y = self.cursor, input.mouse()
  local moved = self.mouse_x ~= nil and (x ~= self.mouse_x or y ~= self.mouse_y)
  local pressed = input.pressed("mouse_left")
  local under = (moved or pressed) and item_at(self, x, y) or nil
  self.mouse_x, self.mouse_y, self.cursor = x, y, under or self.cursor
  if ui.repeated("up") then move(self, -1) end
  if ui.repeated("down") then move(self, 1) end
  if self.cursor ~= before and not pressed then play(self, "move") end
  return pressed and under == self.cursor
end

---@param x number the tip
---@param y number
---@param direction -1|1
---@param color integer
local function arrow(x, y, direction, color)
  for i = 0, 2 do
    gfx.rect_fill(x - i * direction, y - i, 1, 2 * i + 1, color)
  end
end

-- A player who is still tapping leaves shorter gaps than this many frames.
local QUIET_FRAMES = 20

local menu = {}

---Whether its guard, if it has one, is down.
---@param self cartwheel.Menu
---@return boolean
function menu.is_ready(self)
  local is_tapping = self.tapped_at and self.age - self.tapped_at <= QUIET_FRAMES
  return not self.guard or ui.ready(self.age) and not is_tapping
end

---@param items cartwheel.MenuItem[]
---@param options? cartwheel.MenuOptions
---@return cartwheel.Menu
function menu.new(items, options)
  if #items == 0 then error("a menu needs at least one item", 2) end
  local self = { items = items, cursor = 1, age = 0, x = 128, y = 112, width = 144, row = 14 }
  for key, value in pairs(options or {}) do
    self[key] = value
  end
  return self
end

---Shows a menu afresh: the cursor on its first item, and its guard up.
---@param self cartwheel.Menu
function menu.open(self)
  self.cursor, self.age, self.tapped_at, self.mouse_x, self.mouse_y = 1, 0, nil, nil, nil
end

---@param self cartwheel.Menu
---@param id string
---@return cartwheel.MenuItem
function menu.item(self, id)
  for _, item in ipairs(self.items) do
    if item.id == id then return item end
  end
  error(("the menu has no item '%s'"):format(id), 2)
end

---The current value of a choice.
---@param self cartwheel.Menu
---@param id string
---@return any
function menu.value(self, id) return value_of(menu.item(self, id)) end

---@param self cartwheel.Menu
---@return number pixels
function menu.height(self)
  local rows = 0
  for _, item in ipairs(self.items) do
    if not item.hidden then rows = rows + 1 end
  end
  return rows * self.row
end

---Reads one frame of input.
---@param self cartwheel.Menu
---@return string? picked the id of the action that was picked
---@return string? changed the id of the choice that was changed
function menu.update(self)
  self.age = self.age + 1
  if not self.items[self.cursor] or self.items[self.cursor].hidden then move(self, 1) end
  if not menu.is_ready(self) then
    if ui.confirmed() then self.tapped_at = self.age end
    return
  end
  local clicked = point(self)
  local item, changed = self.items[self.cursor], nil
  if is_choice(item) then
    local step = ui.repeated("left") and -1 or ui.repeated("right") and 1 or nil
    if clicked then step = self.mouse_x < value_x(self) and -1 or 1 end
    if step then
      change(item, step)
      play(self, "change")
      changed, clicked = item.id, false
    end
  end
  if clicked or ui.confirmed() then
    for _, action in ipairs(self.items) do
      if action == item or is_choice(item) then
        if not is_choice(action) and not action.hidden then
          play(self, "pick")
          return action.id, changed
        end
      end
    end
  end
  return nil, changed
end

---The text of a choice's current value, translated: for a cart that draws its own menu.
---@param item cartwheel.MenuItem
---@return string? text nil for an action
function menu.value_text(item)
  local value = value_of(item)
  if value == nil then return nil end
  local name = item.names and item.names[value]
  return name and sys.translate(name) or translate.name(value)
end

---Draws the rows, the chosen one on a bar. Put a `ui.panel` behind, or style an outline.
---@param self cartwheel.Menu
function menu.draw(self)
  local style, left, top = self.style, self.x - self.width / 2, self.y
  local ready = menu.is_ready(self)
  for i, item in ipairs(self.items) do
    if not item.hidden then
      local text, dim = ui.color(style, ready and "text" or "dim"), ui.color(style, "dim")
      local outline, y, nudge = style and style.outline, top + (self.row - ui.ROW) / 2, 0
      if i == self.cursor and ready then
        ui.plate(left, top, self.width, self.row, ui.color(style, "accent"))
        text, outline, nudge = ui.color(style, "on_accent"), nil, math.floor(self.age / 20) % 2
        dim = text
      end
      local label, value = sys.translate(item.label), menu.value_text(item)
      if value then
        local middle = value_x(self)
        local reach = left + self.width - 5 - middle + nudge
        ui.text(label, left + 6, y, dim, "left", outline)
        ui.text(value, middle, y, text, "center", outline)
        arrow(middle - reach, y + 6, -1, dim)
        arrow(middle + reach, y + 6, 1, dim)
      else
        ui.text(label, self.x, y, text, "center", outline)
      end
      top = top + self.row
    end
  end
end

return menu
