-- Awards the medals of cart.toml, and keeps the best master grade for the launcher to show.
local controls = require("controls")
local match = require("logic.match")

local medals = {}

local CHAIN = 4
local SPRINT_FRAMES = 90 * 60
local DIG_PIECES = 60
-- S1, as an index into the grades.
local HIGH_GRADE = 10
local FEWEST_WINS = 2

---The console withholds medals from a run with changed rules. A preset, zen or an obliging friend
---in the other well would make them just as easy.
---@param playing Match
---@return boolean
local function counts(playing)
  return sys.preset() == "default" and not playing.mode.endless and controls.people(playing) == 1
end

---@param id string
---@param is_earned boolean?
local function award(id, is_earned)
  if is_earned then scores.award_medal(id) end
end

---The rival and the starting level are preferences, which mark no run, so they are checked here.
---@param playing Match
---@return boolean
local function beat_expert(playing)
  return playing.opponent == "expert"
    and playing.games[1].start_level <= 1
    and playing.winner == 1
    and playing.wins[1] >= FEWEST_WINS
    and not match.has_next_round(playing, rules)
end

---Call after each frame that the match plays.
---@param playing Match
function medals.check(playing)
  if not counts(playing) then return end
  local game, mode = playing.games[1], playing.mode
  for _, event in ipairs(game.events) do
    local clear = event.clear
    if clear then
      award("tetris", clear.lines >= 4)
      award("t_spin", clear.spin == "full" and clear.lines >= 2)
      award("chain", game.chain >= CHAIN)
      award("perfect", clear.perfect)
    end
  end
  if playing.state == "playing" then return end

  local finished = playing.state == "won" and mode.id
  award("marathon", finished == "marathon")
  award("sprint", finished == "sprint" and playing.frames < SPRINT_FRAMES)
  award("finesse", finished == "sprint" and game.faults == 0)
  award("dig", finished == "dig" and game.pieces <= DIG_PIECES)
  award("expert", beat_expert(playing))
  if mode.grade and not scores.marked() then
    local grade = mode.grade(playing, rules)
    award("master", grade >= HIGH_GRADE)
    save.record("grades", grade - 1)
  end
end

return medals
