-- Draws a designed board in miniature, for the board picker.

local looks = require("view.looks")
local map = require("logic.map")

local WIDTH, HEIGHT = 96, 68
local COLORS =
  { ["@"] = 30, ["&"] = 10, ["%"] = 18, a = 14, A = 13, b = 22, B = 21, ["-"] = 5, ["|"] = 5 }

local minimap = { HEIGHT = HEIGHT }

---@param design snake.Design
---@param look snake.Look
---@param middle number
---@param top number
function minimap.draw(design, look, middle, top)
  local read = map.read(design.map)
  local cell = math.max(math.min(WIDTH // read.width, HEIGHT // read.height), 1)
  local w, h = read.width * cell, read.height * cell
  local left, y = middle - w // 2, top + (HEIGHT - h) // 2
  if not design.wraps then gfx.rect_fill(left - 2, y - 2, w + 4, h + 4, look.wall[2]) end
  gfx.rect_fill(left, y, w, h, look.ground[2])
  for character, points in pairs(read.cells) do
    local color, inset = COLORS[character], 0
    if character == "#" then
      color = look.wall[3]
    elseif character:find("%d") then
      color, inset = look.food[3], 1
    elseif character:find("[<>^v]") then
      color = looks.GREEN[3]
    end
    for _, point in ipairs(color and points or {}) do
      local side = cell - inset
      gfx.rect_fill(left + (point.x - 1) * cell, y + (point.y - 1) * cell, side, side, color)
    end
  end
end

return minimap
