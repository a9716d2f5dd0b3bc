-- How many frames Klotski takes to deal each daily layout of 2027, and how many of them differ.

local board = require("logic.board")
local daily = require("logic.daily")
local solver = require("logic.solver")
local think = require("cartwheel.think")

local NEW_YEAR = 20819
local longest, different, seen = 0, 0, {}

for day = NEW_YEAR, NEW_YEAR + 364 do
  local thought = think.start(daily.layout, day)
  while not thought.done do
    think.update(thought, solver.NODES_A_FRAME)
  end
  local key = solver.key(board.parse(thought.answer.board))
  if not seen[key] then different = different + 1 end
  seen[key] = true
  longest = math.max(longest, thought.frames)
end
print(("  %d different layouts; the longest deal took %d frames"):format(different, longest))
