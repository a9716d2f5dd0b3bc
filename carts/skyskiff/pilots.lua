-- The eight pilots. The computer flies those whom no player has taken, and logic/driver.lua says
-- what it makes of these numbers. A player's skiff is the same whoever flies it.

---@class skyskiff.Pilot
---@field name string
---@field motto string
---@field hull integer the darkest colour of a ramp
---@field sail integer
---@field rig integer which art/skiff-N.png
---@field pace number how near to its class's speed it dares to go
---@field nerve number from 0 to 1: how readily it drifts, and how well it starts
---@field line number from 0 to 1: how closely it hugs the inside of a bend
---@field wander number from 0 to 1: how far it weaves across the road
---@field greed number from 0 to 1: how far it goes out of its way for a pad
---@field temper number from 0, which steers round the skiff ahead, to 1, which rams it
---@field blocking number from 0 to 1: how far it moves across the skiff behind

-- stylua: ignore
---@type skyskiff.Pilot[]
return {
  { name = "Pip", motto = "New to the sky, and quick to learn.", hull = 4, sail = 0, rig = 1,
    pace = 0.98, nerve = 0.7, line = 0.7, wander = 0.15, greed = 0.6, temper = 0, blocking = 0 },
  { name = "Gale", motto = "The champion. Never off the line.", hull = 20, sail = 0, rig = 2,
    pace = 1.03, nerve = 0.9, line = 1, wander = 0, greed = 0.7, temper = 0, blocking = 0 },
  { name = "Ember", motto = "Takes every bend sideways.", hull = 8, sail = 12, rig = 1,
    pace = 0.99, nerve = 1, line = 0.8, wander = 0.1, greed = 0.5, temper = 0.2, blocking = 0 },
  { name = "Nyx", motto = "Shuts the door as you try to pass.", hull = 28, sail = 28, rig = 2,
    pace = 1, nerve = 0.8, line = 0.8, wander = 0.05, greed = 0.4, temper = 0.2, blocking = 0.7 },
  { name = "Tora", motto = "Goes through you, not round you.", hull = 12, sail = 4, rig = 1,
    pace = 1, nerve = 0.6, line = 0.5, wander = 0.1, greed = 0.4, temper = 1, blocking = 0.3 },
  { name = "Moss", motto = "Cannot pass a boost pad by.", hull = 16, sail = 16, rig = 2,
    pace = 0.96, nerve = 0.7, line = 0.5, wander = 0.2, greed = 1, temper = 0, blocking = 0 },
  { name = "Pebble", motto = "Steady, tidy and hard to shake off.", hull = 24, sail = 20, rig = 1,
    pace = 0.99, nerve = 0.3, line = 0.9, wander = 0, greed = 0.5, temper = 0, blocking = 0.1 },
  { name = "Bao", motto = "Is mostly here for the view.", hull = 0, sail = 8, rig = 2,
    pace = 0.95, nerve = 0.5, line = 0.2, wander = 0.45, greed = 0.3, temper = 0.4, blocking = 0 },
}
