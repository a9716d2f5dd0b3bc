---Shows a column of actions and choices, for a title or result screen. An action is a row that the
---player picks, such as "Play". A choice is a row with a value that the player changes.
---
---Up and down move between the rows, and left and right change a choice. `a` or Enter picks an
---action. Pressing one of them on a choice picks the menu's first action, so with "Play" first, `a`
---starts the game from any choice. The mouse can point and click, and any player can work a menu.
---
---```lua
---local menu = require("cartwheel.menu")
---
---local title = menu.new({
---  { id = "play", label = "Play" },
---  { id = "mode", label = "Mode", choices = { "marathon", "sprint" } },
---  { id = "speed", label = "Speed", rule = "speed", choices = { 1, 2, 4 } },
---  { id = "preset", label = "Rules", preset = true },
---}, { y = 90, sounds = { pick = "coin" } })
---local message = "Choose with the arrows and Z"
---
---function _update()
---  if menu.update(title) == "play" then message = "Playing " .. menu.value(title, "mode") end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text(message, 128, 50, 3, { align = "center" })
---  menu.draw(title)
---end
---```

local translate = require("cartwheel.translate")
local ui = require("cartwheel.ui")

---One of the values that a choice steps through.
---@alias cartwheel.Choice string|number|boolean

---One row of a menu. It is a choice if it has `choices` or `preset`, and otherwise an action. A
---value with no entry in `names` is shown as `translate.name` spells it.
---
---A choice shows the rule that is in force, so a `restart` rule seems not to change. On a title
---screen, call `sys.new_game()` after `menu.update` to put the change in force at once.
---@class cartwheel.MenuItem
---@field id string What `menu.update` returns for this row.
---@field label string Its text in English. It is translated when it is drawn.
---@field choices? cartwheel.Choice[] The values to step through.
---@field value? cartwheel.Choice The current value. The default is the first choice.
---@field rule? string With `choices`: the name of a rule that this row shows and sets.
---@field preset? boolean Makes the row step through the cart's presets.
---@field names? table<cartwheel.Choice, string> English for values: `{ [1] = "One player" }`.
---@field hidden? boolean Leaves the row out of the menu.

---The options of `menu.new`.
---
---`guard` is for a result screen, where the player may still be tapping a button. The menu then
---ignores its first half second, and any tapping that goes on after it.
---@class cartwheel.MenuOptions
---@field x? number The x of its centre. Default: 128.
---@field y? number The y of its top. Default: 112.
---@field width? number Its width in pixels. Default: 144.
---@field row? number The height of each row in pixels. Default: 14.
---@field guard? boolean Ignores input at first. Default: `false`.
---@field sounds? { move?: string, change?: string, pick?: string } Effects to play. Default: none.
---@field style? cartwheel.Style Its colours. Default: `ui.STYLE`.

---A menu. It also has each of its options as a field. To draw a menu your own way, read `items` and
---`cursor`, and call `menu.value_text`.
---@class cartwheel.Menu: cartwheel.MenuOptions
---@field x number
---@field y number
---@field width number
---@field row number
---@field items cartwheel.MenuItem[] Its rows.
---@field cursor integer The index in `items` of the selected row.
---@field age integer How many updates it has had since it opened.
---@field tapped_at? integer # its age at the last press that the guard ignored
---@field mouse_x? number # where the mouse last was: at rest, it leaves the cursor alone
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

---Returns whether the menu takes input yet.
---@param self cartwheel.Menu The menu.
---@return boolean is_ready It is false only while the `guard` option is ignoring input.
function menu.is_ready(self)
  local is_tapping = self.tapped_at and self.age - self.tapped_at <= QUIET_FRAMES
  return not self.guard or ui.ready(self.age) and not is_tapping
end

---Makes a menu. The options become its fields, which you may change at any time.
---@param items cartwheel.MenuItem[] Its rows, from the top. There must be at least one.
---@param options? cartwheel.MenuOptions Its place, size, sounds and colours.
---@return cartwheel.Menu menu The new menu.
function menu.new(items, options)
  if #items == 0 then error("a menu needs at least one item", 2) end
  local self = { items = items, cursor = 1, age = 0, x = 128, y = 112, width = 144, row = 14 }
  for key, value in pairs(options or {}) do
    self[key] = value
  end
  return self
end

---Puts the cursor back on the first row, and starts the guard again. Call it each time that the
---menu comes back on screen.
---@param self cartwheel.Menu The menu.
function menu.open(self)
  self.cursor, self.age, self.tapped_at, self.mouse_x, self.mouse_y = 1, 0, nil, nil, nil
end

---Finds an item by its id, so that you can change or hide it. An unknown id is an error.
---@param self cartwheel.Menu The menu.
---@param id string The item's id.
---@return cartwheel.MenuItem item The item itself, and not a copy.
function menu.item(self, id)
  for _, item in ipairs(self.items) do
    if item.id == id then return item end
  end
  error(("the menu has no item '%s'"):format(id), 2)
end

---Returns the current value of a choice.
---@param self cartwheel.Menu The menu.
---@param id string The item's id.
---@return any value One of its `choices`, or the name of a preset.
function menu.value(self, id) return value_of(menu.item(self, id)) end

---Measures the menu, so that you can fit a panel around it.
---@param self cartwheel.Menu The menu.
---@return number pixels The height of all the rows that are not hidden.
function menu.height(self)
  local rows = 0
  for _, item in ipairs(self.items) do
    if not item.hidden then rows = rows + 1 end
  end
  return rows * self.row
end

---Reads one frame of input. Call it in every `_update` while the menu is on screen.
---@param self cartwheel.Menu The menu.
---@return string? picked The id of the action that the player picked, if any.
---@return string? changed The id of the choice that the player changed, if any.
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

---Returns the text for a choice's current value, for a cart that draws its own menu.
---@param item cartwheel.MenuItem One of the menu's `items`.
---@return string? text The translated text, or `nil` for an action.
function menu.value_text(item)
  local value = value_of(item)
  if value == nil then return nil end
  local name = item.names and item.names[value]
  return name and sys.translate(name) or translate.name(value)
end

---Draws the rows, with a bar behind the selected one. Over a busy picture, draw a `ui.panel` first,
---or give the style an `outline`.
---@param self cartwheel.Menu The menu.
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
