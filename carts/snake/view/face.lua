-- Chooses the face that a snake makes.

local board = require("logic.board")
local direction = require("logic.direction")

local DX, DY = direction.DX, direction.DY

-- Columns of an art's `heads`.
local CALM, BLINKING, TONGUE_OUT, MOUTH_OPEN, STARTLED, DAZED = 1, 2, 3, 4, 5, 6
local FACES = 6

---@param snake snake.Snake
---@param player integer
---@param foods snake.Point[]
---@return integer column
local function column_of(snake, player, foods)
  if snake.crashed then return DAZED end
  if snake.stalled > 0 then return STARTLED end
  local head = snake.body[1]
  if head.fed then return snake.progress < 0.6 and MOUTH_OPEN or BLINKING end
  for reach = 1, 2 do
    local x, y = head.x + DX[head.heading] * reach, head.y + DY[head.heading] * reach
    if board.find(foods, { x = x, y = y }) then return MOUTH_OPEN end
  end
  local moment = (sys.frame() + player * 70) % 200
  if moment < 8 then return BLINKING end
  return moment % 100 > 80 and TONGUE_OUT or CALM
end

local face = {}

---@param game snake.Game
---@param player integer
---@param round? boolean the head that goes with beads
---@return integer sprite of `heads`
function face.sprite(game, player, round)
  local snake = game.snakes[player]
  -- A snake that is about to crash, or has, faces what is in its way.
  local facing = snake.stalled > 0 and snake.turns[1] or snake.body[1].heading
  local row = facing - 1 + (round and 4 or 0)
  return row * FACES + column_of(snake, player, game.foods)
end

return face
