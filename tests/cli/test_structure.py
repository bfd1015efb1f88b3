"""The code includes only what the architecture allows."""

import graphlib
import re
import unittest

from support import ROOT

PUBLIC, PRIVATE = ROOT / "libasset/include/asset", ROOT / "libasset/src"
RUNTIME = {"core", "image", "sprite", "anim", "iso", "draw", "scene"}
MAY_INCLUDE = {
    "core": set(),
    "image": {"core"},
    "sprite": {"core", "image"},
    "anim": {"core", "sprite"},
    "iso": {"core", "sprite", "anim"},
    "draw": {"core", "image", "sprite"},
    "scene": RUNTIME,
    "infinity": {"core", "image", "draw"},
    "raster": {"core", "image", "draw"},
    "gl": {"core", "image", "draw"},
    "pipeline": RUNTIME | {"infinity", "raster"},
}
SYSTEM_HEADER = re.compile(r"(windows|shellapi|unistd|fcntl|dirent|sched|pthread|sys/\w+)\.h")


def includes(*folders):
    """Each file below the folders with each header that it names."""
    found = [(path.relative_to(ROOT).as_posix(), header)
             for folder in folders for path in sorted(folder.rglob("*.[ch]pp"))
             for header in re.findall(r'(?m)^\s*#\s*include\s*[<"](.+?)[>"]',
                                      path.read_text(encoding="utf-8"))]
    assert found, folders
    return found


def area_of(header):
    area = header.removeprefix("asset/").split("/")[0]
    return area if area in MAY_INCLUDE else None


class Structure(unittest.TestCase):
    def test_an_area_includes_only_those_below_it(self):
        self.assertEqual({path.name for top in (PUBLIC, PRIVATE) for path in top.iterdir()
                          if path.is_dir()}, set(MAY_INCLUDE))
        for area, allowed in MAY_INCLUDE.items():
            named = includes(PUBLIC / area, PRIVATE / area)
            self.assertEqual([(file, header) for file, header in named
                              if area_of(header) not in allowed | {area, None}
                              or header.startswith(("..", "tools/"))], [])

    def test_no_folders_of_the_pipeline_include_each_other(self):
        below = {folder.name: {header.split("/")[1] for _, header in includes(folder)
                               if area_of(header) == "pipeline"} - {folder.name}
                 for folder in (PRIVATE / "pipeline").iterdir() if folder.is_dir()}
        self.assertCountEqual(graphlib.TopologicalSorter(below).static_order(), below)

    def test_a_public_header_includes_only_public_and_standard_ones(self):
        self.assertEqual([(file, header) for file, header in includes(PUBLIC)
                          if not re.fullmatch(r"asset/\w+/\w+\.hpp|[a-z_]+", header)], [])

    def test_the_examples_use_only_the_public_headers(self):
        self.assertEqual([(file, header) for file, header in includes(ROOT / "examples")
                          if area_of(header) and not header.startswith("asset/")], [])

    def test_the_tools_draw_only_through_the_public_headers(self):
        drawing = {"anim", "draw", "scene", "raster", "gl"}
        self.assertEqual([(file, header) for file, header in includes(ROOT / "tools")
                          if header.split("/")[0] in drawing], [])

    def test_no_thread_has_an_object_to_destroy_since_mingw_frees_it_too_early(self):
        declared = [line.strip() for top in ("libasset", "tools")
                    for path in (ROOT / top).rglob("*.[ch]pp")
                    for line in re.findall(r"(?m)^\s*(?:static )?thread_local .*",
                                           path.read_text(encoding="utf-8"))]
        self.assertEqual([line for line in declared
                          if not re.search(r"(\bbool|\bint|_t|\*) \w+ =", line)], [])

    def test_each_system_has_one_file_of_system_calls(self):
        self.assertEqual({file for file, header in includes(ROOT / "libasset", ROOT / "tools")
                          if SYSTEM_HEADER.fullmatch(header)},
                         {f"libasset/src/pipeline/system/system_{system}.cpp"
                          for system in ("posix", "windows")})
