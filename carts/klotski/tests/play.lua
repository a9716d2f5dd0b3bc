-- The whole cart, played through its buttons and the mouse.

local board = require("logic.board")
local daily = require("logic.daily")
local layouts = require("logic.layouts")
local lessons = require("logic.lessons")
local solver = require("logic.solver")

local HENG_DAO_LI_MA = 27

local function taps(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end

local function begin(rules, preset)
  console.restart({ rules = rules, preset = preset, keep_save = false })
  assert(taps("a").state == "playing")
end

local function mouse(cell, down)
  local column, row = board.place(cell)
  console.mouse(column * 36 - 5, row * 36 - 5, down)
  console.step()
end

local function drag(from, to)
  mouse(from, true)
  mouse(to, true)
  mouse(to, false)
  return console.inspect()
end

local function cell_of(now, index) return board.cell(now.pieces[index].x, now.pieces[index].y) end

test("buttons take a piece, steer it round a corner as one move, and undo it", function()
  begin({ layout = HENG_DAO_LI_MA })
  assert(console.inspect().name == "Heng Dao Li Ma" and not taps("a").held)
  local now = taps("down down a down right right")
  assert(now.held == 7 and cell_of(now, 7) == 18 and now.moves == 1)
  assert(not taps("a").held)
  now = taps("b")
  assert(cell_of(now, 7) == 13 and now.moves == 0)
end)

test("a drag goes as far as it can, and a click slides a piece that has one way to go", function()
  begin({ layout = HENG_DAO_LI_MA })
  assert(cell_of(drag(16, 19), 9) == 18)
  local now = drag(8, 8)
  assert(cell_of(now, 4) == 12 and now.moves == 2 and not now.held)
  assert(drag(13, 13).moves == 3)
end)

test("par earns three stars, which are saved, and the result leads to the next layout", function()
  begin({ layout = 1 })
  for _, move in ipairs(solver.solve(solver.key(board.parse(layouts[1].board)))) do
    drag(move.from, move.to)
  end
  local now = taps(("a "):rep(14))
  assert(now.state == "won" and now.moves == 22 and now.stars == 3)
  console.step(140)
  assert(console.inspect().rank == 1 and taps("a").layout == 2)
  console.restart({ keep_save = true, rules = { layout = 0 } })
  assert(console.inspect().layout == 2)
  now = taps("down left")
  assert(now.layout == 1 and now.best == 22 and now.stars == 3)
end)

test("the hint button alone solves a layout in par, for one star", function()
  begin({ layout = 5 })
  for _ = 1, 100 do
    if taps("x").state == "won" then break end
  end
  local now = console.inspect()
  assert(now.state == "won" and now.moves == now.par and now.stars == 1 and not now.best)
end)

test("an unfinished game outlasts another layout and a restart, with its undo", function()
  begin({ layout = HENG_DAO_LI_MA })
  drag(13, 18)
  drag(16, 13)
  console.menu(2)
  assert(taps("left a").layout == HENG_DAO_LI_MA - 1)
  console.restart({ keep_save = true, rules = { layout = 0 } })
  local now = taps("down right a")
  assert(now.layout == HENG_DAO_LI_MA and now.moves == 2 and cell_of(now, 9) == 13)
  assert(cell_of(taps("b"), 9) == 16)
  console.menu(1)
  assert(console.inspect().moves == 0)
end)

test("in a pursuit there are no hints, and the move after twice par loses", function()
  begin({ layout = HENG_DAO_LI_MA }, "pursuit")
  assert(not taps("x").thinking and not console.inspect().hint)
  local shuttle = { { 16, 17 }, { 19, 18 }, { 17, 16 }, { 18, 19 } }
  for move = 0, 161 do
    assert(drag(table.unpack(shuttle[move % 4 + 1])).state == "playing")
  end
  assert(drag(17, 16).state == "over")
  console.step(60)
  local now = taps("a")
  assert(now.state == "playing" and now.layout == HENG_DAO_LI_MA and now.moves == 0)
end)

test("the picker stops at the last layout", function()
  assert(taps("down down down a " .. ("right down "):rep(9) .. "a").layout == #layouts)
  assert(console.inspect().state == "playing")
end)

test("a hint being worked out survives a rewind and a reload", function()
  local function outcome(disturb)
    begin({ layout = HENG_DAO_LI_MA })
    taps("x")
    console.step(10)
    assert(console.inspect().thinking)
    disturb()
    while console.inspect().thinking do
      console.step()
    end
    local hint = console.inspect().hint
    return ("%d %d %d %d"):format(hint.piece, hint.to.x, hint.to.y, console.frame())
  end
  local plain, edited = outcome(function() end), "--\n" .. console.read("logic/solver.lua")
  assert(plain == outcome(function() console.rewind(5) end))
  assert(plain == outcome(function() assert(console.edit("logic/solver.lua", edited)) end))
end)

test("stars outlast a rewind to before they were earned", function()
  begin({ layout = 1 })
  local moves = solver.solve(solver.key(board.parse(layouts[1].board)))
  local start = console.frame()
  for _, move in ipairs(moves) do
    drag(move.from, move.to)
  end
  console.rewind(console.frame() - start)
  assert(drag(moves[1].from, moves[1].to).moves == 1)
  console.restart({ keep_save = true })
  assert(console.inspect().best == 22 and console.inspect().stars == 3)
end)

local function solve(layout)
  for _, move in ipairs(solver.solve(solver.key(board.parse(layout.board)))) do
    drag(move.from, move.to)
  end
  console.step(140)
  return console.inspect()
end

test("a new player is led through the five lessons to layout 1", function()
  begin({})
  for number, lesson in ipairs(lessons) do
    local now = solve(lesson)
    assert(now.lesson == number and now.layout == 0 and now.stars == 3 and not now.rank)
    taps("a")
  end
  local now = console.inspect()
  assert(now.layout == 1 and now.name == "The Retinue" and not now.lesson)
end)

test("the picker has the lessons above the first six layouts", function()
  assert(taps("down down down a " .. ("right "):rep(6)).lesson == 5)
  assert(taps("down").layout == 5 and taps("right up").lesson == 5)
end)

test("the next layout goes on from where it was left", function()
  begin({ layout = 1 })
  drag(18, 16)
  console.menu(3)
  taps("down left a")
  assert(solve(lessons[5]).state == "won")
  assert(taps("a").layout == 1 and console.inspect().moves == 1)
end)

test("the daily layout depends on the day alone, whatever is saved, and is scored", function()
  begin({ layout = HENG_DAO_LI_MA })
  drag(13, 18)
  console.restart({ daily = 20800, keep_save = true })
  taps("a")
  console.step(58)
  local layout = daily.layout(20800)
  local now = solve(layout)
  assert(now.state == "won" and now.moves == layout.par and now.rank == 1)
  assert(taps("down down a").screen == "title" and taps("a").moves == 0)
end)
