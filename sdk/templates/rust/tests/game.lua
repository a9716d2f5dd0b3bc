-- Run these with `cartwheel test .`. Each test starts with a fresh game.

test("the ship flies at ship_speed, and `a` turns it round", function()
  console.restart({ rules = { ship_speed = 3 } })
  console.step(10)
  assert(console.inspect().ship == 30)
  console.tap("a")
  assert(console.inspect().ship == 24)
end)

test("a star scores", function()
  console.step(45)
  assert(console.inspect().score == 1)
end)
