-- Run these with `cartwheel test .`. Each test starts with a fresh game.

test("the bee flies at bee_speed", function()
  console.restart({ rules = { bee_speed = 2 } })
  local before = console.inspect().bee.y
  console.hold("up")
  console.step(10)
  assert(console.inspect().bee.y == before - 20)
end)

test("a flower scores and wakes a beetle", function()
  console.restart({ rules = { bee_speed = 2 } })
  console.hold("right")
  console.step(30)
  local game = console.inspect()
  assert(game.score == 1)
  assert(#game.beetles == 1)
end)

test("a beetle ends the game, and a starts another", function()
  console.restart({ rules = { beetle_speed = 0, bee_speed = 2 } })
  console.hold("right")
  console.step(30)
  console.release("right")
  for _ = 1, 300 do
    local game = console.inspect()
    if game.over then break end
    local dx, dy = game.beetles[1].x - game.bee.x, game.beetles[1].y - game.bee.y
    if math.abs(dx) > 2 then console.tap(dx < 0 and "left" or "right") end
    if math.abs(dy) > 2 then console.tap(dy < 0 and "up" or "down") end
    console.step()
  end
  assert(console.inspect().over)
  console.step(31)
  console.tap("a")
  assert(console.inspect().score == 0 and not console.inspect().over)
end)
