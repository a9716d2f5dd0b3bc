-- Each Reversi level against the one below: 100 seeded games, with the colours alternating. Four
-- random moves open each game, so that no two are alike.

local board = require("logic.board")
local computer = require("logic.computer")
local game = require("logic.game")
local think = require("cartwheel.think")

local function choose(now, level, longest)
  if #now.history < 4 then
    local squares = board.list(game.moves(now))
    return squares[math.random(#squares)]
  end
  local thought = think.start(computer.choose, computer.question(now, level, rules))
  while not thought.done do
    think.update(thought, computer.NODES_A_FRAME)
  end
  local phase = 60 - #now.history <= rules.exact_squares and "ending" or "middle"
  longest[phase] = math.max(longest[phase], thought.frames)
  return thought.answer
end

for _, pair in ipairs({ { "medium", "easy" }, { "hard", "medium" } }) do
  local won, drawn, longest = 0, 0, { middle = 0, ending = 0 }
  for seed = 1, 100 do
    math.randomseed(seed)
    local now, side = game.new(8), seed % 2 + 1
    while now.state == "playing" do
      local level = pair[now.position.turn == side and 1 or 2]
      assert(game.play(now, choose(now, level, longest), true))
    end
    won, drawn = won + (now.winner == side and 1 or 0), drawn + (now.winner and 0 or 1)
  end
  local line = "  %s against %s: won %d, drew %d, lost %d; longest thought %d frames, %d in endings"
  local lost = 100 - won - drawn
  print(line:format(pair[1], pair[2], won, drawn, lost, longest.middle, longest.ending))
  assert(won >= 80, "the target is 80 wins")
end
