-- Fills in the pads that the logic takes, from the console's buttons or from the computer player.
local bot = require("logic.bot")
local pad = require("logic.pad")

local controls = {}

local people = { pad.new(), pad.new() }
local computer = bot.new()
local pads = {}

---@param player integer
---@return Pad
local function read_buttons(player)
  local down, pressed, buttons = input.down, input.pressed, people[player]
  local turn_right = pressed("up", player) or pressed("b", player)
  buttons.left, buttons.right = down("left", player), down("right", player)
  buttons.tap = pressed("right", player) and 1 or pressed("left", player) and -1 or 0
  buttons.soft_drop, buttons.down = down("down", player), pressed("down", player)
  buttons.turn = turn_right and 1 or pressed("y", player) and -1 or 0
  buttons.hard_drop = pressed("a", player)
  buttons.hold = pressed("l", player) or pressed("r", player)
  return buttons
end

---@param match Match
---@return integer count the players up to this one are people, and the rest the computer
function controls.people(match) return bot.PACES[rules.opponent] and 1 or #match.games end

---@param match Match
---@return Pad[] pads by player; the same tables every frame
function controls.read(match)
  local count = controls.people(match)
  input.players(count)
  for player, game in ipairs(match.games) do
    if player <= count then
      pads[player] = read_buttons(player)
    elseif match.ready > 0 then
      pads[player] = pad.release(computer.pad)
    else
      pads[player] = bot.play(computer, game, rules, bot.PACES[rules.opponent])
    end
  end
  return pads
end

return controls
