-- Plays Wick as a player does, with buttons.

local BUTTONS = { L = "left", R = "right", A = "a" }

local player = {}

function player.wick() return console.inspect().wick end

-- Holds buttons for so many frames each: "R20 RA10 -5" runs right, jumps, and then waits.
function player.press(route, each_frame)
  for held, frames in route:gmatch("([LRA-]+)(%d+)") do
    for letter, button in pairs(BUTTONS) do
      if held:find(letter) then
        console.hold(button)
      else
        console.release(button)
      end
    end
    for _ = 1, tonumber(frames) do
      console.step()
      if each_frame then each_frame() end
    end
  end
  for _, button in pairs(BUTTONS) do
    console.release(button)
  end
end

-- Confirms a menu's row. It takes one frame, so that a route can start in the next.
function player.confirm() player.press("A1") end

-- Starts a level from the title, with the levels before it saved as finished.
function player.start(number, options)
  console.eval(("save.write('v1 lit', %d)"):format(number - 1))
  console.restart(options)
  player.confirm()
  assert(console.inspect().level == number and console.inspect().state == "playing")
end

-- Stands Wick somewhere, as the prompt can. This marks the run.
function player.put(x, floor)
  console.eval(("app.game.wick.x, app.game.wick.y = %f, %f"):format(x, floor - player.wick().h))
end

return player
