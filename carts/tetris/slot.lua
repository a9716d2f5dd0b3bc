-- The one saved game, in the cart's save data. One that cannot be read is never written over.
local notice = require("view.notice")
local saved = require("logic.saved")

local slot = {}

local KEY = "game"
local PROBLEMS = {
  damaged = "The saved game is damaged. It has been kept.",
  newer = "The saved game is from a newer version. It has been kept.",
}

---@return boolean
function slot.filled() return save.read(KEY) ~= nil end

---@param match Match
function slot.write(match)
  local old = save.read(KEY)
  if old ~= nil and saved.problem(old) then
    local number = 1
    while save.read("unread_game_" .. number) ~= nil do
      number = number + 1
    end
    save.write("unread_game_" .. number, old)
  end
  save.write(KEY, saved.pack(match, sys.preset(), scores.marked()))
  notice.show(sys.translate("Game saved"))
end

---Switches to the saved game's preset and mode, and begins a scored run.
---@return Match? match nil, with a notice, if it cannot be read
function slot.resume()
  local data = save.read(KEY)
  local problem = saved.problem(data)
  if problem then return notice.show(sys.translate(PROBLEMS[problem])) end
  for _, preset in ipairs(sys.presets()) do
    if preset == data.preset and preset ~= sys.preset() then sys.preset(preset) end
  end
  if data.mode ~= rules.mode then sys.set_rule("mode", data.mode) end
  sys.new_game()
  if data.marked then scores.mark() end
  return saved.unpack(data, rules)
end

return slot
