-- Taps some buttons in turn, and returns the state after them.

return function(buttons)
  for button in buttons:gmatch("%S+") do
    console.tap(button)
  end
  return console.inspect()
end
