-- Settings for nvim-dap. Copy this file to ~/.config/nvim/lua/, and call require("gamehost") once nvim-dap is loaded.
local dap = require("dap")

vim.filetype.add({ extension = { rhai = "rhai" } })

dap.adapters.gamehost = { type = "executable", command = vim.g.gamehost_path or "gamehost", args = { "dap" } }

local function ask_for_replay()
  local path = vim.fn.input("Replay: ", "", "file")
  return path ~= "" and vim.fn.fnamemodify(path, ":p") or dap.ABORT
end

for _, filetype in ipairs({ "lua", "luau", "rhai" }) do
  dap.configurations[filetype] = vim.list_extend(dap.configurations[filetype] or {}, {
    { type = "gamehost", request = "launch", name = "Debug the game in this folder", program = "${workspaceFolder}" },
    { type = "gamehost", request = "launch", name = "Debug a replay", program = ask_for_replay },
  })
end
