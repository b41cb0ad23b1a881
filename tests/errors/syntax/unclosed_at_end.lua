function init()
  return { x = 1 }
