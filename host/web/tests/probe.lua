-- Prints what it is given, whenever that changes.
-- The y button turns text mode on, and Enter turns it off.

local BUTTONS = { "up", "down", "left", "right", "a", "b", "x", "y", "l", "r", "mouse_left" }
local held = ""
local typed = nil

function _update()
  local now = {}
  for _, button in ipairs(BUTTONS) do
    if input.down(button) then now[#now + 1] = button end
  end
  if table.concat(now, " ") ~= held then
    held = table.concat(now, " ")
    print("held [" .. held .. "]")
  end
  if input.pressed("mouse_left") then print(("clicked %d %d"):format(input.mouse())) end

  if typed then
    typed = typed .. input.text()
    if input.key_pressed("enter") then
      print("typed [" .. typed .. "]")
      typed = nil
    end
  elseif input.pressed("y") then
    typed = ""
  end
  input.text_mode(typed ~= nil)
end

function _draw()
  gfx.clear(1)
  gfx.text(held, 8, 8, 7)
end
