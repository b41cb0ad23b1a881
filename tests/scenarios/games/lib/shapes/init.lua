return { name = ..., sides = function() return 4 end }
