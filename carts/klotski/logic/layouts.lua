-- Traditional layouts, easiest first. The positions and Chinese names are from the collection in
-- jeantimex/klotski (MIT) and the pars from fayaa.com; the solver confirms each par.

---@class klotski.Layout
---@field name string
---@field par integer the fewest moves that solve it
---@field board string five rows, with a letter for each piece
---@field teaching? string a lesson's idea, shown beside the board
---@field is_daily? boolean

---@type klotski.Layout[]
return {
  { name = "The Retinue", par = 22, board = "abCC ddCC eeff gghh ..ij" },
  { name = "Wing to Wing", par = 28, board = "aaCC bbCC ddee f.gh i.jh" },
  { name = "Swift of Foot", par = 32, board = "aCCb dCCe .ff. ghij ghij" },
  { name = "Five Passes", par = 34, board = "aCCb dCCe ffgg hhii .jj." },
  { name = "At Cao's Camp", par = 34, board = "aCCb dCCe fggh fijh .ij." },
  { name = "Palace Siege", par = 36, board = "aabb dCCe dCCe fggh i..j" },
  { name = "A Fair Wind", par = 39, board = "aCCb aCCd effg ehig .ji." },
  { name = "Linked Gates", par = 39, board = "CCaa CCbb deff degh i..j" },
  { name = "Blocked Road", par = 40, board = "aCCb dCCe fghh fgii .jj." },
  { name = "Front and Rear", par = 42, board = "CCaa CCbd efbg efhi .jj." },
  { name = "Pattering Rain", par = 47, board = "aCCb aCCd effg eh.g ih.j" },
  { name = "Left and Right", par = 54, board = "aCCb dCCe fghi fghi .jj." },
  { name = "Songs of Chu", par = 56, board = "abde aCCe fCCg hiig h..j" },
  { name = "On the March", par = 58, board = "aCCb aCCd efgh efgi .jj." },
  { name = "Side by Side", par = 60, board = "aCCb aCCb defg hiij h..j" },
  { name = "Held, Not Taken", par = 62, board = "aCCb aCCd effg ehij .hi." },
  { name = "No Use in Wings", par = 62, board = "aCCb aCCd eefg hiij h..j" },
  { name = "Calm Command", par = 70, board = "aCCb aCCb deef ghij g..j" },
  { name = "Peach Garden", par = 70, board = "aCCb dCCe dfge hfgi .jj." },
  { name = "Eastern Camp", par = 71, board = "CCab CCab ddef ghij gh.." },
  { name = "Round the Camp", par = 72, board = ".CC. aCCb adeb fdeg hhij" },
  { name = "Three Columns", par = 72, board = "aCCb dCCe dffe ghij g..j" },
  { name = "Two Bar the Way", par = 73, board = "aCCb aCCd effg ehhg i..j" },
  { name = "Hidden Troops", par = 75, board = "CCab CCdb eeff gghh i..j" },
  { name = "Four Armies", par = 77, board = "aCCb dCCe f.gg f.hh iijj" },
  { name = "Watertight", par = 79, board = "aCCb aCCd eeff gghh i..j" },
  { name = "Heng Dao Li Ma", par = 81, board = "aCCb aCCb deef dghf i..j" },
  { name = "Sealed Lips", par = 81, board = "aCCb aCCb de.f ge.h iijj" },
  { name = "Horse at the Pass", par = 83, board = "aCCb aCCb ddee fg.h ig.j" },
  { name = "Men in the Way", par = 87, board = "aCCb dCCb effg ehhi .jj." },
  { name = "No Way Down", par = 87, board = "aCCb aCCd effg hhii .jj." },
  { name = "Peak upon Peak", par = 98, board = "aCCb aCCb deef gghh i..j" },
  { name = "So Near", par = 98, board = "abde fbde gghi jjCC ..CC" },
  { name = "Sealed Lips II", par = 99, board = "aCCb dCCe df.e gf.h iijj" },
  { name = "Line upon Line", par = 102, board = "aCCb aCCb deef ghhi .jj." },
  { name = "Turtle in a Jar", par = 103, board = "aCCb aCCb ddee fggh i..j" },
  { name = "Line upon Line II", par = 120, board = "aCCb dCCe dffe ghhi .jj." },
  { name = "Winding Road", par = 138, board = "abde CCfe CCfg .hhg .ijj" },
}
