-- Draws a snake. The logic jumps a whole cell at a time; here the head, the tail and the marks on
-- its back slide from the cells that they were in, while the body between them lies still.

local direction = require("logic.direction")
local layout = require("view.layout")
local looks = require("view.looks")

local DX, DY = direction.DX, direction.DY

-- Columns of an art's `bodies`. The tail's follow TAIL, one for each pixel that its tip moves back.
local BODY, BULGE, SMALL_BULGE, TAIL = 1, 2, 3, 4
local TAIL_CELLS = 3

-- Columns of `heads`.
local CALM, BLINKING, TONGUE_OUT, MOUTH_OPEN, STARTLED, DAZED = 1, 2, 3, 4, 5, 6
local FACES = 6

-- Sprites of `items`. Each player has a mark, so that colour is not all that tells them apart.
local MARKS, SMALL_BEAD, BEADS, BIG_BEAD = { 4, 5 }, 6, { 7, 8 }, 9

-- Only so much of a snake has marks, which keeps the longest quick to draw.
local MARKED_CELLS = 200

---How one snake is being drawn in this frame.
---@class snake.Pose
---@field at snake.Layout
---@field look snake.Look
---@field snake snake.Snake
---@field player integer
---@field rainbow boolean
---@field behind integer pixels that the moving parts still have to slide
---@field ramp? snake.Ramp the one that green is swapped for now
local pose = {}

---@param ramp snake.Ramp
local function use(ramp)
  if ramp == pose.ramp then return end
  pose.ramp = ramp
  looks.swap(looks.GREEN, ramp)
end

---@param index integer the segment's place in the body
---@param stripe integer which of the rainbow's stripes it is on
---@return snake.Ramp
local function ramp_of(index, stripe)
  local look = pose.look
  if pose.rainbow then return looks.RAINBOW[stripe % #looks.RAINBOW + 1] end
  if pose.player == 2 then return looks.RIVAL end
  return index >= #pose.snake.body and look.tail or look.body
end

---Draws a sprite sliding into a segment's cell. Across an open edge it shows on both sides.
---@param sheet gfx.Image
---@param sprite integer
---@param segment snake.Segment
---@param behind integer pixels short of the cell
---@param margin integer
local function slide(sheet, sprite, segment, behind, margin)
  local at, cell = pose.at, pose.at.art.cell
  local x = (segment.x - 1) * cell - DX[segment.heading] * behind
  local y = (segment.y - 1) * cell - DY[segment.heading] * behind
  gfx.sprite(sheet, sprite, at.x + x - margin, at.y + y - margin)
  if x < 0 or y < 0 or x > at.w - cell or y > at.h - cell then
    x, y = x + DX[segment.heading] * at.w, y + DY[segment.heading] * at.h
    if not rules.walls then gfx.sprite(sheet, sprite, at.x + x - margin, at.y + y - margin) end
  end
end

---The sprite before the first of the row for a cell entered one way and left by another.
---@param segment snake.Segment
---@param ahead snake.Segment
---@return integer
local function row_of(segment, ahead)
  local bend = (ahead.heading - segment.heading + 1) % 4
  return ((segment.heading - 1) * 3 + bend) * (TAIL - 1 + TAIL_CELLS * pose.at.art.cell)
end

---Draws the body from the tip of the tail to the neck.
local function draw_tube()
  local at, body, left_behind = pose.at, pose.snake.body, pose.snake.left_behind
  local sheet, cell = at.art.bodies, at.art.cell
  local left, top = at.x - cell - layout.MARGIN, at.y - cell - layout.MARGIN
  -- How far the far side of the cell being drawn is from the tip, in pixels.
  local from_tip = left_behind and pose.behind or cell
  for i = left_behind and #body + 1 or #body, 2, -1 do
    local segment = body[i] or left_behind
    if from_tip > 0 then
      local column = from_tip <= TAIL_CELLS * cell and TAIL - 1 + from_tip or BODY
      use(ramp_of(i, segment.step))
      local sprite = row_of(segment, body[i - 1]) + column
      gfx.sprite(sheet, sprite, left + segment.x * cell, top + segment.y * cell)
    end
    from_tip = from_tip + cell
  end
end

---Draws the swallowed food, which shrinks as the tail draws near, and then the marks over it.
local function draw_back()
  local art, body = pose.at.art, pose.snake.body
  for i = #body - 1, 2, -1 do
    local segment = body[i]
    if segment.fed then
      use(ramp_of(i, segment.step))
      local sprite = row_of(segment, body[i - 1]) + (i < #body - 1 and BULGE or SMALL_BULGE)
      slide(art.bodies, sprite, segment, 0, layout.MARGIN)
    end
  end
  gfx.swap()
  pose.ramp = nil
  for i = 2, math.min(#body - 1, MARKED_CELLS), art.cell < 10 and 2 or 1 do
    slide(art.items, MARKS[pose.player], body[i], pose.behind, layout.MARGIN)
  end
end

local function draw_beads()
  local body = pose.snake.body
  for i = #body, 2, -1 do
    local is_tail = i == #body
    local sprite = is_tail and SMALL_BEAD or body[i].fed and BIG_BEAD or BEADS[pose.player]
    local behind = is_tail and not pose.snake.left_behind and 0 or pose.behind
    use(ramp_of(i, i))
    slide(pose.at.art.items, sprite, body[i], behind, layout.MARGIN)
  end
end

---@param snake snake.Snake
---@param food? snake.Point
---@return integer column
local function face_of(snake, food)
  if snake.crashed then return DAZED end
  if snake.stalled > 0 then return STARTLED end
  local head = snake.body[1]
  if head.fed then return snake.progress < 0.6 and MOUTH_OPEN or BLINKING end
  for reach = 1, food and 2 or 0 do
    local x, y = head.x + DX[head.heading] * reach, head.y + DY[head.heading] * reach
    if food and food.x == x and food.y == y then return MOUTH_OPEN end
  end
  local moment = (sys.frame() + pose.player * 70) % 200
  if moment < 8 then return BLINKING end
  return moment % 100 > 80 and TONGUE_OUT or CALM
end

local serpent = {}

---The colours of a player's head.
---@param look snake.Look
---@param player integer
---@return snake.Ramp
function serpent.head_ramp(look, player) return player == 2 and looks.RIVAL or look.head end

---@param at snake.Layout
---@param look snake.Look
---@param game snake.Game
---@param player integer
---@param rainbow boolean
function serpent.draw(at, look, game, player, rainbow)
  local snake, cell = game.snakes[player], at.art.cell
  pose.at, pose.look, pose.snake, pose.player = at, look, snake, player
  pose.rainbow, pose.ramp = rainbow, nil
  pose.behind = game.state == "playing" and cell - math.floor(snake.progress * cell + 0.5) or 0

  if not rules.walls then gfx.clip(at.x, at.y, at.w, at.h) end
  if look.beaded then
    draw_beads()
  else
    draw_tube()
    draw_back()
  end

  -- A snake that is about to crash, or has, faces what is in its way.
  local head = snake.body[1]
  local facing = snake.stalled > 0 and snake.turns[1] or head.heading
  local row = facing - 1 + (look.beaded and 4 or 0)
  use(serpent.head_ramp(look, player))
  slide(
    at.art.heads,
    row * FACES + face_of(snake, game.food),
    head,
    pose.behind,
    layout.HEAD_MARGIN
  )
  gfx.swap()
  gfx.clip()
end

return serpent
