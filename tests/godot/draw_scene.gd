# Draws the scene of request.json as a game would, and saves it as picture.png.
extends SceneTree

var request: Dictionary = JSON.parse_string(FileAccess.get_file_as_string("res://request.json"))
var view := SubViewport.new()
var stop_times := {}  # In milliseconds, by sprite.
var elapsed_ms := 0


func still(item: Dictionary) -> CanvasItem:
	var resource := load("%s/%s" % [request.folder, item.file])
	if resource is StyleBoxTexture:
		var panel := Panel.new()
		panel.add_theme_stylebox_override("panel", resource)
		panel.size = Vector2(item["size"][0], item["size"][1])
		return panel
	var sprite := Sprite2D.new()
	sprite.texture = resource
	sprite.flip_h = item.get("flip", false)
	if request.has("manualOffset"):
		var anchor: Vector2 = resource.get_meta("anchor")
		sprite.centered = false
		sprite.offset = -anchor
		if sprite.flip_h:
			sprite.offset.x = anchor.x - resource.get_width()
	return sprite


func animation(item: Dictionary) -> AnimatedSprite2D:
	var sprite := AnimatedSprite2D.new()
	sprite.sprite_frames = load("%s/%s.tres" % [request.folder, request.stem])
	sprite.flip_h = item.get("flip", false)
	if item.get("manualOffset", false):
		sprite.centered = false
		sprite.offset = -sprite.sprite_frames.get_meta("anchor")
	sprite.play(item.clip)
	stop_times[sprite] = item.timeMs
	return sprite


func _initialize() -> void:
	view.size = Vector2i(request.width, request.height)
	view.render_target_update_mode = SubViewport.UPDATE_DISABLED
	view.canvas_item_default_texture_filter = (
			Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_LINEAR if request.has("linear")
			else Viewport.DEFAULT_CANVAS_ITEM_TEXTURE_FILTER_NEAREST)
	RenderingServer.set_default_clear_color(Color(request.background))
	RenderingServer.render_loop_enabled = false
	root.add_child(view)
	for item: Dictionary in request.items:
		var node: CanvasItem = animation(item) if item.has("clip") else still(item)
		node.position = Vector2(item.x, item.y)
		node.scale = Vector2.ONE * item.get("scale", 1)
		view.add_child(node)
	if request.has("light"):
		var shade := CanvasModulate.new()
		shade.color = Color(0.1, 0.1, 0.1)
		view.add_child(shade)
		var light := DirectionalLight2D.new()
		light.rotation = -PI / 2  # It shines down the screen until it is turned.
		view.add_child(light)


# Godot calls this before it advances the sprites. It runs with --fixed-fps 1000, because it plays
# the rest of a step in which the frame changes at the speed of the earlier frame.
func _process(_delta: float) -> bool:
	for sprite: AnimatedSprite2D in stop_times.keys():
		if elapsed_ms >= stop_times[sprite]:
			sprite.pause()
			stop_times.erase(sprite)
	elapsed_ms += 1
	if not stop_times.is_empty() or elapsed_ms < 20:
		return false
	view.render_target_update_mode = SubViewport.UPDATE_ONCE
	RenderingServer.force_draw(false)
	view.get_texture().get_image().save_png("res://picture.png")
	return true
