-- Drives the server from a headless Neovim, with the setup lines of docs/editors.md.
-- Usage, from the repository's root, with foldlint on the PATH:
--   nvim --clean --headless -l editors/neovim/test.lua

local TIMEOUT_MS = 60000

local function read_file(path)
  return table.concat(vim.fn.readfile(path), "\n")
end

local function wait_until(description, condition)
  assert(vim.wait(TIMEOUT_MS, condition, 10), "timed out waiting until " .. description)
end

local function wait_for_codes(expected)
  wait_until("the diagnostics are " .. vim.inspect(expected), function()
    local codes = vim.tbl_map(function(it) return it.code or "error" end, vim.diagnostic.get(0))
    table.sort(codes)
    return vim.deep_equal(codes, expected)
  end)
end

local function move_to(text)
  vim.fn.cursor(1, 1)
  assert(vim.fn.search("\\V" .. text, "c") > 0, "the buffer lacks " .. text)
end

local function request_at_cursor(method)
  local params = vim.lsp.util.make_position_params(0, "utf-16")
  local _, response = next(assert(vim.lsp.buf_request_sync(0, method, params, TIMEOUT_MS)))
  return assert(response.result, vim.inspect(response))
end

local function apply_action(title_prefix)
  local tick = vim.b.changedtick
  vim.lsp.buf.code_action({
    apply = true,
    filter = function(action) return vim.startswith(action.title, title_prefix) end,
  })
  wait_until("the action is applied", function() return vim.b.changedtick ~= tick end)
end

local root = vim.fn.tempname()
vim.fn.mkdir(root)
vim.fn.writefile({}, root .. "/foldlint.toml")
for _, name in ipairs({ "leaky.py", "leaky.yaml" }) do
  assert(vim.uv.fs_copyfile("rules/fit-before-split/" .. name, root .. "/" .. name))
end
vim.o.swapfile = false
assert(loadstring(read_file("docs/editors.md"):match("```lua\n(.-)```")))()

vim.cmd.edit(root .. "/leaky.py")
wait_for_codes({ "fit-before-split" })
assert(#vim.diagnostic.get(0)[1].user_data.lsp.relatedInformation >= 3, "the trace is missing")
move_to("X_test, y_test))")
local hover = request_at_cursor("textDocument/hover").contents.value
assert(hover:find("the test part", 1, true), hover)

move_to("SelectKBest(k")
apply_action("Ignore")
wait_for_codes({ "fit-before-split", "invalid-ignore" })
move_to("# foldlint")
vim.cmd("normal! Ait is only a demonstration")
wait_for_codes({})
vim.cmd("normal! dd")
wait_for_codes({ "fit-before-split" })

vim.cmd("normal! Gomodel.fit(")
wait_for_codes({ "error" })
vim.cmd("normal! dd")
wait_for_codes({ "fit-before-split" })
move_to("SelectKBest(k")
apply_action("Fix")
wait_for_codes({})
assert(read_file(root .. "/leaky.py") == read_file("rules/fit-before-split/leaky.py"), "it was saved")

vim.cmd.edit(root .. "/leaky.yaml")
wait_for_codes({ "fit-before-split" })
move_to("holdout.train")
assert(request_at_cursor("textDocument/definition").range.start.line == 4)
local labels = vim.tbl_map(function(it) return it.label end, request_at_cursor("textDocument/completion"))
assert(vim.list_contains(labels, "holdout.test"), vim.inspect(labels))
move_to("best_genes")
apply_action("Fix")
wait_for_codes({})
print("passed\n")
