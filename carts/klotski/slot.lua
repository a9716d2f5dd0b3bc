-- The player's progress, in the cart's save data. Two consoles can write over each other's
-- `progress`, so each layout's best result is also a record under a key of its own.

local course = require("logic.course")
local game = require("logic.game")
local progress = require("logic.progress")

-- As a record, a solution with hints counts as more moves than any without.
local WITH_HINTS = 1000000

---@param layout klotski.Layout
---@return string
local function key_of(layout) return "best " .. layout.board end

local slot = {}

---@return klotski.Progress
function slot.read()
  local saved = progress.from(save.read("progress"))
  for _, layout in ipairs(course.LAYOUTS) do
    local moves = save.read(key_of(layout))
    if moves then progress.solved(saved, layout, moves == WITH_HINTS and 0 or moves) end
  end
  return saved
end

---Adds a game, as it stands, to what is saved now. A daily game is never saved.
---@param now klotski.Game
---@return boolean record whether it was won in fewer moves than ever, without hints
function slot.write(now)
  if now.layout.is_daily then return false end
  local saved = slot.read()
  local record = progress.note(saved, now)
  save.write("progress", saved)
  if now.state == "won" then
    local moves = now.helped and WITH_HINTS or game.moves(now)
    save.record(key_of(now.layout), moves, { lowest = true })
    local solved = 0
    for _, layout in ipairs(course.LAYOUTS) do
      solved = solved + (saved.best[layout.board] and 1 or 0)
    end
    -- The launcher shows this: see `progress` in cart.toml.
    save.record("solved", solved)
  end
  return record
end

return slot
