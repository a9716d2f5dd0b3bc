-- Each Tetris level against the one below: 100 seeded rounds of versus, with the sides alternating
-- and nothing drawn. The expert plays twice, at its own speed and at that of hard. The environment
-- variable GAMES sets another number of rounds, for a quick look.

local computer = require("logic.computer")
local match = require("logic.match")
local modes = require("logic.modes")

local GAMES = tonumber(os.getenv("GAMES")) or 100
local FRAMES_A_MINUTE = 3600
-- A round that lasts this long is a draw.
local LONGEST = 10 * FRAMES_A_MINUTE
local COUNTS = { "pieces", "attack", "tetrises", "back_to_backs" }

local RUNGS = {
  { "medium", "easy" },
  { "hard", "medium" },
  { "expert", "hard", target = 0.9 },
  { "expert", "hard", note = " at hard's speed", rules = { expert_press_ms = 67 } },
}

-- Plays one round, and adds what each side did to its totals.
local function play(seed, sides)
  local round = match.new(modes.get("versus"), rules, seed)
  local minds, pads = { computer.new(), computer.new() }, {}
  round.ready = 0
  while round.state == "playing" and round.frames < LONGEST do
    for player, side in ipairs(sides) do
      pads[player] = computer.play(minds[player], round.games[player], rules, side.level)
    end
    match.step(round, rules, pads)
    for player, side in ipairs(sides) do
      for _, event in ipairs(round.games[player].events) do
        -- Minis, and spins that clear nothing, are left out.
        local is_t_spin = event.clear and event.clear.spin == "full" and event.clear.lines > 0
        if is_t_spin then side.t_spins = side.t_spins + 1 end
      end
    end
  end
  for player, side in ipairs(sides) do
    side.frames = side.frames + round.frames
    if round.winner == player then side.won = side.won + 1 end
    for _, count in ipairs(COUNTS) do
      side[count] = (side[count] or 0) + round.games[player][count]
    end
  end
end

local function report(side)
  local minutes = side.frames / FRAMES_A_MINUTE
  local pace = "    %-6s %.2f pieces a second, %.1f attack a minute, %.2f attack a piece; "
  local feats = "%d T-spins, %d tetrises, %d back-to-backs"
  print(
    pace:format(
      side.level,
      side.pieces / minutes / 60,
      side.attack / minutes,
      side.attack / side.pieces
    ) .. feats:format(side.t_spins, side.tetrises, side.back_to_backs)
  )
end

for _, rung in ipairs(RUNGS) do
  console.restart({ rules = rung.rules, keep_save = false })
  local upper = { level = rung[1], won = 0, frames = 0, t_spins = 0 }
  local lower = { level = rung[2], won = 0, frames = 0, t_spins = 0 }
  for number = 1, GAMES do
    math.randomseed(number)
    play(math.random(1 << 30), number % 2 == 0 and { upper, lower } or { lower, upper })
  end
  local line = "  %s%s against %s: won %d, drew %d, lost %d; a round took %.0f s on average"
  local drawn, seconds = GAMES - upper.won - lower.won, upper.frames / GAMES / 60
  print(line:format(rung[1], rung.note or "", rung[2], upper.won, drawn, lower.won, seconds))
  report(upper)
  report(lower)
  assert(upper.won >= (rung.target or 0) * GAMES, "the target is 90 wins in 100")
end
