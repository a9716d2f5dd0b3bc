-- Fills in the pads that the logic takes, from the console's buttons or from the computer player.
local computer = require("logic.computer")
local pad = require("logic.pad")

local controls = {}

local people = { pad.new(), pad.new() }
local mind, idle = computer.new(), pad.new()
local pads = {}

---@param is_on fun(button: input.Button, player: integer): boolean `input.pressed` or `input.down`
---@param player integer
---@return integer turn as in a pad
local function read_turn(is_on, player)
  if is_on("up", player) or is_on("b", player) then return 1 end
  return is_on("y", player) and -1 or is_on("x", player) and 2 or 0
end

---@param player integer
---@return Pad
local function read_buttons(player)
  local down, pressed, buttons = input.down, input.pressed, people[player]
  buttons.left, buttons.right = down("left", player), down("right", player)
  buttons.tap = pressed("right", player) and 1 or pressed("left", player) and -1 or 0
  buttons.soft_drop, buttons.down = down("down", player), pressed("down", player)
  buttons.turn, buttons.turn_held = read_turn(pressed, player), read_turn(down, player)
  buttons.hard_drop = pressed("a", player)
  buttons.hold = pressed("l", player) or pressed("r", player)
  buttons.hold_held = down("l", player) or down("r", player)
  return buttons
end

---Every button has a job, so retry is the R key, or both shoulders.
---@return boolean held
---@return boolean pressed in this frame
function controls.retry()
  if input.key_down("r") then return true, input.key_pressed("r") end
  return input.down("l") and input.down("r"), input.pressed("l") or input.pressed("r")
end

---@param match Match
---@return integer count the players up to this one are people, and the rest the computer
function controls.people(match) return rules.opponent == "human" and #match.games or 1 end

---@param match Match
---@return Pad[] pads by player; the same tables every frame
function controls.read(match)
  local count = controls.people(match)
  input.players(count)
  for player, game in ipairs(match.games) do
    if player <= count then
      pads[player] = read_buttons(player)
    elseif match.ready > 0 then
      pads[player] = idle
    else
      pads[player] = computer.play(mind, game, rules, rules.opponent)
    end
  end
  return pads
end

return controls
