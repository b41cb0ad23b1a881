--!strict
-- The parts of the test API that take a function.

type Host = {
	mismatch: (name: string, place: number, expected: string, value: any) -> (),
	fail: (name: string, message: string, hint: string) -> (),
	-- Raises unless `failure` is an error that holds `text`.
	check_failure: (failure: string?, text: any) -> (),
	is_loading: () -> boolean,
	load_game: (...any) -> { [string]: any },
	game_methods: { [string]: any },
	tests: { { name: string, body: any } },
}

return function(host: Host): { [string]: any }
	local game_meta = { __index = host.game_methods }

	local function test(name: any, body: any)
		if type(name) ~= "string" then
			host.mismatch("test", 1, "a string", name)
		elseif type(body) ~= "function" then
			host.mismatch("test", 2, "a function", body)
		elseif not host.is_loading() then
			host.fail("test", "a test cannot be declared inside another", "move it to the top level of the file")
		end
		table.insert(host.tests, { name = name :: string, body = body })
	end

	local function load(...: any): any
		return setmetatable(host.load_game(...), game_meta)
	end

	local function fails(body: any, text: any): string
		if type(body) ~= "function" then
			host.mismatch("expect.fails", 1, "a function", body)
		end
		local ok, failure = pcall(body)
		host.check_failure(if ok then nil else tostring(failure), text)
		return tostring(failure)
	end

	return { test = test, ["sim.load"] = load, ["expect.fails"] = fails }
end
