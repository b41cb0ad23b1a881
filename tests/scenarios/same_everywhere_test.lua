-- Results that stock Luau leaves to the processor, the C library or the collector.

test("every NaN looks the same", function()
  local zero = tonumber("0")
  for _, nan in { 0 / 0, zero / zero, -(zero / zero), math.sqrt(zero - 1), math.huge * zero, tonumber("-nan") } do
    local bytes = buffer.create(12)
    buffer.writef64(bytes, 0, nan)
    buffer.writef32(bytes, 8, nan)
    expect.eq(buffer.tostring(bytes), "\0\0\0\0\0\0\248\127\0\0\192\127")
    expect.eq(string.pack(">d", nan), "\127\248\0\0\0\0\0\0")
    expect.eq(string.format("%f %g %s", nan, nan, tostring(nan)), "nan nan nan")
  end
end)

test("a number too large for an integer has one result", function()
  for _, huge in { 1e300, -1e300, math.huge, 0 / 0 } do
    expect.eq(string.format("%d", huge), "-9223372036854775808")
    expect.eq(bit32.bor(huge, 0), 0)
    expect.eq(string.rep("a", huge), "")
    expect.eq(string.sub("abc", 1, huge), "")
  end
end)

test("a weak table keeps what it holds, and there is no measure of memory", function()
  local weak = setmetatable({ {}, [{}] = true }, { __mode = "kv" })
  for _ = 1, 2000 do
    table.create(1000)
  end
  collectgarbage("collect")
  local count = 0
  for _ in weak do
    count += 1
  end
  expect.eq(count, 2)
  expect.eq(collectgarbage("count"), 0)
end)
