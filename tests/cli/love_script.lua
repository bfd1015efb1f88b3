-- Stands in for main.lua of examples/love, which is then game.lua. It plays the game in steps of
-- 20 ms, and saves the window.
function love.errorhandler(message)
  io.stderr:write(debug.traceback(tostring(message)), "\n")
  os.exit(1)
end

require("game")

local held = {}
function love.keyboard.isDown(key) return held[key] end

local function play(steps, keys)
  held = keys
  for _ = 1, steps do love.update(0.02) end
  love.graphics.clear(love.graphics.getBackgroundColor())
  love.draw()
end

function love.run()
  love.load()
  play(40, { up = true, left = true })
  play(41, { left = true })
  love.keypressed("x")
  play(9, {})
  love.graphics.captureScreenshot(function(pixels)
    local file = assert(io.open("window.png", "wb"))
    file:write(pixels:encode("png"):getString())
    file:close()
  end)
  love.graphics.present()

  local asset, loader = require("asset"), require("renderer").loader
  asset.light_free(asset.light_create(loader, 1))
  print(select(2, pcall(asset.sprites_load, loader, "data/none.json")))
  return function() return 0 end
end
