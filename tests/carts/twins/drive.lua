local buttons = { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r" }

for frame = 0, 89 do
  local button, player = buttons[frame // 9 + 1], frame // 9 % 2 + 1
  if frame % 9 == 0 then console.hold(button, player) end
  if frame % 9 == 4 and button ~= "up" then console.release(button, player) end
  if frame == 20 then console.key("k", true) end
  if frame == 24 then console.key("k", false) end
  if frame == 30 then console.stick(0.4, -0.3) end
  if frame == 33 then console.stick(-1, 0.5, 2, "right") end
  if frame == 41 then console.type("é好") end
  if frame == 50 then console.menu(2) end
  console.mouse(frame * 2, frame, frame % 20 > 15)
  console.step()
  print("hash", console.hash())
end

local before = console.hash()
console.step(5)
console.rewind(5)
assert(console.hash() == before)
console.step(3)
print("hash", console.hash(), console.inspect().x)
