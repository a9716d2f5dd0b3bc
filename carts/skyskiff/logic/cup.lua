-- A cup: several races, with points for each place.

local POINTS = { 10, 8, 6, 5, 4, 3, 2, 1 }

---@class skyskiff.Entry
---@field pilot integer
---@field player? integer
---@field points? integer
---@field gained? integer in the latest race

---@class skyskiff.Cup
---@field number integer in `cup.ALL`
---@field round integer
---@field standings skyskiff.Entry[] the leader first

local cup = {}

---Tracks are numbered as in tracks.lua.
cup.ALL = {
  { name = "Kite Cup", blurb = "Windmills, lanterns and dunes.", tracks = { 1, 2, 3 } },
  { name = "Comet Cup", blurb = "Ice, fire and neon.", tracks = { 4, 5, 6 } },
  { name = "Grand Tour", blurb = "All six tracks.", tracks = { 1, 2, 3, 4, 5, 6 } },
}

cup.WIN_POINTS = POINTS[1]

---@param number integer
---@param grid skyskiff.Entry[]
---@return skyskiff.Cup
function cup.new(number, grid)
  local standings = {}
  for i, entry in ipairs(grid) do
    standings[i] = { pilot = entry.pilot, player = entry.player, points = 0, gained = 0 }
  end
  return { number = number, round = 1, standings = standings }
end

---Adds a race's points. Of two pilots who are level, the one who did better in it goes ahead.
---@param self skyskiff.Cup
---@param order { pilot: integer }[] the winner first
function cup.score(self, order)
  for place, craft in ipairs(order) do
    for _, entry in ipairs(self.standings) do
      if entry.pilot == craft.pilot then
        entry.gained = POINTS[place] or 0
        entry.points = entry.points + entry.gained
      end
    end
  end
  table.sort(self.standings, function(a, b)
    if a.points ~= b.points then return a.points > b.points end
    return a.gained > b.gained
  end)
end

---The grid of the next race. The leader starts last, and so always has some passing to do.
---@param self skyskiff.Cup
---@return skyskiff.Entry[]
function cup.grid(self)
  local grid = {}
  for i, entry in ipairs(self.standings) do
    grid[self.round == 1 and i or #self.standings + 1 - i] = entry
  end
  return grid
end

---@param self skyskiff.Cup
---@return boolean
function cup.is_last_round(self) return self.round >= #cup.ALL[self.number].tracks end

return cup
