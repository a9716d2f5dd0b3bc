-- Draws a snake. The logic jumps a whole cell at a time; here the head, the tail and the marks on
-- its back slide from the cells that they were in, while the body between them lies still.

local direction = require("logic.direction")
local face = require("view.face")
local looks = require("view.looks")
local sheets = require("view.sheets")

local DX, DY, MARGIN = direction.DX, direction.DY, sheets.MARGIN

---How one snake is being drawn in this frame.
---@class snake.Pose
---@field at snake.Layout
---@field snake snake.Snake
---@field seat integer
---@field skin snake.Skin
---@field rainbow boolean
---@field wraps boolean
---@field behind integer pixels that the moving parts still have to slide

---Draws the sheets' green in the colour of one of the snake's segments.
---@param pose snake.Pose
---@param stripe integer which of the rainbow's stripes the segment is on; they repeat
---@param is_tail boolean
local function use_color(pose, stripe, is_tail)
  local plain = is_tail and pose.skin.tail or pose.skin.body
  looks.swap(looks.GREEN, pose.rainbow and looks.RAINBOW[stripe % #looks.RAINBOW + 1] or plain)
end

---Draws a sprite sliding into a segment's cell. Across an open edge it shows on both sides.
---@param pose snake.Pose
---@param sheet gfx.Image
---@param sprite integer
---@param segment snake.Segment
---@param behind integer pixels short of the cell
local function slide(pose, sheet, sprite, segment, behind)
  local at, cell = pose.at, pose.at.art.cell
  local margin = (sheet.cell_width - cell) / 2
  local x = (segment.x - 1) * cell - DX[segment.heading] * behind
  local y = (segment.y - 1) * cell - DY[segment.heading] * behind
  gfx.sprite(sheet, sprite, at.x + x - margin, at.y + y - margin)
  if pose.wraps and (x < 0 or y < 0 or x > at.w - cell or y > at.h - cell) then
    x, y = x + DX[segment.heading] * at.w, y + DY[segment.heading] * at.h
    gfx.sprite(sheet, sprite, at.x + x - margin, at.y + y - margin)
  end
end

---Draws a column of `bodies` in the cell of a segment, or of the one left behind it.
---@param pose snake.Pose
---@param index integer
---@param column integer
local function draw_piece(pose, index, column)
  local at, body = pose.at, pose.snake.body
  local cell, segment = at.art.cell, body[index] or pose.snake.left_behind
  local x, y = at.x + (segment.x - 1) * cell, at.y + (segment.y - 1) * cell
  local sprite = sheets.body(cell, segment.heading, body[index - 1].heading, column)
  use_color(pose, segment.step, index >= #body)
  gfx.sprite(at.art.bodies, sprite, x - MARGIN, y - MARGIN)
end

---@param pose snake.Pose
local function draw_body(pose)
  local art, snake, body = pose.at.art, pose.snake, pose.snake.body
  -- How far the far side of the cell being drawn is from the tip of the tail, in pixels.
  local from_tip = snake.left_behind and pose.behind or art.cell
  for i = snake.left_behind and #body + 1 or #body, 2, -1 do
    if from_tip > sheets.TAIL_CELLS * art.cell then
      draw_piece(pose, i, sheets.BODY)
    elseif from_tip > 0 then
      draw_piece(pose, i, sheets.TAIL - 1 + from_tip)
    end
    from_tip = from_tip + art.cell
  end
  -- Swallowed food bulges over its neighbours, and shrinks as the tail draws near.
  for i = #body - 1, 2, -1 do
    if body[i].fed then
      draw_piece(pose, i, i < #body - 1 and sheets.BULGE or sheets.SMALL_BULGE)
    end
  end
  gfx.swap()
  for i = 2, #body - 1, art.cell < 10 and 2 or 1 do
    slide(pose, art.items, sheets.MARKS[pose.seat], body[i], pose.behind)
  end
end

---Draws each bead over the one behind it.
---@param pose snake.Pose
local function draw_beads(pose)
  local snake = pose.snake
  for i = #snake.body, 2, -1 do
    local segment, is_tail = snake.body[i], i == #snake.body
    local sprite = segment.fed and sheets.BIG_BEAD or sheets.BEADS[(pose.seat - 1) % 2 + 1]
    local behind = is_tail and not snake.left_behind and 0 or pose.behind
    use_color(pose, i, is_tail)
    slide(pose, pose.at.art.items, is_tail and sheets.SMALL_BEAD or sprite, segment, behind)
  end
end

local serpent = {}

---How many pixels a snake's head is drawn short of its cell.
---@param at snake.Layout
---@param now snake.Game
---@param snake snake.Snake
---@return integer
function serpent.behind(at, now, snake)
  if now.state ~= "playing" then return 0 end
  return at.art.cell - math.floor(math.min(snake.progress, 1) * at.art.cell + 0.5)
end

---@param at snake.Layout
---@param now snake.Game
---@param seat integer
---@param rainbow boolean
function serpent.draw(at, now, seat, rainbow)
  local snake, beaded = now.snakes[seat], looks.named(now.look).beaded
  local pose = {
    at = at,
    snake = snake,
    seat = seat,
    skin = looks.skin(now, seat),
    rainbow = rainbow,
    wraps = now.board.wraps,
    behind = serpent.behind(at, now, snake),
  }
  if pose.wraps then gfx.clip(at.x, at.y, at.w, at.h) end
  if beaded then
    draw_beads(pose)
  else
    draw_body(pose)
  end
  looks.swap(looks.GREEN, pose.skin.head)
  slide(pose, at.art.heads, face.sprite(now, seat, beaded), snake.body[1], pose.behind)
  gfx.swap()
  gfx.clip()
end

return serpent
