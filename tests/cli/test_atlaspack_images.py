"""Every kind of image that `atlaspack pack` reads, against independent decoders."""

import io
import struct

import numpy as np
from PIL import Image, ImageOps

import png_reference
from image_files import BLUE, GREEN, RED, encoded, paletted_bmp, psd
from support import ToolTest, load_rgba, noise, outside_data, solid, visible

OPAQUE = noise(13, 7, 1)
TRANSLUCENT = np.dstack([OPAQUE[..., :3], noise(13, 7, 2)[..., 0]])


class Formats(ToolTest):
    def assert_read_as(self, files, tolerance=0):
        """`files` gives each name its bytes and the pixels that they hold."""
        for name, (content, _) in files.items():
            self.write(f"art/{name}", content)
        atlas = self.pack("art", "--keep-extension", "--no-clips", "--strict")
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

    def test_run_length_bmps(self):
        # Runs, literals with their padding, a move, and a run that overshoots its row.
        colors = np.array([RED, GREEN, BLUE], "u1")
        expected = colors[[[0, 0, 0, 2, 2], [0, 0, 0, 0, 0], [1, 1, 2, 0, 1]]]
        rle8 = bytes([2, 1, 0, 3, 2, 0, 1, 0, 0, 0, 0, 2, 3, 1, 5, 2, 0, 1])
        rle4 = bytes([0, 5, 0x11, 0x20, 0x10, 0, 0, 0, 0, 2, 2, 1, 3, 0x02, 0, 1])
        alternating = expected.copy()
        alternating[0, 4] = RED
        self.assert_read_as({
            "8.bmp": (paletted_bmp((5, 3), 8, colors.tolist(), rle8, 1), expected),
            "4.bmp": (paletted_bmp((5, 3), 4, colors.tolist(), rle4, 2), alternating)})
        self.write("cut.bmp", paletted_bmp((5, 3), 8, colors.tolist(), rle8[:-4], 1))
        self.assert_faults(self.diagnostics("pack", "cut.bmp", "-o", "a"), ("I101", "cut.bmp"))

    def test_palettes_of_bmps(self):
        colors, expected = [RED, GREEN, BLUE], np.array([[BLUE, RED, GREEN], [RED, RED, BLUE]])
        self.assert_read_as({
            "os2.bmp": (paletted_bmp((3, 2), 8, colors, bytes([0, 0, 2, 0, 2, 0, 1, 0]), os2=True),
                        expected),
            "gap.bmp": (paletted_bmp((3, -2), 4, colors, b"\x20\x10\0\0\0\x20\0\0", gap=2000),
                        expected),
            "two.bmp": (paletted_bmp((3, -2), 2, colors, b"\x84\0\0\0\x08\0\0\0"), expected)})

    def test_webp(self):
        self.assert_read_as_by_pillow({"a.webp": encoded(TRANSLUCENT, "WEBP", lossless=True),
                                       "b.webp": encoded(TRANSLUCENT, "WEBP", quality=60),
                                       "c.webp": encoded(OPAQUE, "WEBP", "RGB")})

    def test_every_exif_orientation_is_applied(self):
        files = {}
        for kind in ("JPEG", "PNG", "WEBP"):
            for orientation in range(1, 9):
                exif = Image.Exif()
                exif[0x112] = orientation
                content = encoded(OPAQUE, kind, "RGB", exif=exif.tobytes(), subsampling=0)
                upright = ImageOps.exif_transpose(Image.open(io.BytesIO(content)))
                self.assertEqual(upright.size, (7, 13) if orientation > 4 else (13, 7))
                files[f"{orientation}.{kind}"] = content, np.array(upright.convert("RGBA"))
        self.assert_read_as(files, tolerance=3)

    def test_a_tgas_column_order_and_alpha_bits(self):
        def tga(pixels, descriptor):
            return (struct.pack("<2xB9xHHBB", 2, 13, 7, 32, descriptor)
                    + pixels[..., [2, 1, 0, 3]].tobytes())

        hidden = OPAQUE * np.array([1, 1, 1, 0], np.uint8)
        self.assert_read_as({"leftward.tga": (tga(OPAQUE[:, ::-1], 0x38), OPAQUE),
                             "padded.tga": (tga(hidden, 0x20), OPAQUE),
                             "unstated.tga": (tga(TRANSLUCENT, 0x20), TRANSLUCENT),
                             "blank.tga": (tga(hidden * 0, 0x20), hidden)})
        self.write("hidden.tga", tga(hidden, 0x28))
        self.assert_pixels(self.pack("hidden.tga").restore("hidden"), visible(hidden))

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

    def test_an_extra_channel_of_a_psd_is_transparency_only_if_the_file_says_so(self):
        layers = {"flat": (b"", OPAQUE), "layered": (b"\0\0\0\2\0\1", OPAQUE),
                  "block": (bytes(8) + b"8BIMPatt\0\0\0\1x\0\0\0008BIMMt16" + bytes(4),
                            TRANSLUCENT),
                  "deep": (bytes(8) + b"8BIMLr16\0\0\0\2\xff\xfe", TRANSLUCENT)}
        self.assert_read_as({f"{name}.psd": (psd(TRANSLUCENT, layers=section), pixels)
                             for name, (section, pixels) in layers.items()})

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
        for name, kind in (("a.gif", "GIF"), ("b.png", "PNG"), ("c.webp", "WEBP")):
            self.write(f"art/{name}", encoded(solid(4, 4), kind, save_all=True, lossless=True,
                                              append_images=[Image.fromarray(blue)]))
        atlas = self.pack("art", "--strict")
        for name in "abc":
            self.assertEqual(atlas.clip_frames(name), [f"{name}/0", f"{name}/1"])
            self.assert_pixels(atlas.restore(f"{name}/0"), solid(4, 4))
            self.assert_pixels(atlas.restore(f"{name}/1"), blue)

    def test_a_file_that_is_cut_before_its_last_pixels_is_refused(self):
        files = {"psd": psd(OPAQUE), "packed.psd": psd(OPAQUE, packed=True),
                 "rle.tga": encoded(OPAQUE, "TGA", rle=True),
                 **{kind: encoded(OPAQUE, kind, "RGB") for kind in ("png", "jpeg", "bmp", "tga",
                                                                    "gif", "webp")}}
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
