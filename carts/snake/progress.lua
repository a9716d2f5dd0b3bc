-- The campaign's saved records. A board has three stars: for clearing it, for clearing it with the
-- golden apple, and for clearing it within par. They may be earned in different runs.

local worlds = require("boards.worlds")

---Where a board is in the campaign, and what the player has done there.
---@class snake.Record
---@field design snake.Design
---@field world integer
---@field number integer its place in its world
---@field open boolean
---@field cleared boolean
---@field gold boolean
---@field steps? integer the fewest that it was cleared in
---@field stars integer

-- This many uncleared boards are open, so that one hard board never bars the way.
local OPEN_AHEAD = 2

local progress = {}

---@param design snake.Design
---@param steps? integer
---@return boolean
function progress.is_within_par(design, steps)
  return steps ~= nil and steps <= (design.par or math.huge)
end

---Every board's record, in the campaign's order.
---@return snake.Record[] records
---@return integer stars in all
---@return integer cleared how many boards
function progress.read()
  local records, stars, cleared = {}, 0, 0
  for world_number, world in ipairs(worlds) do
    for number, design in ipairs(world.boards) do
      local record = {
        design = design,
        world = world_number,
        number = number,
        cleared = save.read("cleared " .. design.name) ~= nil,
        gold = save.read("gold " .. design.name) ~= nil,
        steps = save.read("steps " .. design.name),
      }
      record.open = record.cleared or #records - cleared < OPEN_AHEAD
      record.stars = (record.cleared and 1 or 0)
        + (record.gold and 1 or 0)
        + (progress.is_within_par(design, record.steps) and 1 or 0)
      stars, cleared = stars + record.stars, cleared + (record.cleared and 1 or 0)
      table.insert(records, record)
    end
  end
  return records, stars, cleared
end

---Saves a win. A marked run, such as a rewound one, opens the next board but earns no other star.
---@param now snake.CampaignGame
function progress.save(now)
  local name = now.design.name
  save.record("cleared " .. name, 1)
  if not scores.marked() then
    if now.gold == "eaten" then save.record("gold " .. name, 1) end
    save.record("steps " .. name, now.steps, { lowest = true })
  end
  local _, stars = progress.read()
  save.record("stars", stars)
end

return progress
