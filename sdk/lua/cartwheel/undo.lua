-- Earlier positions of a game, for taking moves back. A history is a plain list, oldest first, so
-- `#history` counts its positions and `save.write` can store it.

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

---Remembers a copy of the position before a move.
---@generic T
---@param history T[]
---@param position T plain data with no cycles
function undo.push(history, position) history[#history + 1] = copy(position) end

---Takes back one move, or all moves since the latest position that is `wanted`, such as one where
---a person is to move. If there is no such position, nothing changes.
---@generic T
---@param history T[]
---@param wanted? fun(position: T): boolean
---@return T? position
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
