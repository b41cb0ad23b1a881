--!strict
-- What `luau/cpp/compile.cpp` turns a few forms of a game's code into.

type Host = {
	-- The host's own function of this name, if it has one.
	shared: (name: string) -> any,
	-- Raises the error for a call of the API function `name` with too many arguments.
	too_many: (name: string) -> (),
	-- The game's own globals.
	environment: { [string]: any },
}

return function(host: Host): { [string]: any }
	local function spare(name: string, parameters: number, called: any, ...: any): ...any
		for place = parameters + 1, select("#", ...) do
			if (select(place, ...)) ~= nil and called == host.shared(name) then
				host.too_many(name)
			end
		end
		return called(...)
	end

	local function own(name: string): any
		return rawget(host.environment, name)
	end

	return { ["__gamehost.spare"] = spare, ["__gamehost.own"] = own }
end
