-- One player's game, a frame at a time. It reports what happened as events, and never draws.
local autoshift = require("logic.autoshift")
local board = require("logic.board")
local garbage = require("logic.garbage")
local levels = require("logic.levels")
local pad = require("logic.pad")
local piece = require("logic.piece")
local randomiser = require("logic.randomiser")
local resize = require("logic.resize")
local scoring = require("logic.scoring")
local shapes = require("logic.shapes")
local units = require("logic.units")

---@alias PieceEvent "move"|"turn"|"spin"|"soft_drop"|"hard_drop"|"hold"|"refused"|"land"|"lock"
---@alias WellEvent "clear"|"level"|"attack"|"rise"|"danger"|"top_out"
---@alias EventName PieceEvent|WellEvent

---@class Event
---@field name EventName
---@field piece Piece? of hard_drop, spin, lock and clear
---@field rows integer? dropped, sent or risen
---@field clear Clear? of clear, which a T-spin with no lines also raises
---@field cleared {y: integer, row: string}[]?
---@field points integer?

---@class Game
---@field board Board
---@field uncut Uncut?
---@field piece Piece? nil during the pause after a clear, and at the end
---@field queue string[] the next kinds
---@field held string?
---@field hold_used boolean
---@field randomiser Randomiser
---@field garbage Garbage
---@field autoshift Autoshift
---@field streak Streak
---@field start_level integer 0 if none was picked
---@field steady boolean the level never rises
---@field level integer
---@field score integer
---@field lines integer
---@field pieces integer locked so far
---@field tetrises integer
---@field spins integer
---@field best_combo integer
---@field sent integer rows of garbage
---@field pause integer frames left of the pause after a clear
---@field danger boolean the stack is near the top, counting waiting garbage
---@field topped_out "block_out"|"lock_out"|nil
---@field events Event[] of the last frame

local game = {}

local QUEUE_LENGTH = 6
local DANGER_ROWS = 4
-- Sixty sixtieths of a row must make a row, whatever the rounding.
local ROUNDING = 1e-9

---@param self Game
---@param event Event
local function emit(self, event) self.events[#self.events + 1] = event end

---@param self Game
---@param how "block_out"|"lock_out"
local function top_out(self, how)
  self.piece, self.topped_out = nil, how
  emit(self, { name = "top_out" })
end

---@param self Game
---@param rules table
---@return string kind
local function take_next(self, rules)
  table.insert(self.queue, randomiser.deal(self.randomiser, rules))
  return table.remove(self.queue, 1)
end

---@param self Game
---@param rules table
---@param kind string
local function spawn(self, rules, kind)
  local new = piece.new(kind, self.board, rules)
  if not piece.fits(new, self.board, 0, 0) then return top_out(self, "block_out") end
  if rules.spawn_above then piece.slide(new, self.board, 0, -1, 1) end
  self.piece = new
end

---@param self Game
---@param rules table
local function hold(self, rules)
  if not rules.hold then return end
  if self.hold_used then return emit(self, { name = "refused" }) end
  local kind = self.held or take_next(self, rules)
  self.held, self.hold_used = self.piece.kind, true
  emit(self, { name = "hold" })
  spawn(self, rules, kind)
end

---@param self Game
---@param rules table
---@param clear Clear
local function exchange_garbage(self, rules, clear)
  local sent = garbage.cancel(self.garbage, garbage.attack(clear, rules))
  self.sent = self.sent + sent
  if sent > 0 then emit(self, { name = "attack", rows = sent }) end
  local risen = clear.lines == 0 and garbage.rise(self.garbage, self.board, rules) or 0
  if risen > 0 then emit(self, { name = "rise", rows = risen }) end
end

---@param self Game
---@param clear Clear
---@param points integer
local function tally(self, clear, points)
  self.score, self.lines = self.score + points, self.lines + clear.lines
  self.pieces = self.pieces + 1
  self.best_combo = math.max(self.best_combo, clear.combo)
  if clear.lines >= 4 then self.tetrises = self.tetrises + 1 end
  if clear.spin then self.spins = self.spins + 1 end
end

---@param self Game
---@param rules table
---@param locked Piece
local function lock(self, rules, locked)
  local well = self.board
  local spin = piece.spin(locked, well)
  for _, cell in ipairs(piece.cells(locked)) do
    board.set(well, locked.x + cell.x, locked.y + cell.y, shapes.letter(locked.kind))
  end
  self.piece, self.hold_used, self.uncut = nil, false, nil
  emit(self, { name = "lock", piece = locked })

  local cleared = board.clear_full_rows(well)
  local clear = scoring.judge(self.streak, rules, #cleared, spin, #well.rows == 0)
  local points = scoring.points(clear, rules, self.level)
  tally(self, clear, points)
  if clear.lines > 0 or clear.spin then
    emit(
      self,
      { name = "clear", piece = locked, clear = clear, cleared = cleared, points = points }
    )
  end
  if clear.lines == 0 and piece.bottom(locked) > well.height then
    return top_out(self, "lock_out")
  end
  exchange_garbage(self, rules, clear)
  self.pause = clear.lines > 0 and units.frames(rules.clear_pause_ms) or 0
  if self.pause == 0 then spawn(self, rules, take_next(self, rules)) end
end

---@param falling Piece
---@param rules table
---@return boolean
local function resets_are_spent(falling, rules)
  return falling.landed and falling.resets >= rules.lock_resets
end

---A move or turn restarts the lock delay, a limited number of times.
---@param falling Piece
---@param rules table
local function reset_lock(falling, rules)
  if falling.landed and falling.resets < rules.lock_resets then
    falling.rest, falling.resets = 0, falling.resets + 1
  end
end

---@param self Game
---@param rules table
---@param falling Piece
---@param turn integer
---@param steps number
local function steer(self, rules, falling, turn, steps)
  -- Kicks could keep a piece off the floor for ever, so they stop lifting one whose time is up.
  local overdue = resets_are_spent(falling, rules)
    and falling.rest >= units.frames(rules.lock_delay_ms)
  local y_before = falling.y
  if turn ~= 0 and piece.rotate(falling, self.board, rules, turn, overdue) then
    if falling.y > y_before then falling.landed = true end
    reset_lock(falling, rules)
    local spun = rules.bonuses and piece.spin(falling, self.board)
    emit(self, { name = spun and "spin" or "turn", piece = falling })
  end
  if piece.slide(falling, self.board, self.autoshift.direction, 0, steps) > 0 then
    reset_lock(falling, rules)
    emit(self, { name = "move" })
  end
end

---@param self Game
---@param rules table
---@param falling Piece
local function hard_drop(self, rules, falling)
  local rows = piece.slide(falling, self.board, 0, -1, math.huge)
  self.score = self.score + rows * rules.hard_drop_points
  emit(self, { name = "hard_drop", piece = falling, rows = rows })
  lock(self, rules, falling)
end

---@param self Game
---@param rules table
---@param falling Piece
---@param buttons Pad
---@return boolean blocked gravity pulled, and the piece could not move at all
local function fall(self, rules, falling, buttons)
  local opening = self.start_level == 0 and self.lines == 0
  local soft = buttons.soft_drop or buttons.down
  local built = falling.fall + levels.gravity(rules, self.level, opening, soft)
  if buttons.down then built = math.max(built, 1) end
  built = math.min(built, falling.y + falling.shape.size)
  local due = math.floor(built + ROUNDING)
  local rows = piece.slide(falling, self.board, 0, -1, due)
  falling.fall = rows < due and 0 or math.max(0, built - due)
  if soft and rows > 0 then
    self.score = self.score + rows * rules.soft_drop_points
    emit(self, { name = "soft_drop" })
  end
  return due > 0 and rows == 0
end

---Runs the lock delay, which a new lowest row starts afresh.
---@param self Game
---@param rules table
---@param falling Piece
---@param blocked boolean
local function settle(self, rules, falling, blocked)
  if piece.bottom(falling) < falling.lowest then
    falling.lowest = piece.bottom(falling)
    falling.rest, falling.resets, falling.landed = 0, 0, false
  end
  if piece.fits(falling, self.board, 0, -1) then
    -- With no resets left the delay runs in the air too, and the piece locks as it comes down.
    if resets_are_spent(falling, rules) then falling.rest = falling.rest + 1 end
    return
  end
  if not falling.landed then emit(self, { name = "land" }) end
  falling.landed = true
  local delay = units.frames(rules.lock_delay_ms)
  -- Resting is not falling: a piece that slides off a ledge takes a whole row's time to drop. With
  -- no delay, though, it is gravity's next pull that locks the piece.
  if delay > 0 then falling.fall = 0 end
  if delay == 0 and blocked or delay > 0 and falling.rest >= delay then
    return lock(self, rules, falling)
  end
  falling.rest = falling.rest + 1
end

---@param self Game
---@param rules table
local function take_stock(self, rules)
  local level = self.steady and 1 or levels.reached(rules, self.start_level, self.lines, self.score)
  if level > self.level then emit(self, { name = "level" }) end
  self.level = level

  local danger = #self.board.rows + #self.garbage.holes > self.board.height - DANGER_ROWS
  if danger and not self.danger then emit(self, { name = "danger" }) end
  self.danger = danger
end

---@param rules table
---@param seed integer from 1 to randomiser.MAX_SEED
---@param steady boolean? stay on level 1
---@return Game
function game.new(rules, seed, steady)
  local start_level = steady and 1 or rules.start_level
  ---@type Game
  local self = {
    board = board.new(rules.width, rules.height),
    queue = {},
    hold_used = false,
    randomiser = randomiser.new(seed),
    garbage = garbage.new(randomiser.MAX_SEED + 1 - seed),
    autoshift = autoshift.new(),
    streak = scoring.new_streak(),
    start_level = start_level,
    steady = steady or false,
    level = levels.reached(rules, start_level, 0, 0),
    score = 0,
    lines = 0,
    pieces = 0,
    tetrises = 0,
    spins = 0,
    best_combo = 0,
    sent = 0,
    pause = 0,
    danger = false,
    events = {},
  }
  for i = 1, QUEUE_LENGTH do
    self.queue[i] = randomiser.deal(self.randomiser, rules)
  end
  spawn(self, rules, take_next(self, rules))
  return self
end

---Plays one frame. Hold, turn, shift and drop all count if pressed together, in that order.
---@param self Game
---@param rules table
---@param buttons Pad
function game.step(self, rules, buttons)
  for i = #self.events, 1, -1 do
    self.events[i] = nil
  end
  if self.topped_out then return end
  resize.follow(self, rules)
  local steps = autoshift.step(self.autoshift, buttons, rules)

  if not self.piece then
    self.pause = pad.any_press(buttons) and 0 or math.max(0, self.pause - 1)
    if self.pause == 0 then spawn(self, rules, take_next(self, rules)) end
  end
  if self.piece and buttons.hold then hold(self, rules) end

  local falling = self.piece
  if falling then
    piece.reshape(falling, self.board, rules)
    steer(self, rules, falling, buttons.turn, steps)
    if buttons.hard_drop then
      hard_drop(self, rules, falling)
    else
      settle(self, rules, falling, fall(self, rules, falling, buttons))
    end
  end
  take_stock(self, rules)
end

return game
