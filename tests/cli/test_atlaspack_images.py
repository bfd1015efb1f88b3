"""Every kind of image that `atlaspack pack` reads, against independent decoders."""

import io
import struct

import numpy as np
from PIL import Image

import png_reference
from image_files import encoded, psd
from support import ToolTest, load_rgba, noise, outside_data, solid, visible

OPAQUE = noise(13, 7, 1)
TRANSLUCENT = np.dstack([OPAQUE[..., :3], noise(13, 7, 2)[..., 0]])


class Formats(ToolTest):
    def assert_read_as(self, files, tolerance=0):
        """`files` gives each name its bytes and the pixels that they hold."""
        for name, (content, _) in files.items():
            self.write(f"art/{name}", content)
        atlas = self.pack("art", "--keep-extension", "--strict")
        for name, (_, pixels) in files.items():
            np.testing.assert_allclose(atlas.restore(name).astype(int), visible(pixels),
                                       atol=tolerance, err_msg=name)

    def assert_read_as_by_pillow(self, files, tolerance=0):
        self.assert_read_as({name: (content, load_rgba(io.BytesIO(content)))
                             for name, content in files.items()}, tolerance)

    def test_grey_stays_grey_with_its_alpha(self):
        grey, veil = solid(3, 3, (128, 128, 128, 255)), solid(3, 3, (128, 128, 128, 77))
        self.assert_read_as({"l.png": (encoded(grey, "PNG", "L"), grey),
                             "la.png": (encoded(veil, "PNG", "LA"), veil)})

    def test_bmp_tga_and_gif(self):
        self.assert_read_as_by_pillow({
            **{f"{mode}.bmp": encoded(OPAQUE, "BMP", mode) for mode in ("1", "L", "P", "RGB")},
            **{f"{mode}{rle}{way}.tga": encoded(TRANSLUCENT, "TGA", mode, rle=rle, orientation=way)
               for mode in ("L", "LA", "P", "RGB", "RGBA") for rle in (0, 1) for way in (1, -1)},
            "a.gif": encoded(OPAQUE, "GIF", "P"),
            "keyed.gif": encoded(OPAQUE, "GIF", "P", transparency=3)})

    def test_a_tgas_column_order_and_alpha_bits(self):
        def tga(pixels, descriptor):
            return (struct.pack("<2xB9xHHBB", 2, 13, 7, 32, descriptor)
                    + pixels[..., [2, 1, 0, 3]].tobytes())

        hidden = OPAQUE * np.array([1, 1, 1, 0], np.uint8)
        self.assert_read_as({"leftward.tga": (tga(OPAQUE[:, ::-1], 0x38), OPAQUE),
                             "padded.tga": (tga(hidden, 0x20), OPAQUE),
                             "hidden.tga": (tga(hidden, 0x28), hidden),
                             "unstated.tga": (tga(TRANSLUCENT, 0x20), TRANSLUCENT),
                             "blank.tga": (tga(hidden * 0, 0x20), hidden)})

    def test_jpeg_within_the_rounding_of_decoders(self):
        ramp = np.dstack([*(np.indices((20, 28)) * 4), solid(28, 20, 255)[..., :2]]).astype("u1")
        self.assert_read_as_by_pillow({
            "a.jpg": encoded(ramp, "JPEG", "RGB"), "grey.jpg": encoded(ramp, "JPEG", "L"),
            "b.jpeg": encoded(ramp, "JPEG", "RGB", progressive=True, subsampling=0),
            "cmyk.jpg": encoded(ramp, "JPEG", "CMYK")}, tolerance=3)

    def test_psd(self):
        holed = OPAQUE.copy()
        holed[2:4, 3:9, 3] = 0
        self.assert_read_as({"rgb.psd": (psd(OPAQUE[..., :3]), OPAQUE),
                             "rgba.psd": (psd(holed, packed=True), holed)})

    def test_psd_in_grey_and_indexed_colour_and_with_runs(self):
        self.assert_read_as_by_pillow({
            "grey.psd": psd(OPAQUE[..., :1], mode=1),
            "indexed.psd": psd(OPAQUE[..., :1], mode=2, palette=noise(192, 1, 3).tobytes()),
            "runs.psd": psd(OPAQUE // 128 * 255, packed=True)})

    def test_psd_of_16_bits_and_with_a_transparent_index(self):
        keyed = psd(np.array([[[7], [9]]], "u1"), mode=2, palette=bytes(range(256)) * 3,
                    resources={1057: b"\0\0\0\1\1", 1047: b"\0\7"})
        self.assert_read_as({"deep.psd": (psd(OPAQUE.astype("u2") * 256 + 1, packed=True), OPAQUE),
                             "keyed.psd": (keyed, np.array([[[0] * 4, [9, 9, 9, 255]]]))})

    def test_a_psd_loses_its_white_matte_only_if_it_has_one(self):
        veil = np.dstack([OPAQUE[..., :3], TRANSLUCENT[..., 3] | 128])
        alpha = veil[..., 3:] / 255
        matted = np.dstack([np.rint(veil[..., :3] * alpha + 255 * (1 - alpha)), veil[..., 3]])
        self.assert_read_as({"matted.psd": (psd(matted.astype("u1")), veil)}, tolerance=1)
        self.assert_read_as({"straight.psd": (psd(TRANSLUCENT), TRANSLUCENT)})

    def test_a_psd_that_cannot_be_read_says_why(self):
        self.write("art/layers.psd", psd(OPAQUE, resources={1000: b"odd", 1057: b"\0\0\0\1\0"}))
        self.write("art/cmyk.psd", psd(OPAQUE, mode=4))
        self.write("art/floats.psd", psd(OPAQUE.astype("u4")))
        self.assert_faults(self.diagnostics("pack", "art", "-o", "a"),
                           ("I102", "layers.psd", "Maximize Compatibility"),
                           ("I102", "cmyk.psd", "colour mode"), ("I102", "floats.psd", "32 bits"))

    def test_the_content_tells_the_kind(self):
        self.assert_read_as({"bmp.png": (encoded(OPAQUE, "BMP", "RGB"), OPAQUE),
                             "png.jpg": (encoded(TRANSLUCENT, "PNG"), TRANSLUCENT)})

    def test_an_animation_in_a_folder_gives_its_frames_and_a_clip(self):
        blue = solid(4, 4, (0, 0, 255, 255))
        for name, kind in (("a.gif", "GIF"), ("b.png", "PNG")):
            self.write(f"art/{name}", encoded(solid(4, 4), kind, save_all=True,
                                              append_images=[Image.fromarray(blue)]))
        atlas = self.pack("art", "--strict")
        for name in "ab":
            self.assertEqual(atlas.clip_frames(name), [f"{name}/0", f"{name}/1"])
            self.assert_pixels(atlas.restore(f"{name}/0"), solid(4, 4))
            self.assert_pixels(atlas.restore(f"{name}/1"), blue)

    def test_a_file_that_is_cut_before_its_last_pixels_is_refused(self):
        files = {"psd": psd(OPAQUE), "packed.psd": psd(OPAQUE, packed=True),
                 "rle.tga": encoded(OPAQUE, "TGA", rle=True),
                 **{kind: encoded(OPAQUE, kind, "RGB") for kind in ("png", "jpeg", "bmp", "tga",
                                                                    "gif")}}
        cut = [self.write(f"art/{length}.{kind}", content[:length]).name
               for kind, content in files.items() for length in range(1, len(content) - 30, 13)]
        faults = self.diagnostics("pack", "art", "--keep-extension", "-o", "a")
        self.assertCountEqual([fault["file"] for fault in faults], [f"art/{name}" for name in cut])
        self.assertEqual({fault["code"] for fault in faults
                          if int(fault["file"][4:].split(".")[0]) > 30}, {"I101"})

    def test_a_size_over_the_limit_is_refused_from_the_header(self):
        self.write("a.tga", struct.pack("<2xB9xHHBx", 2, 40000, 40000, 32))
        self.assert_faults(self.diagnostics("pack", "a.tga", "-o", "a"), ("F105", "40000"))

    def test_pngsuite(self):
        files = sorted(outside_data("sprites/pngsuite").rglob("[!x]*.png"))
        self.assertGreater(len(files), 100)
        atlas = self.pack(*files, "--alpha", "keep", "--no-clips", "--strict")
        for file in files:
            with self.subTest(file.name):
                self.assert_pixels(atlas.restore(file.stem),
                                   png_reference.decode(file.read_bytes()))
