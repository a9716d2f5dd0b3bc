local t = require("tests.support.table")

test("every level takes a win, and all but easy block one", function()
  for _, level in ipairs({ "easy", "medium", "hard", "perfect" }) do
    t.start({ opponent = level, opening = "1717278" })
    assert(t.wait_for_reply().winner == 2, level)
    t.start({ opponent = level, opening = "17171" })
    assert(level == "easy" or t.wait_for_reply().moves[6] == 1, level)
  end
end)

test("a person cannot move for the computer", function()
  t.start({ opponent = "hard", starts = "yellow" })
  console.tap("a")
  console.tap("down")
  assert(t.moves() == "" and #t.wait_for_reply().moves == 1)
end)

test("undo goes back to the person's turn, even while the computer thinks", function()
  t.start({ opponent = "medium" })
  t.play("4")
  local reply = t.wait_for_reply().moves[2]
  console.tap("b")
  assert(t.moves() == "")
  t.play("1")
  console.tap("b")
  console.step(60)
  assert(t.moves() == "")
  t.play("4")
  assert(t.wait_for_reply().moves[2] == reply, "the same position gets the same move")
end)

test("the opponent can be changed in the middle of its turn", function()
  t.start()
  t.set("opponent", "hard")
  t.play("4")
  t.set("opponent", "human")
  console.step(60)
  assert(t.moves() == "4")
  t.set("opponent", "easy")
  assert(#t.wait_for_reply().moves == 2)
end)

test("`perfect` opens in the centre and wins", function()
  t.start({ opponent = "perfect", starts = "yellow" }, "standard")
  assert(t.wait_for_reply().moves[1] == 4)
  for turn = 1, 60 do
    if t.wait_for_reply().state ~= "playing" then break end
    t.play(tostring(turn * 3 % 7 + 1))
  end
  assert(console.inspect().winner == 2)
end)

test("the top level is only called perfect on the standard board", function()
  t.start({ opponent = "perfect" })
  assert(console.inspect().opponent == "Master")
end)

local function analysis()
  console.step(60)
  local marks = {}
  for i, it in ipairs(console.inspect().analysis) do
    marks[i] = it.column .. it.ending .. it.moves
  end
  return table.concat(marks, " ")
end

test("analysis gives the known values of the empty board, and `x` turns it on and off", function()
  t.start(nil, "standard")
  assert(analysis() == "")
  console.tap("x")
  assert(analysis() == "1loss20 2loss21 3draw21 4win21 5draw21 6loss21 7loss20")
  console.tap("x")
  assert(analysis() == "")
end)

test("analysis counts moves from now, and skips a full column", function()
  t.start({ analysis = true, opening = "444444171717" }, "standard")
  assert(analysis():match("^1win1 2loss1 3loss1 5loss1 6loss1 7"))
end)

test("there is no analysis on other boards", function()
  t.start({ analysis = true })
  assert(analysis() == "")
end)
