local speed = 3
local = 4
