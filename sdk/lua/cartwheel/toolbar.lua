-- A strip of button hints along the bottom of the screen. A hint with an `id` is also a command,
-- which its button or a click on it gives, so a mouse can do all that keys can.

local ui = require("cartwheel.ui")

---@class cartwheel.Tool: cartwheel.Hint
---@field id? string what `toolbar.update` reports; the first field must then be a button
---@field hidden? boolean takes no room and gives no command

local HEIGHT, GAP = 18, 10

---Where the first tool starts.
---@param tools cartwheel.Tool[]
---@return number x
local function left_of(tools)
  local width = -GAP
  for _, tool in ipairs(tools) do
    if not tool.hidden then width = width + ui.hint_width(tool) + GAP end
  end
  return (gfx.WIDTH - width) // 2
end

---@param tools cartwheel.Tool[]
---@return cartwheel.Tool? tool the command under the mouse
local function pointed(tools)
  local x, y = input.mouse()
  if y < gfx.HEIGHT - HEIGHT or y >= gfx.HEIGHT then return nil end
  local left = left_of(tools) - GAP / 2
  for _, tool in ipairs(tools) do
    if not tool.hidden then
      local right = left + ui.hint_width(tool) + GAP
      if tool.id and x >= left and x < right then return tool end
      left = right
    end
  end
end

local toolbar = {}

---The strip's height, in pixels.
toolbar.HEIGHT = HEIGHT

---Reads one frame of input. The right mouse button counts as `b`.
---@param tools cartwheel.Tool[]
---@return string? id the command that was given
function toolbar.update(tools)
  local clicked = input.pressed("mouse_left") and pointed(tools)
  if clicked then return clicked.id end
  for _, tool in ipairs(tools) do
    if tool.id and not tool.hidden then
      if ui.pressed(tool[1]) or tool[1] == "b" and ui.cancelled() then return tool.id end
    end
  end
end

---@param tools cartwheel.Tool[]
---@param style? cartwheel.Style
function toolbar.draw(tools, style)
  local top, x, under = gfx.HEIGHT - HEIGHT, left_of(tools), pointed(tools)
  gfx.rect_fill(0, top, gfx.WIDTH, HEIGHT, ui.color(style, "fill"))
  gfx.rect_fill(0, top, gfx.WIDTH, 1, ui.color(style, "border"))
  for _, tool in ipairs(tools) do
    if not tool.hidden then
      local width = ui.hint_width(tool)
      if tool == under then
        gfx.rect(x - 3, top + 1, width + 6, HEIGHT - 1, ui.color(style, "accent"))
      end
      ui.hint(tool, x, top + 3, style)
      x = x + width + GAP
    end
  end
end

return toolbar
