-- Each preset's speeds and scores, from rules.toml itself, food by food.

local endless = require("modes.endless")
local game = require("logic.game")

-- `steps` lists the milliseconds a step at each level.
local PRESETS = {
  classic = { foods = 4, points = 10, steps = { 900, 800, 700, 600, 500, 400, 300, 200 } },
  arcade = { foods = 5, points = 10, steps = { 400, 340, 280, 220, 160, 100 } },
  timed = { foods = 5, points = 1, steps = { 100 } },
  wrap = { foods = 5, points = 10, steps = { 300, 250, 200, 150, 100, 50 }, won_at = 25 },
}

for name, preset in pairs(PRESETS) do
  test(name .. " speeds up and scores as it should", function()
    console.restart({ preset = name, rules = { width = 60 } })
    local now = endless.new(rules, 1)
    local one = now.snakes[1]
    for foods = 1, preset.won_at or 40 do
      assert(now.state == "playing")
      now.foods = {}
      game.serve(now, { x = one.body[1].x + 1, y = one.body[1].y })
      repeat
        game.update(now, rules)
      until now.eaten == foods
      local level = math.min(1 + foods // preset.foods, #preset.steps)
      assert(game.step_ms(now, one, rules) == preset.steps[level], foods .. " foods")
      assert(one.score == foods * preset.points)
    end
    assert(now.state == (preset.won_at and "won" or "playing"))
  end)
end
