local sizes = { large = 9 }
return sizes.larg * 2
