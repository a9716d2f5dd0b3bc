-- The four directions, numbered clockwise. The sprite sheets list them in the same order.

---@alias snake.Direction integer 1 right, 2 down, 3 left, 4 up

local direction = {
  RIGHT = 1,
  DOWN = 2,
  LEFT = 3,
  UP = 4,
  BUTTON = { "right", "down", "left", "up" },
  DX = { 1, 0, -1, 0 },
  DY = { 0, 1, 0, -1 },
}

---@param from snake.Direction
---@param quarters integer quarter turns clockwise; 2 is the opposite way
---@return snake.Direction
function direction.rotate(from, quarters) return (from - 1 + quarters) % 4 + 1 end

return direction
