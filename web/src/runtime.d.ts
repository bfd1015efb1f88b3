// The module that Emscripten writes. Only the functions that are named here are linked.

declare module "emscripten-runtime" {
  type Pointer = number;
  /** A C `bool` comes back as 0 or 1. */
  type Ok = number;

  /** What native/loader.cpp calls. These must not throw. */
  export interface Host {
    read(path: Pointer, file: Pointer): boolean;
    loadPage(page: Pointer): number;
    createTexture(pixels: Pointer, width: number, height: number): number;
    destroyTexture(id: number): void;
  }

  export interface Runtime {
    host: Host;
    // Growth of the memory replaces these, so they must not be kept across calls.
    HEAPU8: Uint8Array<ArrayBuffer>;
    HEAP32: Int32Array<ArrayBuffer>;
    HEAPU32: Uint32Array<ArrayBuffer>;
    HEAPF32: Float32Array<ArrayBuffer>;
    HEAPF64: Float64Array<ArrayBuffer>;
    HEAP64: BigInt64Array<ArrayBuffer>;
    UTF8ToString(text: Pointer): string;
    stringToUTF8(text: string, out: Pointer, capacity: number): number;
    GL: {
      textures: (WebGLTexture | null)[];
      getNewId(table: unknown[]): number;
      registerContext(gl: WebGL2RenderingContext, attributes: {majorVersion: 2}): number;
      makeContextCurrent(context: number): boolean;
      deleteContext(context: number): void;
    };
    _malloc(size: number): Pointer;
    _free(memory: Pointer): void;

    // native/
    _web_loader_create(): Pointer;
    _web_crc32(bytes: Pointer, size: number): number;
    _web_check_ktx2(bytes: Pointer, size: number, path: Pointer, width: number, height: number): Ok;
    _web_character_speed(character: Pointer): number;
    _web_character_paused(character: Pointer): Ok;
    _web_character_origin(character: Pointer, out: Pointer): Ok;
    _web_gpu_create(): Pointer;
    _web_gpu_free(gpu: Pointer): void;
    _web_gpu_supports(gpu: Pointer, format: Pointer): Ok;
    _web_gpu_adopt(gpu: Pointer, id: number, name: number, width: number, height: number, levels: number): void;
    _web_gpu_upload_ktx2(gpu: Pointer, id: number, bytes: Pointer, size: number): Ok;
    _web_gpu_drop(gpu: Pointer, id: number): void;
    _web_gpu_render(gpu: Pointer, frame: Pointer): Ok;

    // <asset/asset.h>
    _asset_error(): Pointer;
    _asset_file_append(file: Pointer, bytes: Pointer, size: number): Ok;
    _asset_sprites_load(loader: Pointer, path: Pointer): Pointer;
    _asset_sprites_label_font(loader: Pointer): Pointer;
    _asset_sprites_free(sprites: Pointer): void;
    _asset_sprites_count(sprites: Pointer, list: number): number;
    _asset_sprites_name(sprites: Pointer, list: number, id: number): Pointer;
    _asset_sprites_find(sprites: Pointer, list: number, name: Pointer): number;
    _asset_sprites_sprite(sprites: Pointer, frameId: number, out: Pointer): Ok;
    _asset_direction_of(x: number, y: number): number;
    _asset_machine_load(loader: Pointer, path: Pointer): Pointer;
    _asset_machine_free(machine: Pointer): void;
    _asset_character_create(sprites: Pointer, machine: Pointer, facing: number): Pointer;
    _asset_character_with_machine(sprites: Pointer, machine: Pointer, clipPrefix: Pointer, facing: number): Pointer;
    _asset_character_with_clip(sprites: Pointer, clip: Pointer, facing: number): Pointer;
    _asset_character_free(character: Pointer): void;
    _asset_character_set_position(character: Pointer, x: number, y: number, liftPx: number): Ok;
    _asset_character_set_radius(character: Pointer, radius: number): Ok;
    _asset_character_set_scale(character: Pointer, scale: number): Ok;
    _asset_character_set_color(character: Pointer, color: number): Ok;
    _asset_character_set_speed(character: Pointer, factor: number): Ok;
    _asset_character_set_paused(character: Pointer, paused: boolean): Ok;
    _asset_character_send(character: Pointer, event: Pointer, direction: number): number;
    _asset_character_advance(character: Pointer, seconds: number): number;
    _asset_character_signal(character: Pointer, index: number): Pointer;
    _asset_character_is_set(character: Pointer, flag: Pointer): number;
    _asset_character_has_tag(character: Pointer, tag: Pointer): number;
    _asset_character_play(character: Pointer, clip: Pointer): Ok;
    _asset_character_restart(character: Pointer): Ok;
    _asset_character_face(character: Pointer, facing: number): Ok;
    _asset_character_pose(character: Pointer, out: Pointer): Ok;
    _asset_character_box(character: Pointer, index: number, out: Pointer): Pointer;
    _asset_character_point(character: Pointer, index: number, out: Pointer): Pointer;
    _asset_character_save(character: Pointer): Pointer;
    _asset_character_restore(character: Pointer, saved: Pointer): Ok;
    _asset_crowd_create(sprites: Pointer): Pointer;
    _asset_crowd_free(crowd: Pointer): void;
    _asset_crowd_add(crowd: Pointer, clipId: number, facing: number): number;
    _asset_crowd_remove(crowd: Pointer, index: number): Ok;
    _asset_crowd_play(crowd: Pointer, index: number, clipId: number): Ok;
    _asset_crowd_face(crowd: Pointer, index: number, facing: number): Ok;
    _asset_crowd_set_speed(crowd: Pointer, index: number, factor: number): Ok;
    _asset_crowd_skip(crowd: Pointer, index: number, seconds: number): Ok;
    _asset_crowd_advance(crowd: Pointer, seconds: number): number;
    _asset_crowd_events(crowd: Pointer): Pointer;
    _asset_level_load(loader: Pointer, path: Pointer, tiles: Pointer): Pointer;
    _asset_level_free(level: Pointer): void;
    _asset_level_advance(level: Pointer, seconds: number): Ok;
    _asset_level_map(level: Pointer, out: Pointer): Ok;
    _asset_level_bounds(level: Pointer, out: Pointer): Ok;
    _asset_level_find_layer(level: Pointer, name: Pointer): number;
    _asset_level_layer(level: Pointer, layer: number, out: Pointer): Ok;
    _asset_level_show_layer(level: Pointer, layer: number, visible: boolean): Ok;
    _asset_level_object(level: Pointer, layer: number, index: number, out: Pointer): Ok;
    _asset_level_show_object(level: Pointer, layer: number, index: number, visible: boolean): Ok;
    _asset_level_cell(level: Pointer, layer: number, x: number, y: number, out: Pointer): Ok;
    _asset_level_set_cell(level: Pointer, layer: number, x: number, y: number, tile: number): Ok;
    _asset_level_tile(level: Pointer, tile: number, out: Pointer): Ok;
    _asset_level_tile_shape(level: Pointer, tile: number, index: number, out: Pointer): Ok;
    _asset_properties_count(properties: Pointer): number;
    _asset_properties_get(properties: Pointer, index: number, out: Pointer): Ok;
    _asset_level_height(level: Pointer, x: number, y: number, radius: number, out: Pointer): Ok;
    _asset_level_set_height(level: Pointer, x: number, y: number, height: number): Ok;
    _asset_level_pixel_of(level: Pointer, x: number, y: number, out: Pointer): Ok;
    _asset_level_to_cells(level: Pointer, xPx: number, yPx: number, out: Pointer): Ok;
    _asset_level_pick(level: Pointer, xPx: number, yPx: number, out: Pointer): Ok;
    _asset_camera_to_level(camera: Pointer, x: number, y: number, out: Pointer): Ok;
    _asset_level_actor(level: Pointer, index: number, out: Pointer): Ok;
    _asset_frame_create(): Pointer;
    _asset_frame_free(frame: Pointer): void;
    _asset_frame_push(frame: Pointer): Ok;
    _asset_frame_pop(frame: Pointer): Ok;
    _asset_frame_translate(frame: Pointer, x: number, y: number): Ok;
    _asset_frame_rotate(frame: Pointer, degreesClockwise: number): Ok;
    _asset_frame_scale(frame: Pointer, x: number, y: number): Ok;
    _asset_frame_use_camera(frame: Pointer, camera: Pointer): Ok;
    _asset_frame_set_color(frame: Pointer, color: number): Ok;
    _asset_frame_set_layer(frame: Pointer, layer: number): Ok;
    _asset_frame_set_blend(frame: Pointer, blend: number): Ok;
    _asset_frame_set_bilinear(frame: Pointer, bilinear: boolean): Ok;
    _asset_frame_set_lighting(frame: Pointer, ambient: number, divisor: number): Ok;
    _asset_draw_level(frame: Pointer, level: Pointer, camera: Pointer, characters: Pointer, count: number): Ok;
    _asset_draw_character(frame: Pointer, character: Pointer, x: number, y: number, z: bigint): Ok;
    _asset_draw_crowd(frame: Pointer, crowd: Pointer, placements: Pointer, count: number): Ok;
    _asset_draw_sprite(frame: Pointer, sprites: Pointer, frameId: number, x: number, y: number, z: bigint): Ok;
    _asset_draw_nine_slice(frame: Pointer, sprites: Pointer, frameId: number, rect: Pointer, z: bigint): Ok;
    _asset_draw_rect(frame: Pointer, x: number, y: number, width: number, height: number, z: bigint): Ok;
    _asset_draw_line(frame: Pointer, x0: number, y0: number, x1: number, y1: number, width: number, z: bigint): Ok;
    _asset_draw_text(frame: Pointer, sprites: Pointer, text: Pointer, style: Pointer, x: number, y: number, z: bigint): Ok;
    _asset_measure_text(sprites: Pointer, text: Pointer, style: Pointer, out: Pointer): Ok;
    _asset_light_create(loader: Pointer, softness: number): Pointer;
    _asset_light_free(light: Pointer): void;
    _asset_draw_light(frame: Pointer, light: Pointer, x: number, y: number, radiusX: number, radiusY: number, color: number): Ok;
    _asset_draw_light_shape(frame: Pointer, light: Pointer, x: number, y: number, radiusX: number, radiusY: number, z: bigint): Ok;
    _asset_draw_shockwave(frame: Pointer, x: number, y: number, radius: number, width: number, strength: number, z: bigint): Ok;
    _asset_draw_glass(frame: Pointer, rect: Pointer, bevel: number, strength: number, z: bigint): Ok;
    _asset_draw_fire(frame: Pointer, rect: Pointer, seconds: number, haze: number, seed: number, color: number, z: bigint): Ok;
    _asset_frame_finish(frame: Pointer, out: Pointer): Ok;
  }

  export default function createRuntime(options: {
    instantiateWasm(imports: WebAssembly.Imports, use: (made: WebAssembly.Instance) => void): void;
  }): Promise<Runtime>;
}
