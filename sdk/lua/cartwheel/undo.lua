---Remembers earlier positions of a game, so that the player can take moves back. A history is a
---plain list, with the oldest position first. Start with `{}`. `#history` counts the positions, and
---`save.write` can store them.
---
---```lua
---local undo = require("cartwheel.undo")
---
---local position, history = { x = 40 }, {}
---
---function _update()
---  if input.pressed("right") then
---    undo.push(history, position)
---    position.x = position.x + 16
---  end
---  if input.pressed("b") then position = undo.pop(history) or position end
---end
---
---function _draw()
---  gfx.clear(24)
---  gfx.text("Right moves. X undoes. Moves: " .. #history, 8, 8, 3)
---  gfx.circle_fill(position.x, 112, 8, 14)
---end
---```

---@generic T
---@param value T
---@return T
local function copy(value)
  if type(value) ~= "table" then return value end
  local twin = {}
  for key, field in pairs(value) do
    twin[key] = copy(field)
  end
  return twin
end

local undo = {}

---Adds a deep copy of a position to the history. Call it just before each move.
---@generic T
---@param history T[] The list of earlier positions.
---@param position T The game's state. It must be plain data, with no table inside itself.
function undo.push(history, position) history[#history + 1] = copy(position) end

---Takes the latest position out of the history and returns it. With `wanted`, it goes back to the
---latest position that the function accepts, and drops all later ones. Against a computer, use that
---to go back to the player's own turn.
---@generic T
---@param history T[] The list of earlier positions.
---@param wanted? fun(position: T): boolean Says whether to stop at a position.
---@return T? position It is `nil` if there is no such position, and then nothing changes.
function undo.pop(history, wanted)
  for index = #history, 1, -1 do
    local position = history[index]
    if not wanted or wanted(position) then
      for later = #history, index, -1 do
        history[later] = nil
      end
      return position
    end
  end
end

return undo
