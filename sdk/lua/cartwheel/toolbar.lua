-- A strip of button hints along the bottom of the screen. A hint with an `id` is also a command,
-- which its button or a click on it gives, so a mouse can do all that keys can. A click on the
-- hint for "pause" opens the pause menu.

local ui = require("cartwheel.ui")

---@class cartwheel.Tool: cartwheel.Hint
---@field [1] string its one button
---@field id? string what `toolbar.update` reports; the first field must then be a button
---@field hidden? boolean takes no room and gives no command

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

---The strip's height, in pixels.
toolbar.HEIGHT = HEIGHT

---Reads one frame of input. The right mouse button counts as `b`.
---@param tools cartwheel.Tool[]
---@return string? id the command that was given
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

---@param tools cartwheel.Tool[]
---@param style? cartwheel.Style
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
