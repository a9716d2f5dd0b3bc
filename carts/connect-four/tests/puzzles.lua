local plain = require("tests.support.plain")
local t = require("tests.support.table")

local function puzzle() return console.inspect().puzzle end

local function open(number)
  console.tap("l")
  t.click(63 + 19 * ((number - 1) % 10), 31 + 17 * ((number - 1) // 10))
  assert(puzzle().number == number)
end

local function answers()
  local game = console.inspect()
  return plain.winning_columns(game.moves, game.puzzle.moves_left)
end

local function drop(column)
  t.play(tostring(column))
  for _ = 1, 20 do
    if puzzle().stage ~= "waiting" then return puzzle().stage end
    console.step(4)
  end
  error("the move was not judged")
end

local function hint()
  console.tap("x")
  console.step()
  return puzzle().hint
end

local function solve(choose)
  while puzzle().stage ~= "solved" do
    assert(drop(choose()) ~= "wrong")
  end
  console.step(32)
end

local function first_answer() return answers()[1] end

test("any move that wins in time is accepted, and the defence takes every move", function()
  local choices = 0
  open(1)
  for number = 1, 20 do
    for _, pick in ipairs({ math.min, math.max }) do
      solve(function()
        local left, winning = puzzle().moves_left, answers()
        assert(left == 1 or #plain.winning_columns(console.inspect().moves, left - 1) == 0)
        if #winning > 1 and left > 1 then choices = choices + 1 end
        return pick(table.unpack(winning))
      end)
      assert(puzzle().number == number and puzzle().moves_left == 0)
      console.tap("y")
      if pick == math.max then
        console.tap("b")
        open(number + 1)
      else
        console.tap("a")
      end
    end
  end
  assert(choices > 0, "no puzzle had two ways on")
end)

test("every other first move is wrong, is answered, and is taken back", function()
  open(2)
  local before, answer = t.moves(), first_answer()
  local discs = #console.inspect().moves
  for column = 1, 7 do
    if column ~= answer then
      assert(drop(column) == "wrong")
      console.step(20)
      assert(#console.inspect().moves == discs + 2)
      console.tap("a")
      assert(t.moves() == before and puzzle().stage == "choosing" and puzzle().moves_left == 2)
    end
  end
  assert(puzzle().errors == 6)
end)

test("a hint names the winning column, and counts once in a position", function()
  open(11)
  assert(hint() == first_answer() and console.inspect().cursor == first_answer())
  hint()
  assert(puzzle().hints == 1)
  drop(first_answer())
  assert(puzzle().hint == nil)
end)

test(
  "progress is saved, a star is never lost, and the picker opens at the first unsolved",
  function()
    open(1)
    solve(first_answer)
    console.tap("a")
    solve(hint)
    console.restart()
    open(1)
    solve(hint)
    console.restart()
    console.tap("l")
    local picker = console.inspect().picker
    assert(
      table.concat(picker.marks, " ", 1, 3) == "starred solved unsolved" and picker.chosen == 3
    )
  end
)

test("the last puzzle leads back to the picker, whatever the rules are", function()
  console.restart({ preset = "five", rules = { opponent = "easy", starts = "yellow" } })
  open(60)
  assert(console.inspect().width == 7 and console.inspect().turn == 1)
  solve(hint)
  console.tap("a")
  assert(console.inspect().picker.marks[60] == "solved")
end)

test("the daily puzzles depend only on the day, and each hint costs the penalty", function()
  local function run(day, rules)
    console.restart({ daily = day, rules = rules })
    console.tap("a")
    local positions = {}
    for number = 1, 5 do
      positions[number] = t.moves()
      assert(puzzle().moves_left == number + 1)
      solve(hint)
      console.tap("a")
    end
    -- There are 2 + 3 + 4 + 5 + 6 hints, and a few frames of choosing for each.
    local daily = console.inspect().daily
    assert(daily.is_finished and daily.seconds > 20 * 30 and daily.seconds < 20 * 30 + 3)
    return table.concat(positions, "/")
  end
  local positions = run(20000)
  assert(run(20000, { opponent = "hard", starts = "yellow", analysis = true }) == positions)
  assert(run(20001) ~= positions)
end)
