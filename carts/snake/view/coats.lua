-- The plain parts of a snake, cut out of the sheets in each of its colourings while the cart loads.
-- A snake can be thousands of cells long: these need no colour swap, and a run draws many at once.

local direction = require("logic.direction")
local looks = require("view.looks")
local sheets = require("view.sheets")

---What can be drawn from a cell of one stripe. A run is that cell and the straight ones ahead.
---@class snake.Stripe
---@field trunk gfx.Image[][] by the way that the cell is entered, and the way it is left
---@field trunk_runs gfx.Image[] by heading
---@field beads gfx.Image[] by player
---@field bead_runs gfx.Image[][] by player and heading

---A stripe for each colour of the rainbow. Those of a plain coat are all the same.
---@alias snake.Coat snake.Stripe[]

local coats = {
  ---Cells in a run.
  RUN = 7,
}

---@param sheet gfx.Image
---@return integer pixels
local function cell_of(sheet) return sheet.cell_width - 2 * sheets.MARGIN end

---Sprites of a sheet in a line, without their margins.
---@param sheet gfx.Image
---@param sprite integer
---@param ramps snake.Ramp[] one for each cell
---@param way snake.Direction from the first cell to the last
---@return gfx.Image
local function cut(sheet, sprite, ramps, way)
  local cell, dx, dy = cell_of(sheet), direction.DX[way], direction.DY[way]
  local across, down = dx * (#ramps - 1) * cell, dy * (#ramps - 1) * cell
  local image = gfx.new_image(cell + math.abs(across), cell + math.abs(down))
  local x, y = math.max(-across, 0) - sheets.MARGIN, math.max(-down, 0) - sheets.MARGIN
  gfx.target(image)
  for _, ramp in ipairs(ramps) do
    looks.swap(looks.GREEN, ramp)
    gfx.sprite(sheet, sprite, x, y)
    x, y = x + dx * cell, y + dy * cell
  end
  gfx.swap()
  gfx.target()
  return image
end

---The colours of a run, from its rear.
---@param ramps snake.Ramp[] a pattern that repeats
---@param first integer
---@param way 1|-1 through the pattern
---@return snake.Ramp[]
local function run_of(ramps, first, way)
  local run = {}
  for i = 1, coats.RUN do
    run[i] = ramps[(first - 1 + (i - 1) * way) % #ramps + 1]
  end
  return run
end

---@param bodies gfx.Image
---@param items gfx.Image
---@param ramps snake.Ramp[] a pattern that repeats
---@param first integer the stripe's place in it
---@return snake.Stripe
local function new_stripe(bodies, items, ramps, first)
  local stripe = { trunk = {}, trunk_runs = {}, beads = {}, bead_runs = {} }
  local alone, cell = { ramps[first] }, cell_of(bodies)
  for heading = 1, 4 do
    stripe.trunk[heading] = {}
    for bend = -1, 1 do
      local left_by = direction.rotate(heading, bend)
      local sprite = sheets.body(cell, heading, left_by, sheets.BODY)
      stripe.trunk[heading][left_by] = cut(bodies, sprite, alone, heading)
    end
    local straight = sheets.body(cell, heading, heading, sheets.BODY)
    stripe.trunk_runs[heading] = cut(bodies, straight, run_of(ramps, first, 1), heading)
  end
  -- A trunk's stripes count toward the head, and those of beads away from it.
  for player, bead in ipairs(sheets.BEADS) do
    stripe.beads[player], stripe.bead_runs[player] = cut(items, bead, alone, direction.RIGHT), {}
    for heading = 1, 4 do
      stripe.bead_runs[player][heading] = cut(items, bead, run_of(ramps, first, -1), heading)
    end
  end
  return stripe
end

---@param bodies gfx.Image
---@param items gfx.Image
---@param ramps snake.Ramp[] the rainbow, or one
---@return snake.Coat
local function new_coat(bodies, items, ramps)
  local coat = {}
  for i = 1, #looks.RAINBOW do
    coat[i] = ramps[i] and new_stripe(bodies, items, ramps, i) or coat[1]
  end
  return coat
end

---A coat for `looks.RAINBOW`, and one for each ramp that a plain body can have.
---@param bodies gfx.Image
---@param items gfx.Image
---@return table<table, snake.Coat>
function coats.make(bodies, items)
  local made = { [looks.RAINBOW] = new_coat(bodies, items, looks.RAINBOW) }
  for _, ramp in ipairs(looks.body_ramps()) do
    made[ramp] = made[ramp] or new_coat(bodies, items, { ramp })
  end
  return made
end

return coats
