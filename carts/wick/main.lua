-- Starts a game, runs each frame in order, and follows Wick with the camera.

local effects = require("effects")
local hero = require("hero")
local hud = require("hud")
local level = require("level")
local scenery = require("scenery")
local things = require("things")
local tween = require("cartwheel.tween")

local LOOK_AHEAD = 24 -- pixels that the camera leads by
local RESULT_GUARD = 60 -- frames before the result takes a press, so a last jump cannot skip it

---@class Game
---@field wick Hero
---@field things Thing[]
---@field fireflies integer how many are caught
---@field frames integer the clock, which waits for Wick's first move
---@field camera_x number
---@field won boolean
---@field won_frames integer since the lighthouse was lit
---@field best? integer the fewest frames under this preset, once the game is won

local game ---@type Game

local function new_game()
  sys.new_game()
  game = {
    wick = hero.new(level.find("start")),
    things = things.load(),
    fireflies = 0,
    frames = 0,
    camera_x = 0,
    won = false,
    won_frames = 0,
  }
  audio.music("dusk")
end

local function win()
  local key = "best_" .. sys.preset()
  -- A time that was made with rewind or other rules is shown, but not kept.
  if not scores.marked() then save.record(key, game.frames, { lowest = true }) end
  game.best = math.min(game.frames, save.read(key) or game.frames)
  audio.music("lighthouse")
end

local function play()
  local wick = game.wick
  hero.update(wick)
  things.update(game)
  if game.frames > 0 or wick.dx ~= 0 or wick.dy ~= 0 then game.frames = game.frames + 1 end
  if game.won then win() end
end

local function follow_wick()
  local target = game.wick.x + LOOK_AHEAD - gfx.WIDTH / 2
  target = math.max(0, math.min(target, level.width - gfx.WIDTH))
  -- Locked on while Wick runs, and gliding when the way back to a lantern is long.
  game.camera_x = tween.approach(game.camera_x, target, 10)
end

function _init() new_game() end

function _update()
  if game.won then
    hero.settle(game.wick)
    game.won_frames = game.won_frames + 1
    if game.won_frames > RESULT_GUARD and input.pressed("a") then new_game() end
  else
    play()
  end
  follow_wick()
  effects.update()
end

function _draw()
  scenery.draw_sky()
  gfx.camera(game.camera_x, 0)
  scenery.draw_level()
  things.draw(game)
  hero.draw(game.wick)
  effects.draw()
  gfx.camera()
  hud.draw(game)
end

---What the tests can see.
---@return table
function _inspect()
  return { wick = game.wick, fireflies = game.fireflies, won = game.won, best = game.best }
end
