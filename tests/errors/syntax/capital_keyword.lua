Function init()
  return {}
end
