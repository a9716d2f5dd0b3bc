---Draws a strip of button hints along the bottom of the screen, which the mouse can also click. A
---hint with an `id` is a command. The player gives it by pressing its button or by clicking it, so
---a mouse can do all that the keys can.
---
---A click on a hint for `"pause"` opens the pause menu. When long key names leave too little room,
---the hints that are not commands are left out.
---
---```lua
---local toolbar = require("cartwheel.toolbar")
---
---local TOOLS = { { "a", "Add", id = "add" }, { "b", "Clear", id = "clear" } }
---local count = 0
---
---function _update()
---  local command = toolbar.update(TOOLS)
---  if command == "add" then count = count + 1 end
---  if command == "clear" then count = 0 end
---end
---
---function _draw()
---  gfx.clear(17)
---  gfx.text("Count: " .. count, 8, 8, 3)
---  toolbar.draw(TOOLS)
---end
---```

local ui = require("cartwheel.ui")

---One [hint](ui.md#cartwheelhint) of a toolbar, such as `{ "b", "Undo", id = "undo" }`. Its second
---item says what the button does.
---@class cartwheel.Tool: cartwheel.Hint
---@field [1] string Its one button, or a console key such as `"pause"`.
---@field id? string What `toolbar.update` returns for it. The first item must then be a button.
---@field hidden? boolean Leaves it out, so that it takes no room and gives no command.

local HEIGHT, GAP = 18, 10

-- The tools that show and their left edges. Filled in for each call, so that it makes no garbage.
local shown, lefts = {}, {}

---@param tool cartwheel.Tool
---@return boolean
local function is_command(tool) return tool.id ~= nil or tool[1] == "pause" end

---@param tools cartwheel.Tool[]
---@param only_commands boolean
---@return integer count
---@return number width
local function measure(tools, only_commands)
  local count, x = 0, 0
  for _, tool in ipairs(tools) do
    if not tool.hidden and ui.has_key(tool) and (is_command(tool) or not only_commands) then
      count = count + 1
      shown[count], lefts[count], x = tool, x, x + ui.hint_width(tool) + GAP
    end
  end
  lefts[count + 1] = x
  return count, x - GAP
end

---Centres the tools. When long key names leave no room for all, the commands come first.
---@param tools cartwheel.Tool[]
---@return integer count
---@return integer? pointed the index of the command under the mouse
local function lay_out(tools)
  local count, width = measure(tools, false)
  if width > gfx.WIDTH then
    count, width = measure(tools, true)
  end
  if count == 0 then
    count, width = measure(tools, false)
  end
  for i = 1, count + 1 do
    lefts[i] = lefts[i] + (gfx.WIDTH - width) // 2
  end
  local x, y = input.mouse()
  if y < gfx.HEIGHT - HEIGHT or y >= gfx.HEIGHT then return count end
  for i = 1, count do
    if is_command(shown[i]) and x + GAP / 2 >= lefts[i] and x + GAP / 2 < lefts[i + 1] then
      return count, i
    end
  end
  return count
end

local toolbar = {}

---The height of the strip: 18 pixels.
toolbar.HEIGHT = HEIGHT

---Reads one frame of input. Call it in every `_update`. The right mouse button counts as `b`.
---@param tools cartwheel.Tool[] The hints, from left to right.
---@return string? id The id of the command that the player gave, if any.
function toolbar.update(tools)
  local clicked = input.pressed("mouse_left") and select(2, lay_out(tools))
  if clicked and shown[clicked][1] == "pause" then sys.pause() end
  if clicked then return shown[clicked].id end
  for _, tool in ipairs(tools) do
    if tool.id and not tool.hidden then
      if ui.pressed(tool[1]) or tool[1] == "b" and ui.cancelled() then return tool.id end
    end
  end
end

---Draws the strip, with a box around the command that the mouse points at. Call it last in `_draw`.
---@param tools cartwheel.Tool[] The hints, from left to right.
---@param style? cartwheel.Style The colours. Default: `ui.STYLE`.
function toolbar.draw(tools, style)
  local top, count, pointed = gfx.HEIGHT - HEIGHT, lay_out(tools)
  gfx.rect_fill(0, top, gfx.WIDTH, HEIGHT, ui.color(style, "fill"))
  gfx.rect_fill(0, top, gfx.WIDTH, 1, ui.color(style, "border"))
  for i = 1, count do
    ui.hint(shown[i], lefts[i], top + 3, style)
  end
  if pointed then
    local left, right = lefts[pointed] - 3, lefts[pointed + 1] - GAP + 3
    gfx.rect(left, top + 1, right - left, HEIGHT - 1, ui.color(style, "accent"))
  end
end

return toolbar
