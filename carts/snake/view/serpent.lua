-- Draws a snake. The logic jumps a whole cell at a time; here the head, the tail and the marks on
-- its back slide from the cells that they were in, while the body between them lies still.

local coats = require("view.coats")
local direction = require("logic.direction")
local face = require("view.face")
local layout = require("view.layout")
local looks = require("view.looks")
local sheets = require("view.sheets")

local DX, DY, MARGIN = direction.DX, direction.DY, sheets.MARGIN
local RUN, STRIPES = coats.RUN, #looks.RAINBOW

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
---@field coat snake.Coat
---@field has_runs boolean whether `find_run` works on this board
local pose = {}

---Draws the sheets' green in another ramp. Coats and marks need it put back.
---@param ramp? snake.Ramp
local function use(ramp)
  if ramp == pose.ramp then return end
  pose.ramp = ramp
  if ramp then return looks.swap(looks.GREEN, ramp) end
  gfx.swap()
end

---@param stripe integer which of the rainbow's stripes a segment is on; they repeat
---@param is_tail? boolean
---@return snake.Ramp
local function ramp_of(stripe, is_tail)
  if pose.rainbow then return looks.RAINBOW[stripe % STRIPES + 1] end
  if pose.player == 2 then return looks.RIVAL end
  return is_tail and pose.look.tail or pose.look.body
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

---Draws a column of `bodies` in the cell of a segment, or of the one left behind it.
---@param index integer
---@param column integer
local function draw_piece(index, column)
  local at, body = pose.at, pose.snake.body
  local sheet, cell, segment = at.art.bodies, at.art.cell, body[index] or pose.snake.left_behind
  local x, y = at.x + (segment.x - 1) * cell, at.y + (segment.y - 1) * cell
  local sprite = sheets.body(cell, segment.heading, body[index - 1].heading, column)
  use(ramp_of(segment.step, index >= #body))
  gfx.sprite(sheet, sprite, x - MARGIN, y - MARGIN)
end

---Draws the cells that taper, from the tip on.
---@return integer index of the segment that they join
local function draw_tail()
  local cell, snake = pose.at.art.cell, pose.snake
  local index = snake.left_behind and #snake.body + 1 or #snake.body
  -- How far the far side of the cell being drawn is from the tip, in pixels.
  local from_tip = snake.left_behind and pose.behind or cell
  while index > 1 and from_tip <= sheets.TAIL_CELLS * cell do
    if from_tip > 0 then draw_piece(index, sheets.TAIL - 1 + from_tip) end
    index, from_tip = index - 1, from_tip + cell
  end
  return index
end

---A run starts at a segment if the one `RUN` places on is as many cells straight ahead.
---@param body snake.Segment[]
---@param i integer
---@return snake.Segment? corner the top left cell of the run, if there is one
local function find_run(body, i)
  local rear, after = body[i], body[i - RUN]
  if not (after and pose.has_runs) then return nil end
  local dx, dy = DX[rear.heading], DY[rear.heading]
  if after.x - rear.x ~= dx * RUN or after.y - rear.y ~= dy * RUN then return nil end
  return dx + dy > 0 and rear or body[i - RUN + 1]
end

---Draws the body from a segment to the neck.
---@param i integer
local function draw_trunk(i)
  local blit, body, coat, cell = gfx.blit, pose.snake.body, pose.coat, pose.at.art.cell
  local left, top = pose.at.x - cell, pose.at.y - cell
  use(nil)
  while i > 1 do
    local segment = body[i]
    local stripe = coat[segment.step % STRIPES + 1]
    local entered, left_by = segment.heading, body[i - 1].heading
    local corner = entered == left_by and find_run(body, i)
    if corner then
      blit(stripe.trunk_runs[entered], left + corner.x * cell, top + corner.y * cell)
      i = i - RUN
    else
      blit(stripe.trunk[entered][left_by], left + segment.x * cell, top + segment.y * cell)
      i = i - 1
    end
  end
end

---Draws the swallowed food, which shrinks as the tail draws near, and then the marks over it.
local function draw_back()
  local art, body = pose.at.art, pose.snake.body
  for i = #body - 1, 2, -1 do
    if body[i].fed then draw_piece(i, i < #body - 1 and sheets.BULGE or sheets.SMALL_BULGE) end
  end
  use(nil)
  for i = 2, math.min(#body - 1, MARKED_CELLS), art.cell < 10 and 2 or 1 do
    slide(art.items, sheets.MARKS[pose.player], body[i], pose.behind, MARGIN)
  end
end

---Draws any bead: the last, one with food in it, or one that is part way across an edge.
---@param index integer
local function draw_bead(index)
  local snake = pose.snake
  local segment, is_tail = snake.body[index], index == #snake.body
  local sprite = segment.fed and sheets.BIG_BEAD or sheets.BEADS[pose.player]
  local behind = is_tail and not snake.left_behind and 0 or pose.behind
  use(ramp_of(index, is_tail))
  slide(pose.at.art.items, is_tail and sheets.SMALL_BEAD or sprite, segment, behind, MARGIN)
  use(nil)
end

---Draws each bead over the one behind it.
local function draw_beads()
  local blit, body, coat, at = gfx.blit, pose.snake.body, pose.coat, pose.at
  local cell, behind, player, open = at.art.cell, pose.behind, pose.player, not rules.walls
  local left, top, w, h = at.x - cell, at.y - cell, at.w, at.h
  local i, fed = #body - 1, #body
  if #body > 1 then draw_bead(#body) end
  while i > 1 do
    -- `fed` keeps ahead, at the next bead with food in it.
    while fed > i or fed > 1 and not body[fed].fed do
      fed = fed - 1
    end
    local segment, stripe = body[i], coat[i % STRIPES + 1]
    local heading = segment.heading
    local back_x, back_y = DX[heading] * behind, DY[heading] * behind
    local x, y = segment.x * cell - back_x, segment.y * cell - back_y
    local corner = i - fed >= RUN and heading == body[i - 1].heading and find_run(body, i)
    if i == fed or open and (x < cell or y < cell or x > w or y > h) then
      draw_bead(i)
      i = i - 1
    elseif corner then
      x, y = corner.x * cell - back_x, corner.y * cell - back_y
      blit(stripe.bead_runs[player][heading], left + x, top + y)
      i = i - RUN
    else
      blit(stripe.beads[player], left + x, top + y)
      i = i - 1
    end
  end
end

local serpent = {}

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
  pose.coat = at.art.coats[rainbow and looks.RAINBOW or ramp_of(0)]
  -- On a smaller board, a way round by the edges could pass for a run.
  pose.has_runs = math.min(game.board.width, game.board.height) > 2 * RUN

  if not rules.walls then gfx.clip(at.x, at.y, at.w, at.h) end
  if look.beaded then
    draw_beads()
  else
    draw_trunk(draw_tail())
    draw_back()
  end

  local head = face.sprite(game, player, look.beaded)
  use(looks.head(look, player))
  slide(at.art.heads, head, snake.body[1], pose.behind, layout.HEAD_MARGIN)
  gfx.swap()
  gfx.clip()
end

return serpent
