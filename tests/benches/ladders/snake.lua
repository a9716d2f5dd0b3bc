-- Snake's computer levels, each against the one below, and then every seat against its equals.
-- Each round has its own seed, and the arenas take turns.

local arenas = require("boards.arenas")
local battle = require("modes.battle")
local game = require("logic.game")

local DUELS, FOUR_WAY_ROUNDS = 120, 300
-- Four equally likely seats pass this chi-squared value (3 degrees of freedom) once in 100 tries.
local MOST_CHI_SQUARED = 11.34

local function winner_of(seed, seats)
  math.randomseed(seed)
  local now = battle.new(rules, arenas[seed // 2 % #arenas + 1], seats)
  while now.state == "playing" do
    game.update(now, rules)
  end
  return now.winner
end

for _, pair in ipairs({ { "medium", "easy" }, { "hard", "medium" } }) do
  local won, drawn = 0, 0
  for seed = 1, DUELS do
    local seat = seed % 2 + 1
    local winner = winner_of(seed, { [seat] = pair[1], [3 - seat] = pair[2] })
    won, drawn = won + (winner == seat and 1 or 0), drawn + (winner and 0 or 1)
  end
  local line = "  %s against %s: won %d, drew %d, lost %d"
  print(line:format(pair[1], pair[2], won, drawn, DUELS - won - drawn))
  assert(won >= DUELS * 2 / 3, "the target is two wins in three")
end

for _, level in ipairs({ "easy", "hard" }) do
  local wins, decided = { 0, 0, 0, 0 }, 0
  for seed = 1, FOUR_WAY_ROUNDS do
    local winner = winner_of(seed, { level, level, level, level })
    if winner then
      wins[winner], decided = wins[winner] + 1, decided + 1
    end
  end
  local chi_squared = 0
  for _, won in ipairs(wins) do
    chi_squared = chi_squared + (won - decided / 4) ^ 2 / (decided / 4)
  end
  local line = "  four %s: the seats won %s, with %d draws; chi-squared %.1f"
  print(line:format(level, table.concat(wins, ", "), FOUR_WAY_ROUNDS - decided, chi_squared))
  assert(chi_squared < MOST_CHI_SQUARED, "a seat has an advantage")
end
