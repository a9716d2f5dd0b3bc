-- The campaign: its worlds in order, each with a file of boards. Save a change to a map while you
-- play it, and the same snake goes on. `snake.Design` in logic/map.lua lists a board's fields.
--
--   .        floor
--   #        wall
--   > v < ^  where the snake's head starts, and its heading
--   1 to 9   food: all the 1s come out first, then the 2s, and so on
--   *        the golden apple, which comes out for a while when half of the food is eaten
--   @ & %    portals, in pairs
--   a b      keys: taking every a opens the doors A, and every b the doors B
--   - |      burrs, which roll across or down

---@class snake.World
---@field name string
---@field look string one of those in view/looks.lua
---@field boards snake.Design[]

---@type snake.World[]
return {
  { name = "The Garden", look = "garden", boards = require("boards.garden") },
  { name = "The Pond", look = "pond", boards = require("boards.pond") },
  { name = "The Tombs", look = "desert", boards = require("boards.tombs") },
  { name = "The Glacier", look = "snow", boards = require("boards.glacier") },
  { name = "Night City", look = "city", boards = require("boards.city") },
}
