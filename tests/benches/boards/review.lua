-- How many frames Reversi's review takes, over seeded games in which one move in five is careless.

local computer = require("logic.computer")
local game = require("logic.game")
local review = require("logic.review")

for seed = 1, 12 do
  math.randomseed(seed)
  local now = game.new(8)
  while now.state == "playing" do
    local level = math.random(5) == 1 and "easy" or "medium"
    game.play(now, computer.choose(computer.question(now, level, rules)), true)
  end
  local analysis, rough = review.new(now, true), nil
  repeat
    review.update(analysis, rules)
    rough = rough or analysis.verdicts[1] and analysis.thought.frames
  until review.is_done(analysis)
  print(("  rough after %d frames, done after %d"):format(rough, analysis.thought.frames))
end
