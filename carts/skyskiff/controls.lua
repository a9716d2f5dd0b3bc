-- Turns a player's buttons and stick into a skiff's controls.

local ghost = require("logic.ghost")

local controls = {}

---@param craft skyskiff.Skiff
---@param player integer
---@param is_started boolean
function controls.read(craft, player, is_started)
  local lean = input.stick(player)
  local is_thrusting = input.down("a", player)
  -- A stick that is hard over often leans down too, so down brakes only with the thrust off.
  local is_braking = input.down("x", player) or input.down("down", player) and not is_thrusting

  local held = craft.controls
  -- Steering is rounded as a ghost stores it, so that the ghost goes exactly the same way.
  held.steer = math.floor(lean * ghost.STEER_STEPS + 0.5) / ghost.STEER_STEPS
  held.thrust = is_thrusting or input.down("up", player) or rules.auto_thrust and is_started
  held.brake = is_braking
  held.drift = input.down("b", player) or input.down("l", player) or input.down("r", player)
end

return controls
