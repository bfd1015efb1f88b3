-- libasset's functions without their prefix. `asset.frame_push(frame)` raises an error where
-- `asset_frame_push` fails. `asset.C` has the constants, and the functions as they are, for those
-- whose -1 means "none".
local ffi = require("ffi")

local header = assert(love.filesystem.read("asset.h"))
ffi.cdef((header:gsub("#ifdef __cplusplus.-#endif", ""):gsub("\n#[^\n]*", "")))
local C = ffi.load("asset")

-- C may call back into Lua only from interpreted code.
local function checked(name, ...)
  local result = C["asset_" .. name](...)
  if result == false or result == -1 or type(result) == "cdata" and result == nil then
    error(ffi.string(C.asset_error()), 2)
  end
  return result
end
jit.off(checked)

return setmetatable({ C = C }, {
  __index = function(self, name)
    self[name] = function(...) return checked(name, ...) end
    return self[name]
  end,
})
