"""Images that have colour but come out empty, and scales that cannot fit a page."""

import numpy as np

from isobake_support import MapTest, element, tile_layer, tiled_map
from support import noise, on_canvas, solid

HIDDEN = noise(32, 16, 1) * np.array([1, 1, 1, 0], np.uint8)


class EmptyImages(MapTest):
    def warnings(self, *flags):
        return self.diagnostics("pack", "art", "-o", "out/a", *flags, status=0)

    def test_colour_under_zero_alpha_is_named(self):
        self.write("art/a.png", HIDDEN)
        self.write("art/b.tga", HIDDEN)
        self.assert_faults(self.warnings(), ("A130", "art/a.png", "alpha is 0"),
                           ("A130", "art/b.tga", "alpha is 0"))
        self.assert_faults(self.warnings("--alpha", "keep"))

    def test_an_image_that_its_colour_key_removes_is_named(self):
        self.write("art/black.png", solid(4, 4, (0, 0, 0, 255)))
        self.write("art/fine.png", noise(4, 4, 1))
        self.assert_faults(self.warnings("--color-key", "corner"),
                           ("A130", "art/black.png", "colour key"))

    def test_blank_images_and_blank_cells_are_not(self):
        self.write("art/black.png", solid(32, 16, 0))
        self.write("art/white.png", solid(32, 16, (255, 255, 255, 0)))
        self.write("art/sheet.png", np.hstack([HIDDEN, noise(32, 16, 2)]))
        self.assert_faults(self.warnings("--grid", "32x16"))

    def test_a_tileset_is_named_once(self):
        self.write("keyed.png", solid(32, 16, (0, 0, 0, 255)))
        keyed = element("tileset", element("image", source="keyed.png", trans="000000"),
                        name="keyed", firstgid=5, tilewidth=32, tileheight=16)
        self.write("m.tmx", tiled_map(
            5, 1, self.tileset("hidden", [HIDDEN, HIDDEN]),
            self.tileset("fine", [HIDDEN, noise(32, 16, 2)], firstgid=3), keyed,
            tile_layer("g", [[1, 2, 3, 4, 5]])))
        self.assert_faults(self.bake_faults("m.tmx", status=0), ("A130", "hidden.png"),
                           ("A130", "keyed.png", "colour key"))


class Enlarging(MapTest):
    def test_a_scale_that_cannot_fit_is_refused_before_resampling(self):
        self.write("a.png", solid(1024, 1024))
        self.assert_faults(self.diagnostics("pack", "a.png", "--scale", 16, "-o", "a"),
                           ("A122", "a.png", "scale 16", "at least", "4096 x 4096"))

    def test_only_what_is_left_after_trimming_counts(self):
        self.write("a.png", on_canvas(solid(16, 8), 9, 9, 300, 300))
        flags = ("a.png", "--scale", 4, "--filter", "nearest", "--max-size", "32x64", "--rotate")
        self.assertEqual(self.pack(*flags).page_sizes(), [(32, 64)])
        self.assert_faults(self.diagnostics("pack", *flags, "--no-trim", "-o", "a"),
                           ("A122", "at least 1200 x 1200"))
