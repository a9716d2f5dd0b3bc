-- Clears that several tests use. Each plays its board on a bench. None empties the well.
local boards = {}

function boards.single(bench)
  return bench
    :set(
      [[
    #.........
    ###@@@@###
  ]],
      "I"
    )
    :press("drop")
end

function boards.tetris(bench)
  return bench
    :set(
      [[
    #.........
    #########@
    #########@
    #########@
    #########@
  ]],
      "I",
      1
    )
    :press("drop")
end

function boards.t_spin_double(bench)
  return bench
    :set(
      [[
    ####@.....
    ###.@@####
    ####@#####
  ]],
      "T",
      1
    )
    :press("cw drop")
end

function boards.nothing(bench) return bench:set("#.........", "O"):press("drop") end

return boards
