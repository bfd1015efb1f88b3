-- Keeps libasset's textures as LÖVE images, and draws its batches.
local ffi = require("ffi")
local asset = require("asset")
local C, graphics = asset.C, love.graphics

local renderer = {}
local images, last_id = {}, 0

local function read(_, path, file)
  local bytes = love.filesystem.read(ffi.string(path))
  return bytes ~= nil and C.asset_file_append(file, bytes, #bytes)
end

local function create_texture(_, pixels, width, height)
  local bytes = ffi.string(pixels, 4 * width * height)
  last_id = last_id + 1
  images[last_id] = graphics.newImage(love.image.newImageData(width, height, "rgba8", bytes))
  return last_id
end

local function destroy_texture(_, id) images[id] = nil end

renderer.loader =
  asset.loader_create(ffi.new("asset_callbacks", nil, read, create_texture, destroy_texture))

local vertex_format = {
  { "VertexPosition", "float", 2 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
}
local mesh, vertex_bytes, index_bytes, light_canvas

-- Copies all vertices and indices into one mesh, which grows as needed.
local function upload(list)
  local vertex_size, index_count = ffi.sizeof("asset_vertex"), 0
  for i = 0, list.batch_count - 1 do index_count = index_count + list.batches[i].index_count end
  if not mesh or mesh:getVertexCount() < list.vertex_count then
    mesh = graphics.newMesh(vertex_format, 2 * list.vertex_count, "triangles", "stream")
    vertex_bytes = love.data.newByteData(2 * list.vertex_count * vertex_size)
  end
  ffi.copy(vertex_bytes:getFFIPointer(), list.vertices, list.vertex_count * vertex_size)
  mesh:setVertices(vertex_bytes)

  if not index_bytes or index_bytes:getSize() < 4 * index_count then
    index_bytes = love.data.newByteData(2 * 4 * index_count)
  end
  local indices = ffi.cast("uint32_t*", index_bytes:getFFIPointer())
  for i = 0, list.batch_count - 1 do
    local batch = list.batches[i]
    ffi.copy(indices, batch.indices, 4 * batch.index_count)
    indices = indices + batch.index_count
  end
  mesh:setVertexMap(index_bytes, "uint32")
end

-- LÖVE 11 has named modes in place of factors, and its "multiply" would darken what lies under
-- transparent pixels. So this shader makes them white.
local multiply_shader = graphics.newShader([[
  vec4 effect(vec4 color, Image image, vec2 uv, vec2 pixel) {
    vec4 source = color * Texel(image, uv);
    return source + (1.0 - source.a);
  }]])

local function blend_mode(batch)
  if batch.source_factor == C.ASSET_TARGET_COLOR then return "multiply" end
  if batch.target_factor == C.ASSET_ONE then return "add" end
  if batch.target_factor == C.ASSET_ONE_MINUS_SOURCE_COLOR then return "screen" end
  return "alpha"
end

local function draw_layer(list, layer, scale)
  local first = 1
  for i = 0, list.batch_count - 1 do
    local batch = list.batches[i]
    if batch.layer == layer then
      local image, mode = images[batch.texture], blend_mode(batch)
      if image then image:setFilter(batch.bilinear and "linear" or "nearest") end
      mesh:setTexture(image)
      mesh:setDrawRange(first, batch.index_count)
      graphics.setBlendMode(mode, "premultiplied")
      graphics.setShader(mode == "multiply" and multiply_shader or nil)
      graphics.draw(mesh, 0, 0, 0, scale)
    end
    first = first + batch.index_count
  end
  graphics.setShader()
end

local function draw_light(list)
  local divisor, target = list.light_divisor, graphics.getCanvas()
  local width = math.ceil(graphics.getWidth() / divisor)
  local height = math.ceil(graphics.getHeight() / divisor)
  if not light_canvas or light_canvas:getWidth() ~= width or light_canvas:getHeight() ~= height then
    light_canvas = graphics.newCanvas(width, height)
  end
  local function ambient(shift) return bit.band(bit.rshift(list.ambient, shift), 255) / 255 end
  graphics.setCanvas(light_canvas)
  graphics.clear(ambient(24), ambient(16), ambient(8), 1)
  draw_layer(list, C.ASSET_LIGHT_LAYER, 1 / divisor)
  graphics.setCanvas(target)
  graphics.setBlendMode("multiply", "premultiplied")
  graphics.draw(light_canvas, 0, 0, 0, divisor)
end

local list = ffi.new("asset_draw_list")

-- Finishes the frame, and draws it.
function renderer.render(frame)
  asset.frame_finish(frame, list)
  if list.batch_count > 0 then upload(list) end
  graphics.push("all")
  graphics.setColor(1, 1, 1)
  draw_layer(list, C.ASSET_COLOR_LAYER, 1)
  if list.light_divisor > 0 then draw_light(list) end
  draw_layer(list, C.ASSET_HIGHLIGHT_LAYER, 1)
  draw_layer(list, C.ASSET_OVERLAY_LAYER, 1)
  graphics.pop()
end

return renderer
