-- A game of `logic` alone, set up from a board written as text, under the console's rules.
local game = require("logic.game")
local pad = require("logic.pad")
local piece = require("logic.piece")

local bench = {}
bench.__index = bench

local BUTTONS = {
  left = { tap = -1, left = true },
  right = { tap = 1, right = true },
  cw = { turn = 1 },
  ccw = { turn = -1 },
  half = { turn = 2 },
  drop = { hard_drop = true },
  hold = { hold = true },
  down = { down = true, soft_drop = true },
  wait = {},
}

function bench.pad(name)
  local buttons = pad.new()
  for field, value in pairs(BUTTONS[name]) do
    buttons[field] = value
  end
  return buttons
end

function bench.new(played)
  return setmetatable({ game = played or game.new(rules, 1), last = {} }, bench)
end

function bench.under(preset, changes)
  console.restart({ preset = preset, rules = changes })
  return bench.new()
end

-- Replaces the stack, top row first, and brings in a piece. Cells drawn as "@" say where it is, in
-- the orientation `turn`; without them it starts at the top.
function bench:set(picture, kind, turn)
  local rows, left, bottom = {}, math.huge, nil
  for row in picture:gmatch("%S+") do
    table.insert(rows, 1, row)
  end
  for y, row in ipairs(rows) do
    local x = row:find("@")
    if x then
      left, bottom = math.min(left, x), bottom or y
    end
    rows[y] = row:gsub("@", "."):gsub("#", "G")
  end
  while #rows > 0 and not rows[#rows]:find("G") do
    table.remove(rows)
  end
  self.game.board.rows = rows
  local new = piece.new(kind, self.game.board, rules)
  if bottom then
    new.turn, new.lowest = turn or 0, bottom
    new.x, new.y = left - new.shape[new.turn].left, bottom - new.shape[new.turn].bottom
    assert(piece.fits(new, self.game.board, 0, 0), "the piece does not fit where it is drawn")
  end
  self.game.piece = new
  return self
end

-- Plays a frame for each word, such as "cw left drop". `last` gets the latest event of each name.
function bench:press(words, times)
  self.last = {}
  for name in (words .. " "):rep(times or 1):gmatch("%S+") do
    game.step(self.game, rules, bench.pad(name))
    for _, event in ipairs(self.game.events) do
      self.last[event.name] = event
    end
  end
  return self
end

-- The points for the last clear, without those for dropping.
function bench:points() return self.last.clear and self.last.clear.points or 0 end

-- The stack, top row first, with a space between rows.
function bench:stack()
  local rows = {}
  for _, row in ipairs(self.game.board.rows) do
    table.insert(rows, 1, (row:gsub("G", "#")))
  end
  return table.concat(rows, " ")
end

-- Frames with no button until the piece locks.
function bench:frames_to_lock()
  for frames = 1, 10000 do
    if self:press("wait").last.lock then return frames end
  end
end

return bench
