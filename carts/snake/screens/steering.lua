-- Turns a player's buttons, or a click on the field, into turns of their snake.

local direction = require("logic.direction")
local layout = require("view.layout")
local snake = require("logic.snake")

-- Sideways first, so that two keys that land in one frame still make a U-turn.
local QUARTERS = { 1, 3, 0, 2 }

---A click turns the snake toward whichever side of its line the pointer is on.
---@param now snake.Game
---@param who snake.Snake
---@return snake.Direction?
local function clicked_heading(now, who)
  if not input.pressed("mouse_left") then return nil end
  local x, y = input.mouse()
  local head_x, head_y = layout.center(layout.of(now), who.body[1])
  if direction.DX[snake.heading(who)] ~= 0 then
    return y < head_y and direction.UP or direction.DOWN
  end
  return x < head_x and direction.LEFT or direction.RIGHT
end

local steering = {}

---@param now snake.Game
---@param player integer
function steering.update(now, player)
  local who = now.snakes[player]
  local heading, clicked = snake.heading(who), player == 1 and clicked_heading(now, who)
  for _, quarters in ipairs(QUARTERS) do
    local wanted = direction.rotate(heading, quarters)
    local is_asked = wanted == clicked or input.pressed(direction.BUTTON[wanted], player)
    if is_asked and snake.turn(who, wanted) then audio.play("turn") end
  end
  who.pushing = input.down(direction.BUTTON[snake.heading(who)], player)
end

return steering
