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
