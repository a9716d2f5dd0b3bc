-- Finds a way through a campaign board, and plays it by the console's buttons. A board leaves
-- nothing to chance, so a way that works in a copy of the game works in the cart.

local campaign = require("modes.campaign")
local computer = require("logic.computer")
local direction = require("logic.direction")
local game = require("logic.game")
local snake = require("logic.snake")

local pilot = {}

-- One try, mostly by the hard computer. The easy one takes a few steps, so that tries differ.
function pilot.try(design, most_steps)
  local copy, headings = campaign.new(rules, design), {}
  local one = copy.snakes[1]
  while copy.state == "playing" and copy.steps < most_steps do
    local steps = copy.steps
    headings[steps + 1] = computer.choose(copy, one, math.random(10) == 1 and "easy" or "hard")
    snake.turn(one, headings[steps + 1])
    repeat
      game.update(copy, rules)
    until copy.steps > steps or copy.state ~= "playing"
  end
  return copy.state == "won" and copy.gold == "eaten" and headings
end

-- The heading of each step, for a run that earns all three stars.
function pilot.plan(design)
  for _ = 1, 200 do
    local headings = pilot.try(design, design.par)
    if headings then return headings end
  end
  error("found no way to earn three stars on " .. design.name)
end

function pilot.play(headings)
  for step, heading in ipairs(headings) do
    console.hold(direction.BUTTON[heading])
    repeat
      console.step()
      local now = console.inspect()
    until now.steps == step or now.state ~= "playing"
    if headings[step + 1] ~= heading then console.release(direction.BUTTON[heading]) end
  end
end

return pilot
