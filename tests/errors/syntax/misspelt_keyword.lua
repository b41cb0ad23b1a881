fucntion init()
  return {}
end
