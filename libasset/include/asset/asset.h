// The C interface of libasset's runtime, in C99. Its manual is docs/c.md.
//
// - A call that fails returns false, NULL or -1, and `asset_error` then says why. A null pointer,
//   an index out of range or a number that is not finite is such a failure.
// - Each `_free` takes NULL. Handles may be freed in any order, since each keeps what it needs.
// - A loader and all that was made from it belong to one thread at a time.
// - Text is UTF-8. Returned pointers are borrowed from the handle that gave them.
// - x runs right and y down. Higher z is in front. Colours are 0xRRGGBBAA with straight alpha.
//
// The declarations use no macro, so that an FFI can read this file without its `#` lines.

#ifndef ASSET_ASSET_H
#define ASSET_ASSET_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// NOLINTBEGIN: C++ style does not apply.
#ifdef __cplusplus
extern "C" {
#endif

typedef struct asset_loader asset_loader;          ///< Where files come from and textures go.
typedef struct asset_file asset_file;              ///< A file that is being read.
typedef struct asset_sprites asset_sprites;        ///< An atlas with its textures.
typedef struct asset_machine asset_machine;        ///< A state machine without art.
typedef struct asset_character asset_character;    ///< One animated sprite.
typedef struct asset_crowd asset_crowd;            ///< Thousands of them, without machines.
typedef struct asset_level asset_level;            ///< A baked map with its art.
typedef struct asset_properties asset_properties;  ///< The custom data of a part of a map.
typedef struct asset_light asset_light;            ///< A round light.
typedef struct asset_frame asset_frame;            ///< Collects, sorts and batches what is drawn.

typedef struct asset_vec2 {
  float x, y;
} asset_vec2;

typedef struct asset_rect {
  float x, y, width, height;
} asset_rect;

/// In whole texels or cells.
typedef struct asset_int_rect {
  int32_t x, y, width, height;
} asset_int_rect;

/// Why the calling thread's last failed call failed, as `file:line: error A114: cause; remedy`.
/// Never NULL. The next failure overwrites it.
const char* asset_error(void);

// ---- Loading

/// Any of these may be NULL. They may call only `asset_file_append`, and must return normally.
typedef struct asset_callbacks {
  void* user;
  /// Passes the file's bytes to `asset_file_append`, or returns false if there is no such file.
  /// If NULL, files come from the disk.
  bool (*read)(void* user, const char* path, asset_file* file);
  /// Gets premultiplied RGBA rows from the top. Returns the id that batches will name, or 0 to
  /// fail. If NULL, the pixels are dropped, and the id is UINT32_MAX.
  uint32_t (*create_texture)(void* user, const uint8_t* pixels, int32_t width, int32_t height);
  void (*destroy_texture)(void* user, uint32_t texture);
} asset_callbacks;

typedef struct asset_page_file {
  const char* path;    ///< As `read` would get it.
  const char* format;  ///< "png", "webp", "bc7" ...
  uint32_t crc32;      ///< Of a PNG's pixels, or of another file's bytes; 0 if not stated.
} asset_page_file;

/// An image of an atlas.
typedef struct asset_page {
  const asset_page_file* files;  ///< The same image in each format, the preferred one first.
  int32_t file_count;
  int32_t width, height;
  int32_t mipmaps;     ///< How many levels below the full size keep the sprites apart.
  bool premultiplied;  ///< If not, premultiply it after decoding.
} asset_page;

/// Returns the id of the page's texture, which may be filled later, or 0 to fail.
typedef uint32_t (*asset_load_page)(void* user, const asset_page* page);

/// Makes a loader that decodes PNG pages for `create_texture`. Copies `callbacks`, which may be
/// NULL.
asset_loader* asset_loader_create(const asset_callbacks* callbacks);
/// Makes a loader that leaves pages to `load_page`, or does not read them if that is NULL. A
/// program that uses only this one links no image decoder.
asset_loader* asset_loader_create_without_decoder(const asset_callbacks* callbacks,
                                                  asset_load_page load_page);
void asset_loader_free(asset_loader* loader);
/// Copies bytes that loads will find at `path`, before they try `read` or the disk.
bool asset_loader_add_file(asset_loader* loader, const char* path, const void* bytes, size_t size);
/// Frees those copies.
bool asset_loader_clear_files(asset_loader* loader);
/// Copies the next bytes of the file. A failure also fails the load.
bool asset_file_append(asset_file* file, const void* bytes, size_t size);

// ---- Atlases

/// The lists of an atlas. An entry's index is its id.
enum { ASSET_FRAMES, ASSET_CLIPS, ASSET_FONTS, ASSET_MACHINES };

typedef struct asset_sprite {
  int32_t width, height;  ///< Of its canvas.
  asset_vec2 anchor;      ///< On the canvas. A clip may have another: see `asset_pose`.
  int32_t piece_count;    ///< The rectangles of texels that it is made of.
  int32_t box_count, point_count;
} asset_sprite;

/// To restore it: cut `texels` from the page; if `rotated`, turn it a quarter anticlockwise; mirror
/// it if `flip_x` or `flip_y`; put it at (`x`, `y`) on the canvas.
typedef struct asset_piece {
  int32_t page;
  uint32_t texture;
  asset_int_rect texels;
  int32_t x, y;
  bool rotated, flip_x, flip_y;
} asset_piece;

/// Loads a `*.atlas.json` and its pages.
asset_sprites* asset_sprites_load(asset_loader* loader, const char* path);
/// Makes an atlas that needs no file. Its font 0 has printable ASCII, 6 by 10 pixels a character.
asset_sprites* asset_sprites_label_font(asset_loader* loader);
void asset_sprites_free(asset_sprites* sprites);
/// Reads the files again; characters follow. Call it between frames. Ids may change, and borrowed
/// names end. A failure changes nothing.
bool asset_sprites_reload(asset_sprites* sprites);
int32_t asset_sprites_count(const asset_sprites* sprites, int32_t list);
const char* asset_sprites_name(const asset_sprites* sprites, int32_t list, int32_t id);
/// Returns the id of a frame, clip or font. The error suggests a name.
int32_t asset_sprites_find(const asset_sprites* sprites, int32_t list, const char* name);
bool asset_sprites_sprite(const asset_sprites* sprites, int32_t frame_id, asset_sprite* out);
bool asset_sprites_piece(const asset_sprites* sprites, int32_t frame_id, int32_t index,
                         asset_piece* out);

// ---- Characters

/// A direction is from 0 to 15, clockwise from straight up on the screen.
enum { ASSET_NO_DIRECTION = -1, ASSET_NORTH = 0, ASSET_EAST = 4, ASSET_SOUTH = 8, ASSET_WEST = 12 };

/// The nearest direction to a movement on the screen; `ASSET_NO_DIRECTION` for none, or NaN.
int32_t asset_direction_of(float x, float y);

/// What a character shows.
typedef struct asset_pose {
  const char* state;  ///< The machine's; without one, the clip's name.
  const char* clip;
  const char* frame_name;
  int32_t frame_id;  ///< In the art that it shows, which after a reload may still be the old.
  int32_t frame_index, frame_count;  ///< Within the clip.
  int32_t facing;
  asset_vec2 anchor;  ///< On the frame's canvas, before mirroring.
  asset_rect bounds;  ///< The pixels that it covers, relative to the feet.
  int32_t box_count, point_count;
  bool mirrored;  ///< Left and right change places about the anchor.
  bool finished;  ///< The clip has ended, and holds its last frame.
} asset_pose;

/// Loads a `*.machine.json` that the atlas's recipe does not name.
asset_machine* asset_machine_load(asset_loader* loader, const char* path);
void asset_machine_free(asset_machine* machine);

/// Plays a machine of the atlas's recipe, whose file the first call reads. `machine` may be NULL if
/// there is only one.
asset_character* asset_character_create(const asset_sprites* sprites, const char* machine,
                                        int32_t facing);
/// `clip_prefix`, which may be NULL, goes before the name of each state's clip.
asset_character* asset_character_with_machine(const asset_sprites* sprites,
                                              const asset_machine* machine, const char* clip_prefix,
                                              int32_t facing);
/// Plays single clips, without a machine.
asset_character* asset_character_with_clip(const asset_sprites* sprites, const char* clip,
                                           int32_t facing);
void asset_character_free(asset_character* character);

/// In the level's cells, and `lift_px` above the ground.
bool asset_character_set_position(asset_character* character, float x, float y, float lift_px);
/// Half the side of its footprint, in cells. The default is 0.25.
bool asset_character_set_radius(asset_character* character, float radius);
bool asset_character_set_scale(asset_character* character, float scale);
bool asset_character_set_color(asset_character* character, uint32_t color);
bool asset_character_set_speed(asset_character* character, double factor);
bool asset_character_set_paused(asset_character* character, bool paused);

/// Sends an event to the machine, with a direction or `ASSET_NO_DIRECTION`. Returns the number of
/// signals that it caused.
int32_t asset_character_send(asset_character* character, const char* event, int32_t direction);
/// Returns the number of signals; without a machine, of markers. Time is rounded to microseconds.
/// Negative time counts as 0, and more than a day is an error.
int32_t asset_character_advance(asset_character* character, double seconds);
/// The name of a signal of the last `send` or `advance`.
const char* asset_character_signal(const asset_character* character, int32_t index);
/// These two return 1 or 0, or -1 if the machine has no such flag or tag.
int32_t asset_character_is_set(const asset_character* character, const char* flag);
int32_t asset_character_has_tag(const asset_character* character, const char* tag);

/// Switches to a clip, unless it is the current one. This ends the machine, if there is one.
bool asset_character_play(asset_character* character, const char* clip);
/// These two do nothing with a machine, which restarts and turns on events.
bool asset_character_restart(asset_character* character);
bool asset_character_face(asset_character* character, int32_t facing);

bool asset_character_pose(const asset_character* character, asset_pose* out);
/// These two return the name of one of the pose's boxes or points. `out` is in pixels from the
/// feet, as drawn: mirrored, scaled and lifted.
const char* asset_character_box(const asset_character* character, int32_t index, asset_rect* out);
const char* asset_character_point(const asset_character* character, int32_t index, asset_vec2* out);

/// Returns the state of its animation as one line of JSON, valid until the next save.
const char* asset_character_save(asset_character* character);
/// Takes the save of a character that also had a machine, or also had none.
bool asset_character_restore(asset_character* character, const char* saved);

// ---- Crowds

/// A sprite is mirrored for its facing, then scaled, then rotated clockwise, about its anchor.
typedef struct asset_placement {
  float x, y;
  int64_t z;
  float rotation_degrees;
  float scale_x, scale_y;
} asset_placement;

typedef struct asset_crowd_event {
  int32_t index;
  const char* marker;  ///< NULL when the member's clip has ended.
} asset_crowd_event;

/// Makes an empty crowd. After `sprites` is reloaded, it keeps the old art and its ids.
asset_crowd* asset_crowd_create(const asset_sprites* sprites);
void asset_crowd_free(asset_crowd* crowd);
/// Returns the new member's index, which is the number of members before it.
int32_t asset_crowd_add(asset_crowd* crowd, int32_t clip_id, int32_t facing);
/// The last member takes its index.
bool asset_crowd_remove(asset_crowd* crowd, int32_t index);
/// Starts a clip from its beginning.
bool asset_crowd_play(asset_crowd* crowd, int32_t index, int32_t clip_id);
bool asset_crowd_face(asset_crowd* crowd, int32_t index, int32_t facing);
bool asset_crowd_set_speed(asset_crowd* crowd, int32_t index, double factor);
/// Advances one member without events, so that members do not move in step.
bool asset_crowd_skip(asset_crowd* crowd, int32_t index, double seconds);
/// Returns the number of events.
int32_t asset_crowd_advance(asset_crowd* crowd, double seconds);
/// The events of the last `advance`, by rising index.
const asset_crowd_event* asset_crowd_events(const asset_crowd* crowd);

// ---- Levels

enum { ASSET_TILE_LAYER, ASSET_OBJECT_LAYER, ASSET_IMAGE_LAYER, ASSET_DATA_LAYER };
enum {
  ASSET_RECTANGLE,
  ASSET_ELLIPSE,
  ASSET_CAPSULE,
  ASSET_POINT,
  ASSET_POLYGON,
  ASSET_POLYLINE,
  ASSET_TEXT_OBJECT,
  ASSET_TILE_OBJECT
};
enum { ASSET_BOOLEAN, ASSET_NUMBER, ASSET_TEXT };

typedef struct asset_map {
  const char* class_name;
  const asset_properties* properties;
  int32_t tile_width, tile_height;  ///< One step of height is half a tile's height.
  int32_t layer_count;
  int32_t actor_layer;  ///< The layer that characters stand on.
  uint32_t background;  ///< The colour to clear the screen to.
} asset_map;

typedef struct asset_layer {
  const char* name;
  const char* class_name;
  const asset_properties* properties;
  int32_t kind;
  int32_t object_count;
  asset_int_rect cells;  ///< Those that its ground covers.
  bool visible;
} asset_layer;

typedef struct asset_tile {
  const char* class_name;
  const asset_properties* properties;
  int32_t shape_count;
} asset_tile;

/// An object of a layer, in cells; or a tile's collision shape, in pixels of the tile's image.
typedef struct asset_object {
  const char* name;
  const char* class_name;
  const char* text;
  const asset_properties* properties;
  const asset_vec2* points;  ///< Its outline, relative to the position and already rotated.
  int32_t point_count;
  uint32_t id;
  int32_t shape;
  asset_vec2 position;
  asset_vec2 size;  ///< In pixels for a tile object.
  float rotation_degrees;
  uint32_t tile;
  bool visible;
} asset_object;

typedef struct asset_property {
  double number;     ///< 1 or 0 for a boolean.
  const char* name;  ///< Members of a class are `outer.inner`. The items of a list share a name.
  const char* text;  ///< Empty unless it is text.
  int32_t type;
} asset_property;

/// Loads a `*.map.json`. `tiles` is NULL, or its atlas if several maps share that.
asset_level* asset_level_load(asset_loader* loader, const char* path, const asset_sprites* tiles);
void asset_level_free(asset_level* level);
/// Lets time pass for animated tiles and drifting layers.
bool asset_level_advance(asset_level* level, double seconds);
bool asset_level_map(const asset_level* level, asset_map* out);
/// The pixels that it draws. Visits every cell.
bool asset_level_bounds(const asset_level* level, asset_rect* out);

/// Returns the index of the first layer with that name or `group/name`.
int32_t asset_level_find_layer(const asset_level* level, const char* name);
bool asset_level_layer(const asset_level* level, int32_t layer, asset_layer* out);
bool asset_level_show_layer(asset_level* level, int32_t layer, bool visible);
bool asset_level_object(const asset_level* level, int32_t layer, int32_t index, asset_object* out);
bool asset_level_show_object(asset_level* level, int32_t layer, int32_t index, bool visible);

/// Gives the tile's id, or a data layer's number; 0 for an empty cell and outside the map.
bool asset_level_cell(const asset_level* level, int32_t layer, int32_t x, int32_t y, uint32_t* out);
/// A `tile` of 0 empties the cell.
bool asset_level_set_cell(asset_level* level, int32_t layer, int32_t x, int32_t y, uint32_t tile);
bool asset_level_tile(const asset_level* level, uint32_t tile, asset_tile* out);
bool asset_level_tile_shape(const asset_level* level, uint32_t tile, int32_t index,
                            asset_object* out);

int32_t asset_properties_count(const asset_properties* properties);
/// Returns the index of the first property of that name. If there is none it returns -1, and
/// allocates nothing.
int32_t asset_properties_find(const asset_properties* properties, const char* name);
bool asset_properties_get(const asset_properties* properties, int32_t index, asset_property* out);

// The next functions work on the ground of the actor layer. Positions are in cells.

/// The greatest height under a footprint; 0 outside the map.
bool asset_level_height(const asset_level* level, float x, float y, float radius, int32_t* out);
bool asset_level_set_height(asset_level* level, int32_t x, int32_t y, int32_t height);
/// The level's pixel on the ground at a position.
bool asset_level_pixel_of(const asset_level* level, float x, float y, asset_vec2* out);
/// The change of position that moves something by these pixels over flat ground.
bool asset_level_to_cells(const asset_level* level, float x_px, float y_px, asset_vec2* out);

typedef struct asset_picked {
  int32_t x, y;
  bool found;   ///< False if no cell is at the pixel.
  bool on_top;  ///< False on the cliff below the cell.
} asset_picked;

/// The cell that is seen at a pixel of the level, taking heights into account.
bool asset_level_pick(const asset_level* level, float x_px, float y_px, asset_picked* out);

typedef struct asset_camera {
  int32_t width, height;  ///< Of the screen.
  asset_vec2 center;      ///< The level's pixel in the middle of the screen.
  float zoom;
} asset_camera;

/// The level's pixel at a point of the screen.
bool asset_camera_to_level(const asset_camera* camera, float x, float y, asset_vec2* out);

typedef struct asset_actor {
  int64_t z;  ///< z - 1 and z + 1 are free for a shadow or a weapon.
  asset_vec2 feet;
} asset_actor;

/// Where the last `asset_draw_level` put the character of that index.
bool asset_level_actor(const asset_level* level, int32_t index, asset_actor* out);

// ---- Drawing

/// A picture is colour times light, then highlight, then overlay.
enum { ASSET_COLOR_LAYER, ASSET_LIGHT_LAYER, ASSET_HIGHLIGHT_LAYER, ASSET_OVERLAY_LAYER };
/// By default the light and highlight layers add, and the others blend by alpha.
enum { ASSET_BLEND_DEFAULT, ASSET_BLEND_ALPHA, ASSET_BLEND_ADD, ASSET_BLEND_MULTIPLY };
enum { ASSET_ALIGN_LEFT, ASSET_ALIGN_CENTER, ASSET_ALIGN_RIGHT };

asset_frame* asset_frame_create(void);
void asset_frame_free(asset_frame* frame);

/// Saves, and restores, the transform, colour, layer, blend and sampling.
bool asset_frame_push(asset_frame* frame);
bool asset_frame_pop(asset_frame* frame);
// These four post-multiply the current transform.
bool asset_frame_translate(asset_frame* frame, float x, float y);
bool asset_frame_rotate(asset_frame* frame, float degrees_clockwise);
bool asset_frame_scale(asset_frame* frame, float x, float y);
bool asset_frame_use_camera(asset_frame* frame, const asset_camera* camera);
bool asset_frame_set_color(asset_frame* frame, uint32_t color);
bool asset_frame_set_layer(asset_frame* frame, int32_t layer);
bool asset_frame_set_blend(asset_frame* frame, int32_t blend);
bool asset_frame_set_bilinear(asset_frame* frame, bool bilinear);
/// Turns the light layer on for this frame and later ones, with the screen's size over `divisor`,
/// from 1 to 64. A divisor of 0 turns it off.
bool asset_frame_set_lighting(asset_frame* frame, uint32_t ambient, int32_t divisor);

/// Draws what the camera sees, with the characters sorted among the tiles.
bool asset_draw_level(asset_frame* frame, asset_level* level, const asset_camera* camera,
                      asset_character* const* characters, int32_t count);
/// Draws a character that is in no level, with its feet at a pixel.
bool asset_draw_character(asset_frame* frame, const asset_character* character, float x, float y,
                          int64_t z);
/// Takes one placement for each member.
bool asset_draw_crowd(asset_frame* frame, const asset_crowd* crowd,
                      const asset_placement* placements, int32_t count);
/// Puts the top left of the sprite's canvas at a pixel.
bool asset_draw_sprite(asset_frame* frame, const asset_sprites* sprites, int32_t frame_id, float x,
                       float y, int64_t z);
/// Stretches a sprite over `rect`, keeping the size of its borders.
bool asset_draw_nine_slice(asset_frame* frame, const asset_sprites* sprites, int32_t frame_id,
                           const asset_rect* rect, int64_t z);
bool asset_draw_rect(asset_frame* frame, float x, float y, float width, float height, int64_t z);
bool asset_draw_line(asset_frame* frame, float x0, float y0, float x1, float y1, float width,
                     int64_t z);

/// All zeros give font 0, aligned left, without wrapping. So does a NULL style.
typedef struct asset_text_style {
  int32_t font_id;
  int32_t align;
  float wrap_width_px;
  float line_spacing;  ///< Times the font's line height; 0 means 1.
} asset_text_style;

/// (`x`, `y`) is the top of the first line: its left, centre or right, as aligned.
bool asset_draw_text(asset_frame* frame, const asset_sprites* sprites, const char* text,
                     const asset_text_style* style, float x, float y, int64_t z);
bool asset_measure_text(const asset_sprites* sprites, const char* text,
                        const asset_text_style* style, asset_vec2* out);

/// `softness` is the share of the radius over which it fades, from 0 to 1.
asset_light* asset_light_create(asset_loader* loader, float softness);
void asset_light_free(asset_light* light);
/// Draws on the light layer.
bool asset_draw_light(asset_frame* frame, const asset_light* light, float x, float y,
                      float radius_x, float radius_y, uint32_t color);
/// Draws its shape on the current layer in the current colour, as a glow or a shadow.
bool asset_draw_light_shape(asset_frame* frame, const asset_light* light, float x, float y,
                            float radius_x, float radius_y, int64_t z);

// Effects distort what is behind them; see docs/drawing.md. `asset_frame_render_gl` draws them,
// and they are left out of the batches.
bool asset_draw_shockwave(asset_frame* frame, float x, float y, float radius, float width,
                          float strength, int64_t z);
bool asset_draw_glass(asset_frame* frame, const asset_rect* rect, float bevel, float strength,
                      int64_t z);
bool asset_draw_fire(asset_frame* frame, const asset_rect* rect, double seconds, float haze,
                     uint32_t seed, uint32_t color, int64_t z);

// ---- Batches

/// The blend factors that batches use, with OpenGL's values.
enum {
  ASSET_ZERO = 0,
  ASSET_ONE = 1,
  ASSET_ONE_MINUS_SOURCE_COLOR = 0x301,
  ASSET_ONE_MINUS_SOURCE_ALPHA = 0x303,
  ASSET_TARGET_COLOR = 0x306,
  ASSET_ONE_MINUS_TARGET_COLOR = 0x307
};

typedef struct asset_vertex {
  float x, y;          ///< In the screen's pixels.
  float u, v;          ///< From 0 to 1; v = 0 is the texture's top.
  uint8_t r, g, b, a;  ///< Premultiplied; multiplies the texture.
} asset_vertex;

/// Triangles with one texture and one state.
typedef struct asset_batch {
  const uint32_t* indices;  ///< Into the list's vertices, three for each triangle.
  int32_t index_count;
  int32_t layer;
  uint32_t texture;  ///< 0 means only the vertex colours.
  uint32_t source_factor, target_factor;
  bool bilinear;
} asset_batch;

typedef struct asset_draw_list {
  const asset_vertex* vertices;
  const asset_batch* batches;  ///< Layer by layer, in the order of drawing.
  int32_t vertex_count, batch_count;
  uint32_t ambient;       ///< The light layer's clear colour.
  int32_t light_divisor;  ///< 0 without lighting.
} asset_draw_list;

/// Sorts what was drawn, and starts the next frame with the default settings. `out`, which may be
/// NULL, is valid until the next finish. Fails with the first fault of the frame, such as a push
/// without a pop; `out` then still holds all the rest.
bool asset_frame_finish(asset_frame* frame, asset_draw_list* out);

// ---- OpenGL

/// Makes a loader whose textures are those of the library's own renderer, for OpenGL 3.3 or ES 3.0.
/// Of `callbacks` it uses only `read`. `find_function` is the like of `SDL_GL_GetProcAddress`; if
/// NULL, the OpenGL library that the program has loaded is asked. The context must be current
/// whenever the loader, or anything made from it, is used or freed.
asset_loader* asset_loader_create_gl(const asset_callbacks* callbacks,
                                     void* (*find_function)(const char* name));
/// Finishes the frame, and draws it with lights and effects into the viewport of the bound
/// framebuffer. It leaves OpenGL's state as it was.
bool asset_frame_render_gl(asset_frame* frame, asset_loader* loader);

#ifdef __cplusplus
}
#endif
// NOLINTEND

#endif
