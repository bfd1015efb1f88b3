-- Clear the bushes from a hillside at night. The arrow keys walk, and X swings the sword.
local ffi = require("ffi")
local asset = require("asset")
local renderer = require("renderer")
local C, loader = asset.C, renderer.loader

local pixels_per_second, reach_cells, chest_px = 60, 1.3, 16

-- These last as long as the game does, so nothing frees them.
local level = asset.level_load(loader, "data/land.map.json", nil)
local art = asset.sprites_load(loader, "data/hero.atlas.json")
local hero = asset.character_create(art, nil, C.ASSET_EAST)
local font = asset.sprites_label_font(loader)
local light = asset.light_create(loader, 1)
local frame = asset.frame_create()

local characters = ffi.new("asset_character*[1]", hero)
local ground, props = asset.level_find_layer(level, "ground"), asset.level_find_layer(level, "props")
local x, y = 9.5, 7.5
local torches, bushes = {}, {}

-- What the library fills in.
local point, tile, property = ffi.new("asset_vec2"), ffi.new("asset_tile"), ffi.new("asset_property")
local tile_id, height = ffi.new("uint32_t[1]"), ffi.new("int32_t[1]")
local camera = ffi.new("asset_camera", { zoom = 2 })

local function tile_at(layer, at_x, at_y)
  asset.level_cell(level, layer, math.floor(at_x), math.floor(at_y), tile_id)
  return tile_id[0] ~= 0 and asset.level_tile(level, tile_id[0], tile) and tile
end

local function is_solid(found)
  local index = C.asset_properties_find(found.properties, "solid")
  if index < 0 then return false end
  asset.properties_get(found.properties, index, property)
  return property.number ~= 0
end

local function height_at(at_x, at_y)
  asset.level_height(level, at_x, at_y, 0.25, height)
  return height[0]
end

local function walk_to(new_x, new_y)
  local floor = tile_at(ground, new_x, new_y)
  if not floor or is_solid(floor) then return end
  local prop = tile_at(props, new_x, new_y)
  if prop and is_solid(prop) then return end
  if math.abs(height_at(new_x, new_y) - height_at(x, y)) <= 1 then x, y = new_x, new_y end
end

local function cut_bushes()
  for i = #bushes, 1, -1 do
    local bush = bushes[i]
    if (bush.x + 0.5 - x) ^ 2 + (bush.y + 0.5 - y) ^ 2 < reach_cells ^ 2 then
      asset.level_set_cell(level, props, bush.x, bush.y, 0)
      table.remove(bushes, i)
    end
  end
end

function love.load()
  local layer = ffi.new("asset_layer")
  asset.level_layer(level, props, layer)
  local cells, lists = layer.cells, { torch = torches, bush = bushes }
  for cell_y = cells.y, cells.y + cells.height - 1 do
    for cell_x = cells.x, cells.x + cells.width - 1 do
      local prop = tile_at(props, cell_x, cell_y)
      local list = prop and lists[ffi.string(prop.class_name)]
      if list then table.insert(list, { x = cell_x, y = cell_y }) end
    end
  end
  asset.frame_set_lighting(frame, 0x404878FF, 4)
  love.graphics.setBackgroundColor(love.math.colorFromBytes(24, 28, 60))
end

function love.keypressed(key)
  if key == "x" then asset.character_send(hero, "meleeSwing", C.ASSET_NO_DIRECTION) end
end

local function held(key) return love.keyboard.isDown(key) and 1 or 0 end

function love.update(seconds)
  local right, down = held("right") - held("left"), held("down") - held("up")
  local way = C.asset_direction_of(right, down)
  asset.character_send(hero, way == C.ASSET_NO_DIRECTION and "walkStop" or "walk", way)
  local step_px = pixels_per_second * math.min(seconds, 0.05)
  asset.level_to_cells(level, right * step_px, down * step_px, point)
  -- One axis at a time, so that the hero slides along walls.
  walk_to(x + point.x, y)
  walk_to(x, y + point.y)
  asset.character_set_position(hero, x, y, 0)

  asset.level_advance(level, seconds)
  for i = 0, asset.character_advance(hero, seconds) - 1 do
    if ffi.string(asset.character_signal(hero, i)) == "meleeHit" then cut_bushes() end
  end
end

local function draw_lamp(at_x, at_y, radius, color)
  asset.level_pixel_of(level, at_x, at_y, point)
  asset.draw_light(frame, light, point.x, point.y - chest_px, radius, 0.7 * radius, color)
end

function love.draw()
  camera.width, camera.height = love.graphics.getDimensions()
  asset.level_pixel_of(level, x, y, camera.center)
  asset.draw_level(frame, level, camera, characters, 1)

  asset.frame_push(frame)
  asset.frame_use_camera(frame, camera)
  draw_lamp(x, y, 80, 0x968C6EFF)
  for _, torch in ipairs(torches) do draw_lamp(torch.x + 0.5, torch.y + 0.5, 120, 0xFFAA50FF) end
  asset.frame_pop(frame)

  asset.frame_set_layer(frame, C.ASSET_OVERLAY_LAYER)
  asset.frame_scale(frame, 2, 2)
  asset.draw_text(frame, font, "Bushes left: " .. #bushes, nil, 6, 6, 0)
  renderer.render(frame)
end
