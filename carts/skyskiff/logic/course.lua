-- The road that a track's layout describes, as a loop of evenly spaced nodes. The physics, the
-- rivals, the lap count, the picture and the minimap all read these, so they cannot disagree.
--
-- A place on the road is a `step`, the nodes since the starting line, which counts on through the
-- laps, and an `offset`, the pixels to the right of the centre line.

local curve = require("logic.curve")
local numbers = require("logic.numbers")

local SPACING = 16
local WIDTHS = { narrow = 0.7, wide = 1.35 }
local LONGEST_GAP, RAMP_NODES = 14, 2

---@class skyskiff.Node: skyskiff.Point
---@field dx number with `dy`, the direction of the road
---@field dy number
---@field angle number
---@field bend number radians that the road turns in a pixel, positive to the right
---@field half number half of the road's width
---@field line number the offset of the racing line
---@field rails table<integer, boolean> by side: -1 is left and 1 is right
---@field wind number the side that it blows toward, or 0
---@field open? boolean
---@field gap? boolean
---@field ice? boolean
---@field ramp? number the pixels that a jump from here must clear
---@field coming? skyskiff.Fixture the next pad or hazard, if it is near

---@class skyskiff.Fixture: skyskiff.Point
---@field kind string
---@field step integer
---@field offset number

---@class skyskiff.Course
---@field layout skyskiff.Layout
---@field is_reversed? boolean
---@field nodes skyskiff.Node[]
---@field count integer
---@field spacing number
---@field fixtures skyskiff.Fixture[]

local course = {}

---@param self skyskiff.Course
---@param step integer
---@return skyskiff.Node
function course.node(self, step) return self.nodes[step % self.count + 1] end

---@param node skyskiff.Node
---@param offset number
---@return number x
---@return number y
function course.beside(node, offset) return node.x - node.dy * offset, node.y + node.dx * offset end

---@param node skyskiff.Node
---@param point skyskiff.Point
---@return number
function course.offset(node, point)
  return (point.y - node.y) * node.dx - (point.x - node.x) * node.dy
end

---The step of the first lap that is nearest to a point.
---@param nodes skyskiff.Point[]
---@param point skyskiff.Point
---@return integer
function course.nearest(nodes, point)
  local best, least = 0, math.huge
  for i = 1, #nodes do
    local dx, dy = nodes[i].x - point.x, nodes[i].y - point.y
    if dx * dx + dy * dy < least then
      best, least = i - 1, dx * dx + dy * dy
    end
  end
  return best
end

---Whether there is an island at a point. Its shore runs between the corners of a tile, as it does
---in the tile's picture.
---@param self skyskiff.Course
---@param x number
---@param y number
---@return boolean
function course.is_land(self, x, y)
  local layout = self.layout
  if x < 0 or y < 0 or x >= layout.width or y >= layout.height then return false end
  local column, row = x / layout.cell, y / layout.cell
  local bits = layout.land:byte(row // 1 * (layout.width // layout.cell) + column // 1 + 1)
  local right, down = column % 1, row % 1
  local top = (bits & 1) * (1 - right) + (bits >> 1 & 1) * right
  local bottom = (bits >> 2 & 1) * (1 - right) + (bits >> 3 & 1) * right
  return top * (1 - down) + bottom * down > 0.45
end

---@param self skyskiff.Course
local function measure(self)
  for step = 0, self.count - 1 do
    local node = course.node(self, step)
    local before, after = course.node(self, step - 1), course.node(self, step + 1)
    node.angle = math.atan(after.y - before.y, after.x - before.x)
    node.dx, node.dy = math.cos(node.angle), math.sin(node.angle)
    local arriving = math.atan(node.y - before.y, node.x - before.x)
    node.bend = 2 * numbers.turn(arriving, node.angle) / self.spacing
    node.half, node.wind = self.layout.road_width / 2, 0
  end
end

---@param self skyskiff.Course
---@param stretch { kind: string, from: skyskiff.Point, to: skyskiff.Point }
local function apply_stretch(self, stretch)
  local kind = stretch.kind
  local first, last =
    course.nearest(self.nodes, stretch.from), course.nearest(self.nodes, stretch.to)
  -- It covers the shorter way round, whichever end was drawn first.
  if (last - first) % self.count > self.count / 2 then
    first, last = last, first
  end
  local length = (last - first) % self.count
  if kind == "gap" then length = math.min(length, LONGEST_GAP) end

  for along = 0, length do
    local node = course.node(self, first + along)
    if WIDTHS[kind] then
      local share = math.min(1, along / 8, (length - along) / 8)
      local eased = (1 - math.cos(share * math.pi)) / 2
      node.half = self.layout.road_width / 2 * (1 + (WIDTHS[kind] - 1) * eased)
    elseif kind == "wind_left" or kind == "wind_right" then
      node.wind = kind == "wind_left" and -1 or 1
    else
      node[kind] = true
    end
  end
  for back = 1, kind == "gap" and RAMP_NODES or 0 do
    course.node(self, first - back).ramp = (length + back + 1) * self.spacing
  end
end

---Rails stand wherever the road has a drop beside it, unless the map says that it is open.
---@param self skyskiff.Course
local function add_rails_and_line(self)
  for step = 0, self.count - 1 do
    local node = course.node(self, step)
    node.rails = {}
    for side = -1, 1, 2 do
      local has_shore = course.is_land(self, course.beside(node, side * (node.half + 14)))
      node.rails[side] = not (node.open or node.gap or has_shore)
    end
    -- A chord across a bend passes on its inside, and that is where the quick line is.
    local inside = course.offset(node, course.node(self, step - 7))
      + course.offset(node, course.node(self, step + 7))
    node.line = numbers.clamp(inside * 0.25, -node.half * 0.4, node.half * 0.4)
  end
end

---@param self skyskiff.Course
local function add_fixtures(self)
  for i, placed in ipairs(self.layout.fixtures) do
    local step = course.nearest(self.nodes, placed)
    local node = course.node(self, step)
    local offset = numbers.clamp(course.offset(node, placed), 16 - node.half, node.half - 16)
    local x, y = course.beside(node, offset)
    local fixture = { kind = placed.kind, step = step, offset = offset, x = x, y = y }
    self.fixtures[i] = fixture
    for back = 0, placed.kind ~= "gate" and 16 or -1 do
      local earlier = course.node(self, step - back)
      if not earlier.coming or (earlier.coming.step - step + back) % self.count > back then
        earlier.coming = fixture
      end
    end
  end
end

---@param layout skyskiff.Layout
---@param is_reversed? boolean
---@return skyskiff.Course
function course.new(layout, is_reversed)
  local points, spacing = curve.through(layout.corners, SPACING)
  local first, nodes = course.nearest(points, layout.start), {}
  for i = 1, #points do
    nodes[i] = points[(first + (is_reversed and 1 - i or i - 1)) % #points + 1]
  end
  local self = {
    layout = layout,
    is_reversed = is_reversed,
    nodes = nodes,
    count = #nodes,
    spacing = spacing,
    fixtures = {},
  }
  measure(self)
  for _, stretch in ipairs(layout.stretches) do
    apply_stretch(self, stretch)
  end
  add_rails_and_line(self)
  add_fixtures(self)
  return self
end

return course
