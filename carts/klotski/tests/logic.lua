-- Pieces, moves, the solver and saved progress. No screen is involved.

local board = require("logic.board")
local course = require("logic.course")
local daily = require("logic.daily")
local game = require("logic.game")
local layouts = require("logic.layouts")
local medals = require("logic.medals")
local progress = require("logic.progress")
local solver = require("logic.solver")

-- Pieces 7 and 8 are the soldiers in the middle, and 9 and 10 those in the corners.
local CLASSIC = { name = "Heng Dao Li Ma", par = 81, board = "aCCb aCCb deef dghf i..j" }
local EASY = layouts[1]

local function hint(now)
  game.ask(now)
  for _ = 1, 180 do
    if now.hint then return now.hint end
    game.update(now)
  end
  error("no hint within 3 seconds")
end

local function follow_hints(now)
  while now.state == "playing" do
    local advice = hint(now)
    assert(game.slide(now, advice.piece, advice.to))
  end
  return now
end

test("every layout is different, and is solved in its par", function()
  local seen = {}
  for _, layout in ipairs(course.LAYOUTS) do
    local key = solver.key(board.parse(layout.board))
    assert(not seen[key] and not seen[layout.name], layout.name)
    seen[key], seen[layout.name] = true, true
    assert(#solver.solve(key) == layout.par, layout.name)
  end
  assert(#layouts >= 30)
end)

test("a layout with no way out is proved so", function()
  local now = game.new({ name = "Walled in", par = 1, board = "aCCb aCCb defg defg h..i" })
  game.ask(now)
  while now.thought do
    game.update(now)
  end
  assert(now.hopeless and not now.hint)
end)

test("every arrangement of a layout's pieces can be searched within 3 seconds", function()
  local function arrangements(left, taken, cell)
    if cell == 20 then return 1 end
    if taken >> cell & 1 == 1 then return arrangements(left, taken, cell + 1) end
    local count = 0
    -- Kind 0 is an empty cell.
    for kind = 0, 4 do
      local cover = kind == 0 and 0 or board.step(kind, cell, 0, 0) and board.cover(kind, cell)
      if left[kind] > 0 and cover and cover & taken == 0 then
        left[kind] = left[kind] - 1
        count = count + arrangements(left, taken | cover, cell + 1)
        left[kind] = left[kind] + 1
      end
    end
    return count
  end
  local counted = {}
  for _, layout in ipairs(layouts) do
    local left = { [0] = select(2, layout.board:gsub("%.", "")), 0, 0, 0, 0 }
    for _, piece in ipairs(board.parse(layout.board)) do
      left[piece.kind] = left[piece.kind] + 1
    end
    local set = table.concat(left)
    counted[set] = counted[set] or arrangements(left, 0, 0)
    assert(counted[set] <= 180 * solver.NODES_A_FRAME, layout.name)
  end
  assert(counted["4141"] == 65880)
end)

test("a bad layout is named", function()
  for text, cause in pairs({
    ["CC.. CC.."] = "is not 4x5",
    ["CC.a CC.. a... .... ...."] = "'a' in the layout",
    ["CC.a aCC. .... .... ...."] = "is no piece",
    ["a... .... .... .... ...."] = "needs one 2x2",
  }) do
    local ok, message = pcall(board.parse, text)
    assert(not ok and message:find(cause, 1, true), message)
  end
end)

test("one piece slid any distance, round corners too, is one move", function()
  local now = game.new(CLASSIC)
  assert(not game.slide(now, 1, 5) and not game.slide(now, 7, 14))
  assert(game.slide(now, 7, 17) and game.slide(now, 7, 18) and game.moves(now) == 1)
  assert(game.slide(now, 9, 13) and game.moves(now) == 2)
  assert(game.undo(now) and game.undo(now) and not game.undo(now))
  assert(now.position.pieces[7].cell == 13)
end)

test("a piece that comes back has not moved", function()
  local now = game.new(CLASSIC)
  game.slide(now, 7, 18)
  game.slide(now, 7, 13)
  assert(game.moves(now) == 0)
end)

test("hints solve Heng Dao Li Ma in 81, even from part way through a move", function()
  local now = game.new(CLASSIC)
  local first = hint(now)
  game.slide(now, first.piece, first.to)
  assert(first.left == 81 and hint(now).left == 80 and game.moves(follow_hints(now)) == 81)
  for cell = 17, 18 do
    now = game.new(CLASSIC)
    game.slide(now, 9, cell)
    assert(hint(now) and game.moves(follow_hints(now)) == 81)
  end
end)

test("reaching the gate one move past the limit loses", function()
  for par, state in pairs({ [22] = "won", [21] = "over" }) do
    local now = follow_hints(game.new({ name = "Tight", par = par, board = EASY.board }))
    game.enforce(now, 100)
    assert(now.state == state)
  end
end)

test("stars follow par, and a best is only ever bettered", function()
  local stars = {}
  for i, moves in ipairs({ 81, 82, 121, 122, 0 }) do
    stars[i] = progress.stars(CLASSIC, moves, 150)
  end
  assert(table.concat(stars) == "32211" and progress.stars(CLASSIC, nil, 150) == 0)

  local saved, won = progress.from(nil), follow_hints(game.new(EASY))
  assert(not progress.note(saved, won) and saved.best[EASY.board] == 0)
  won.helped = false
  assert(progress.note(saved, won) and not progress.note(saved, won))
  won.helped = true
  assert(not progress.note(saved, won) and saved.best[EASY.board] == EASY.par)
end)

test("progress of version 1 opens", function()
  local saved = progress.from({
    version = 1,
    last = "aCCb aCCb deef dghf i..j",
    best = { ["aCCb aCCb deef dghf i..j"] = 90 },
    unfinished = { ["aCCb aCCb deef dghf i..j"] = { moves = "GsIn", helped = true } },
  })
  local now = progress.resume(saved, CLASSIC)
  assert(saved.best[CLASSIC.board] == 90 and game.moves(now) == 2 and now.helped)
  assert(now.position.pieces[7].cell == 18 and now.position.pieces[9].cell == 13)
end)

test("damaged progress keeps what makes sense", function()
  assert(next(progress.from("?").best) == nil)
  local saved = progress.from({
    best = { [CLASSIC.board] = "many" },
    unfinished = { [CLASSIC.board] = { moves = "GsZ~Aa" }, [EASY.board] = 3 },
  })
  assert(not saved.best[CLASSIC.board] and game.moves(progress.resume(saved, CLASSIC)) == 1)
  assert(game.moves(progress.resume(saved, EASY)) == 0)
end)

test("each day has a layout of its own, and the solver proves its par", function()
  local seen = {}
  for day = 20800, 20809 do
    local layout = daily.layout(day)
    local pieces = board.parse(layout.board)
    assert(#pieces == 10 and #solver.solve(solver.key(pieces)) == layout.par, day)
    assert(layout.par >= 20 and layout.par <= 50 and not seen[layout.board], day)
    seen[layout.board] = true
  end
end)

test("medals count layouts solved without hints, and a lesson's par earns none", function()
  local saved = progress.from(nil)
  local function earned(layout, helped, is_pursuit)
    local now = follow_hints(game.new(layout))
    now.helped = helped
    progress.note(saved, now)
    local ids = {}
    for id, is_earned in pairs(medals.for_game(now, saved, is_pursuit)) do
      ids[#ids + 1] = is_earned and id or nil
    end
    table.sort(ids)
    return table.concat(ids, " ")
  end
  assert(earned(EASY, true) == "")
  for lesson = 1, 4 do
    assert(earned(course.LAYOUTS[lesson], false, true) == "")
  end
  assert(earned(course.LAYOUTS[5], false) == "lessons")
  assert(earned(EASY, false, true) == "first lessons par")
  assert(earned(layouts[27], false, true) == "classic classic_par first lessons par pursuit")
end)

test("an unfinished game stays marked", function()
  local saved, now = progress.from(nil), game.new(CLASSIC)
  game.slide(now, 7, 18)
  now.marked = true
  progress.note(saved, now)
  assert(progress.resume(saved, CLASSIC).marked)
end)
