-- The computer's side of versus, at whichever level the `opponent` rule names.
local bot = require("logic.bot")
local expert = require("logic.expert.player")

---@alias Computer {bot: Bot, expert: Expert}

local computer = {}

---@return Computer
function computer.new() return { bot = bot.new(), expert = expert.new() } end

---Call once a frame.
---@param self Computer
---@param game Game
---@param rules table
---@param level string a choice of the `opponent` rule other than "human"
---@return Pad
function computer.play(self, game, rules, level)
  if level == "expert" then return expert.play(self.expert, game, rules) end
  return bot.play(self.bot, game, rules, bot.PACES[level])
end

return computer
