-- One player's game, a frame at a time. It reports what happened as events, and never draws.
local autoshift = require("logic.autoshift")
local board = require("logic.board")
local finesse = require("logic.finesse")
local garbage = require("logic.garbage")
local initial = require("logic.initial")
local levels = require("logic.levels")
local modes = require("logic.modes")
local pad = require("logic.pad")
local piece = require("logic.piece")
local randomiser = require("logic.randomiser")
local resize = require("logic.resize")
local scoring = require("logic.scoring")
local shapes = require("logic.shapes")
local units = require("logic.units")

---@alias PieceEvent "move"|"turn"|"spin"|"soft_drop"|"hard_drop"|"hold"|"refused"|"land"|"lock"
---@alias WellEvent "clear"|"level"|"attack"|"rise"|"danger"|"top_out"|"wash"|"fault"
---@alias EventName PieceEvent|WellEvent

---@class Event
---@field name EventName
---@field piece Piece? of hard_drop, spin, lock and clear
---@field rows integer? dropped, sent or risen
---@field clear Clear? of clear, which a T-spin with no lines also raises
---@field cleared {y: integer, row: string}[]? of clear and wash
---@field points integer?

---@class Game
---@field mode Mode
---@field board Board
---@field uncut Uncut?
---@field piece Piece? nil during a pause between pieces, and at the end
---@field queue string[] the next kinds
---@field held string?
---@field hold_used boolean
---@field randomiser Randomiser
---@field garbage Garbage
---@field autoshift Autoshift
---@field initial Initial
---@field streak Streak
---@field start_level integer 0 if none was picked
---@field level integer
---@field score integer
---@field lines integer
---@field pieces integer locked so far
---@field tetrises integer
---@field spins integer
---@field best_combo integer
---@field chain integer back-to-backs since the last plain clear
---@field back_to_backs integer
---@field attack integer rows of garbage made, whether they cancelled others or were sent
---@field sent integer rows of garbage
---@field dug integer rows of garbage cleared
---@field faults integer of finesse
---@field pause integer frames left before the next piece enters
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
---@param rules table
---@param soft_drop boolean
---@return number rows that the piece falls in a frame
function game.gravity(self, rules, soft_drop)
  if self.mode.gravity then return self.mode.gravity(rules, soft_drop) end
  local opening = self.start_level == 0 and self.lines == 0
  return levels.gravity(rules, self.level, opening, soft_drop, rules.gravity_percent)
end

---@param self Game
---@param rules table
---@return integer lock frames that a piece may rest
---@return integer entry frames before the next piece enters
function game.delays(self, rules)
  if self.mode.delays then return self.mode.delays(self, rules) end
  return units.frames(rules.lock_delay_ms), 0
end

---Ends the game, or in an endless mode washes the stack away.
---@param self Game
---@param how "block_out"|"lock_out"
local function top_out(self, how)
  if not self.mode.endless then
    self.piece, self.topped_out = nil, how
    return emit(self, { name = "top_out" })
  end
  local cleared = {}
  for y, row in ipairs(self.board.rows) do
    cleared[y] = { y = y, row = row }
  end
  self.board.rows, self.uncut = {}, nil
  emit(self, { name = "wash", cleared = cleared })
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
---@param turn integer the initial rotation, or 0
local function spawn(self, rules, kind, turn)
  local new = piece.new(kind, self.board, rules)
  if turn ~= 0 and piece.rotate(new, self.board, rules, turn) then
    new.presses = 1
    emit(self, { name = "turn", piece = new })
  end
  if not piece.fits(new, self.board, 0, 0) then top_out(self, "block_out") end
  if self.topped_out then return end
  if rules.spawn_above then piece.slide(new, self.board, 0, -1, 1) end
  if game.gravity(self, rules, false) == math.huge then
    piece.slide(new, self.board, 0, -1, math.huge)
  end
  self.piece = new
end

---Puts a piece in the hold.
---@param self Game
---@param rules table
---@param kind string
---@return string kind the one to play instead
local function swap(self, rules, kind)
  local other = self.held or take_next(self, rules)
  self.held, self.hold_used = kind, true
  emit(self, { name = "hold" })
  return other
end

---@param self Game
---@param rules table
local function bring_next(self, rules)
  local turn, holds = initial.take(self.initial, rules)
  local kind = take_next(self, rules)
  if holds and rules.hold then kind = swap(self, rules, kind) end
  spawn(self, rules, kind, turn)
end

---@param self Game
---@param rules table
local function hold(self, rules)
  if not rules.hold then return end
  if self.hold_used then return emit(self, { name = "refused" }) end
  local turn = initial.take(self.initial, rules)
  spawn(self, rules, swap(self, rules, self.piece.kind), turn)
end

---@param self Game
---@param rules table
---@param clear Clear
local function exchange_garbage(self, rules, clear)
  local attack = garbage.attack(clear, rules)
  local sent = garbage.cancel(self.garbage, attack)
  self.attack, self.sent = self.attack + attack, self.sent + sent
  if sent > 0 then emit(self, { name = "attack", rows = sent }) end
  local risen = clear.lines == 0 and garbage.rise(self.garbage, self.board, rules) or 0
  if self.mode.refill then risen = risen + self.mode.refill(self, rules) end
  if risen > 0 then emit(self, { name = "rise", rows = risen }) end
end

---@param self Game
---@param clear Clear
---@param cleared {y: integer, row: string}[]
---@param points integer
local function tally(self, clear, cleared, points)
  self.score, self.lines = self.score + points, self.lines + clear.lines
  self.pieces = self.pieces + 1
  self.best_combo = math.max(self.best_combo, clear.combo)
  if clear.lines >= 4 then self.tetrises = self.tetrises + 1 end
  if clear.spin then self.spins = self.spins + 1 end
  if clear.lines > 0 then self.chain = clear.back_to_back and self.chain + 1 or 0 end
  if clear.back_to_back then self.back_to_backs = self.back_to_backs + 1 end
  for _, each in ipairs(cleared) do
    if board.is_garbage(each.row) then self.dug = self.dug + 1 end
  end
end

---@param self Game
---@param rules table
---@param locked Piece
local function judge_finesse(self, rules, locked)
  -- A piece that falls this fast has to climb over the stack, which takes presses of its own.
  if game.gravity(self, rules, false) >= 1 then return end
  local faults = finesse.faults(locked, self.board, rules)
  self.faults = self.faults + faults
  if faults > 0 then emit(self, { name = "fault" }) end
end

---@param self Game
---@param rules table
---@param locked Piece
local function lock(self, rules, locked)
  local well = self.board
  local spin = piece.spin(locked, well)
  judge_finesse(self, rules, locked)
  for _, cell in ipairs(piece.cells(locked)) do
    board.set(well, locked.x + cell.x, locked.y + cell.y, shapes.letter(locked.kind))
  end
  self.piece, self.hold_used, self.uncut = nil, false, nil
  emit(self, { name = "lock", piece = locked })

  local cleared = board.clear_full_rows(well)
  local clear = scoring.judge(self.streak, rules, #cleared, spin, #well.rows == 0)
  local points = scoring.points(clear, rules, self.level)
  tally(self, clear, cleared, points)
  if clear.lines > 0 or clear.spin then
    emit(
      self,
      { name = "clear", piece = locked, clear = clear, cleared = cleared, points = points }
    )
  end
  if clear.lines == 0 and piece.bottom(locked) > well.height then top_out(self, "lock_out") end
  if self.topped_out then return end
  exchange_garbage(self, rules, clear)
  local _, entry = game.delays(self, rules)
  self.pause = entry + (clear.lines > 0 and units.frames(rules.clear_pause_ms) or 0)
  if self.pause == 0 then bring_next(self, rules) end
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
  local overdue = resets_are_spent(falling, rules) and falling.rest >= game.delays(self, rules)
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
  local soft = buttons.soft_drop or buttons.down
  local built = falling.fall + game.gravity(self, rules, soft)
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
  local delay = game.delays(self, rules)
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
---@return integer
local function level_of(self, rules)
  if self.mode.level then return self.mode.level(self, rules) end
  return levels.reached(rules, self.start_level, self.lines, self.score)
end

---@param self Game
---@param rules table
local function take_stock(self, rules)
  local level = level_of(self, rules)
  if level > self.level then emit(self, { name = "level" }) end
  self.level = level

  local top = #self.board.rows + #self.garbage.holes
  local danger = top > self.board.height - DANGER_ROWS and not self.mode.endless
  if danger and not self.danger then emit(self, { name = "danger" }) end
  self.danger = danger
end

---@param rules table
---@param seed integer from 1 to randomiser.MAX_SEED
---@param mode Mode? marathon, if left out
---@return Game
function game.new(rules, seed, mode)
  mode = mode or modes.get("marathon")
  ---@type Game
  local self = {
    mode = mode,
    board = board.new(rules.width, rules.height),
    queue = {},
    hold_used = false,
    randomiser = randomiser.new(seed),
    garbage = garbage.new(randomiser.MAX_SEED + 1 - seed),
    autoshift = autoshift.new(),
    initial = initial.new(),
    streak = scoring.new_streak(),
    start_level = mode.level and 1 or rules.start_level,
    level = 1,
    score = 0,
    lines = 0,
    pieces = 0,
    tetrises = 0,
    spins = 0,
    best_combo = 0,
    chain = 0,
    back_to_backs = 0,
    attack = 0,
    sent = 0,
    dug = 0,
    faults = 0,
    pause = 0,
    danger = false,
    events = {},
  }
  for i = 1, QUEUE_LENGTH do
    self.queue[i] = randomiser.deal(self.randomiser, rules)
  end
  self.level = level_of(self, rules)
  if mode.refill then mode.refill(self, rules) end
  bring_next(self, rules)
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

  local waiting = not self.piece
  initial.watch(self.initial, buttons, waiting)
  if waiting then
    -- A mode's own entry delay is the time to charge auto-shift, so no press cuts that short.
    local is_hurried = pad.any_press(buttons) and not self.mode.delays
    self.pause = is_hurried and 0 or math.max(0, self.pause - 1)
    if self.pause == 0 then bring_next(self, rules) end
  end
  -- A hold or turn that acted as the piece entered must not act again.
  local is_spent = waiting and rules.initial_moves
  local turn = is_spent and 0 or buttons.turn
  if self.piece and buttons.hold and not is_spent then hold(self, rules) end

  local falling = self.piece
  if falling then
    if turn ~= 0 then falling.presses = falling.presses + 1 end
    if buttons.tap ~= 0 then falling.presses = falling.presses + 1 end
    piece.reshape(falling, self.board, rules)
    steer(self, rules, falling, turn, steps)
    if buttons.hard_drop then
      hard_drop(self, rules, falling)
    else
      settle(self, rules, falling, fall(self, rules, falling, buttons))
    end
  end
  take_stock(self, rules)
end

return game
