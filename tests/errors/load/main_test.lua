test("it starts", function() end)
