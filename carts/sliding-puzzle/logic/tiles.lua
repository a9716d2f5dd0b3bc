-- A tray of tiles, as a list of their numbers in reading order. The gap is 0, and its home is last.

local tiles = {}

---@param size integer
---@return integer[]
function tiles.solved(size)
  local list = {}
  for cell = 1, size * size do
    list[cell] = cell % (size * size)
  end
  return list
end

---@param cell integer
---@param size integer
---@return integer column
---@return integer row
function tiles.place(cell, size) return (cell - 1) % size + 1, (cell - 1) // size + 1 end

---@param column integer
---@param row integer
---@param size integer
---@return integer
function tiles.cell(column, row, size) return (row - 1) * size + column end

---How many steps apart two cells are.
---@param a integer
---@param b integer
---@param size integer
---@return integer
function tiles.distance(a, b, size)
  local across, down = (a - 1) % size - (b - 1) % size, (a - 1) // size - (b - 1) // size
  return math.abs(across) + math.abs(down)
end

---@param list integer[]
---@param tile integer
---@return integer cell
function tiles.find(list, tile)
  local cell = 1
  while list[cell] ~= tile do
    cell = cell + 1
  end
  return cell
end

---How many tiles are at home.
---@param list integer[]
---@return integer
function tiles.at_home(list)
  local count = 0
  for cell, tile in ipairs(list) do
    if tile == cell then count = count + 1 end
  end
  return count
end

---Half of all arrangements can be solved. A step sideways keeps the count of pairs that are out of
---order, and a step up or down passes `size - 1` tiles.
---@param list integer[]
---@param size integer
---@return boolean
function tiles.is_solvable(list, size)
  local _, gap_row = tiles.place(tiles.find(list, 0), size)
  local swaps = (size - gap_row) * (size - 1)
  for i = 1, #list do
    for j = i + 1, #list do
      if list[j] ~= 0 and list[j] < list[i] then swaps = swaps + 1 end
    end
  end
  return swaps % 2 == 0
end

---Any solvable arrangement with at most `size` tiles at home, each as likely as the next.
---@param size integer
---@return integer[]
function tiles.shuffled(size)
  local list = tiles.solved(size)
  repeat
    for i = #list, 2, -1 do
      local j = math.random(i)
      list[i], list[j] = list[j], list[i]
    end
  until tiles.is_solvable(list, size) and tiles.at_home(list) <= size
  return list
end

---The step from the gap toward `cell`, if a tile there can slide: it must be in line with the gap.
---@param list integer[]
---@param size integer
---@param cell integer
---@return integer? step in cells
---@return integer gap
function tiles.line(list, size, cell)
  local gap = tiles.find(list, 0)
  if cell == gap then return nil, gap end
  local sign = cell > gap and 1 or -1
  if (cell - 1) // size == (gap - 1) // size then return sign, gap end
  return (cell - gap) % size == 0 and sign * size or nil, gap
end

---Slides the tile in `cell`, and all between it and the gap, one step toward the gap.
---@param list integer[]
---@param size integer
---@param cell integer
---@return integer count how many tiles moved
function tiles.slide(list, size, cell)
  local step, gap = tiles.line(list, size, cell)
  if not step then return 0 end
  for at = gap, cell - step, step do
    list[at] = list[at + step]
  end
  list[cell] = 0
  return (cell - gap) // step
end

return tiles
