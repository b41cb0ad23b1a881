require("lib.sizes")
