-- Five SDK modules: noise makes the land, crabs arrive on a schedule and follow a flow field,
-- vectors move them, and the camera follows you.

local camera = require("cartwheel.camera")
local noise = require("cartwheel.noise")
local path = require("cartwheel.path")
local schedule = require("cartwheel.schedule")
local vector = require("cartwheel.vector")

local SIZE, CELL = 64, 8

---@param column integer
---@param row integer
---@return number height below 0 is sea
local function height(column, row) return noise.fractal(column / 11, row / 11, 3, 4) + 0.14 end

local land = gfx.new_image(SIZE, SIZE)
local grid = path.grid(
  SIZE,
  SIZE,
  function(column, row) return height(column, row) < 0 end,
  { diagonal = true }
)
local view = camera.new({ bounds = { x = 0, y = 0, w = SIZE * CELL, h = SIZE * CELL }, ease = 0.1 })
local later, you, crabs = schedule.new(), vector.new(272, 200), {}
local field = path.field(grid, {})

---@param point cartwheel.Point
---@return integer column
---@return integer row
local function cell_of(point)
  local column, row = math.floor(point.x / CELL), math.floor(point.y / CELL)
  return column + 1, row + 1
end

local function add_crab()
  local at = you + vector.from_angle(math.random() * 2 * math.pi, 110)
  if #crabs < 40 and path.distance(field, cell_of(at)) then table.insert(crabs, { at = at }) end
end

function _init()
  gfx.target(land)
  for row = 1, SIZE do
    for column = 1, SIZE do
      local level = height(column, row)
      gfx.pixel(
        column - 1,
        row - 1,
        level < -0.1 and 21 or level < 0 and 22 or level < 0.08 and 15 or level < 0.35 and 18 or 17
      )
    end
  end
  gfx.target()
  schedule.every(later, 6, add_crab)
end

function _update()
  local next = you + vector.new(input.stick()):limited(1) * 1.2
  if height(cell_of(next)) >= 0 then you = next end
  local column, row = cell_of(you)
  field = path.field(grid, { { column = column, row = row } })
  for _, crab in ipairs(crabs) do
    crab.at = crab.at + vector.new(path.step(field, cell_of(crab.at))):normalized() * 0.5
  end
  schedule.update(later)
  camera.follow(view, you.x, you.y)
end

function _draw()
  camera.apply(view)
  gfx.blit(land, 0, 0, { scale = CELL })
  for _, crab in ipairs(crabs) do
    gfx.line(crab.at.x - 5, crab.at.y + 1, crab.at.x + 4, crab.at.y + 1, 4)
    gfx.ellipse_fill(crab.at.x - 3, crab.at.y - 2, 6, 5, 6)
  end
  gfx.circle_fill(you.x, you.y, 5, 24)
  gfx.circle_fill(you.x, you.y, 4, 3)
end
