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

test("noise has known answers", function()
  expect.eq(noise.at(0), -0.35035810622929126)
  expect.eq(noise.at(-0.3, 7.25), 0.4349442585957971)
  expect.eq(noise.at(1.5, -2.5, 3.125), 0.4036282636425428)
  expect.eq(noise.at(0.1, { seed = -7, octaves = 1 }), -0.3042431160988462)
  expect.eq(noise.at(12.3, 4.56, { seed = 42, octaves = 5 }), -0.2132951774212163)
  expect.eq(noise.at(1000000000000.5, -4e15, 3, { seed = 1, octaves = 16 }), 0.13185211695112165)
  expect.eq(noise.at(1e300, -1.7e308, { seed = 2, octaves = 16 }), 0.02562482974402531)
end)
