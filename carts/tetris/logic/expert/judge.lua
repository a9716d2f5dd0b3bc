-- What the expert thinks of a stack and of a clear. A row of attack is worth 100. The features are
-- well known from other stacking programs, Cold Clear above all.
local field = require("logic.expert.field")
local garbage = require("logic.garbage")

local judge = {}

local ATTACK = 100
-- A clear that is no tetris or T-spin uses up rows that could have been one.
local PLAIN_CLEAR, PLAIN_LINE = -90, -55
local SPIN_SINGLE, MINI_SPIN = -80, -160
-- By the lines that a T would clear there, from none.
local T_SLOT = { 10, 150, 200 }

local HEIGHT, TOP_HALF, TOP_QUARTER = -40, -150, -500
local BUMP, BUMP_SQUARED = -24, -7
-- A gap that is shut in, one that a piece could slide into, and each block over a gap.
local HOLE, OVERHANG, COVER = -175, -45, -17
local DEEPEST_COVER = 6
-- Each row that lacks only the block in the lowest column.
local READY_ROW, MOST_READY_ROWS = 55, 8
-- A T-spin needs a column on each side of its dip.
local INNER_WELL = 30

---Keeping the chance of a back-to-back.
judge.STREAK = 60
---Placing a T without spinning it.
judge.WASTED_T = -150

---@param clear Clear of one line or more
---@param rules table
---@return number worth
---@return integer attack in rows
function judge.clear(clear, rules)
  local attack = garbage.attack(clear, rules)
  local worth = ATTACK * attack
  if clear.spin == "mini" then
    worth = worth + MINI_SPIN
  elseif clear.spin and clear.lines == 1 then
    worth = worth + SPIN_SINGLE
  elseif not clear.spin and clear.lines < 4 then
    worth = worth + PLAIN_CLEAR + PLAIN_LINE * clear.lines
  end
  return worth, attack
end

---@param stack Field
---@param x integer a column with gaps under its top block
---@return number worth
local function judge_gaps(stack, x)
  local column, heights = stack.columns[x], stack.heights
  -- A piece can slide in above this row, where two columns on one side are out of its way.
  local open = math.min(
    math.max(heights[x - 1] or math.huge, heights[x - 2] or math.huge),
    math.max(heights[x + 1] or math.huge, heights[x + 2] or math.huge)
  )
  local worth, cover = 0, 0
  for row = heights[x], 1, -1 do
    if column >> (row - 1) & 1 == 0 then
      worth = worth + (row > open and OVERHANG or HOLE) + COVER * cover
    elseif cover < DEEPEST_COVER then
      cover = cover + 1
    end
  end
  return worth
end

---@param stack Field
---@param well integer the lowest column, which is kept open and so is no bump
---@return number worth
local function judge_surface(stack, well)
  local columns, heights = stack.columns, stack.heights
  local worth, full, before = 0, ~0, nil
  for x = 1, #columns do
    local height = heights[x]
    if columns[x] ~= (1 << height) - 1 then worth = worth + judge_gaps(stack, x) end
    if x ~= well then
      local step = height - (before or height)
      worth = worth + BUMP * (step < 0 and -step or step) + BUMP_SQUARED * step * step
      full, before = full & columns[x], height
    end
  end
  local ready = 0
  while ready < MOST_READY_ROWS and full >> (heights[well] + ready) & 1 == 1 do
    ready = ready + 1
  end
  return worth + READY_ROW * ready + (well > 2 and well < #columns - 1 and INNER_WELL or 0)
end

---@param stack Field
---@param height integer of the well
---@param incoming integer rows of garbage that will lift the stack
---@param spare Field? to work in, if a T is on its way
---@return number worth
function judge.stack(stack, height, incoming, spare)
  local worth, top = 0, math.max(table.unpack(stack.heights)) + incoming
  if top > height / 2 then worth = worth + TOP_HALF * (top - height / 2) end
  if top > height * 3 / 4 then worth = worth + TOP_QUARTER * (top - height * 3 / 4) end

  -- A slot looks like a flaw, so a finished one is judged by the stack that its T-spin will leave.
  local x, y = field.t_slot(stack)
  if x and spare then
    local lines = field.place(spare, stack, field.T_DOWN, x, y)
    worth = worth + T_SLOT[lines + 1]
    if lines == 2 then
      stack, top = spare, top - 2
    end
  end

  local heights, well = stack.heights, 1
  for column = 2, #heights do
    if heights[column] <= heights[well] then well = column end
  end
  return worth + HEIGHT * top + judge_surface(stack, well)
end

return judge
