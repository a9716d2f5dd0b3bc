-- Ways to play that the tests share.
local M = {}

function M.start(rules, preset, seed)
  console.restart({ rules = rules, preset = preset, seed = seed, keep_save = false })
  console.tap("a")
end

function M.aim(column)
  for _ = 1, 10 do
    local cursor = console.inspect().cursor
    if cursor == column then return end
    console.tap(cursor < column and "right" or "left")
  end
  error("the cursor cannot reach column " .. column)
end

function M.play(digits)
  for digit in digits:gmatch("%d") do
    M.aim((tonumber(digit) + 9) % 10 + 1)
    console.tap("a")
  end
end

function M.click(x, y)
  console.mouse(x, y, true)
  console.step()
  console.mouse(x, y, false)
  console.step()
end

function M.moves() return table.concat(console.inspect().moves, " ") end

function M.wait_for_reply()
  for _ = 1, 30 do
    local game = console.inspect()
    if game.state ~= "playing" or game.turn == 1 then return game end
    console.step(4)
  end
  error("the computer did not move")
end

-- Saves rules.toml with one top-level rule changed.
function M.set(rule, value)
  local text = type(value) == "string" and ("%q"):format(value) or tostring(value)
  local edited =
    console.read("rules.toml"):gsub("\n" .. rule .. " = [^\n]*", "\n" .. rule .. " = " .. text, 1)
  assert(console.edit("rules.toml", edited))
  console.step()
end

return M
