"""The code includes only what the architecture allows."""

import re
import unittest

from support import ROOT

PUBLIC, PRIVATE = ROOT / "libasset/include/asset", ROOT / "libasset/src"
MANUAL = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
# Each area of the runtime with those that it includes, and the other folders from the bottom up.
AREAS = {area: set(re.findall(r"\w+", below)) for area, below in
         re.findall(r"(?m)^\|[^|]*\| `(\w+)` \|[^|]*\|([^|]*)\|$", MANUAL)}
LAYERS = re.findall(r"(?m)^\| `((?:pipeline|preview)/[\w/]+)` \|", MANUAL)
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
    return area if area in AREAS or area in ("pipeline", "preview") else None


class Structure(unittest.TestCase):
    def test_each_area_of_the_runtime_includes_exactly_what_the_manual_lists(self):
        runtime = PRIVATE / "runtime"
        found = {area: {area_of(header) for _, header in includes(PUBLIC / area, runtime / area)}
                 - {area, None} for area in {path.name for top in (PUBLIC, runtime)
                                             for path in top.iterdir() if path.is_dir()}}
        self.assertEqual(found, AREAS)

    def test_the_manual_lists_every_other_folder(self):
        self.assertCountEqual({path.parent.relative_to(PRIVATE).as_posix()
                               for path in PRIVATE.rglob("*.[ch]pp")
                               if PRIVATE / "runtime" not in path.parents}, LAYERS)

    def test_a_folder_includes_only_those_above_it_in_the_manual(self):
        def layer(path):
            return LAYERS.index(path.removeprefix("libasset/src/").rpartition("/")[0])

        self.assertEqual([(file, header)
                          for file, header in includes(PRIVATE / "pipeline", PRIVATE / "preview")
                          if header.startswith(("pipeline/", "preview/"))
                          and layer(header) > layer(file)], [])

    def test_no_include_goes_around_the_tables(self):
        tools = tuple(f"{path.name}/" for path in (ROOT / "tools").iterdir())
        self.assertEqual([(file, header) for file, header in includes(PUBLIC, PRIVATE)
                          if header.startswith(("..", "runtime/", "tools/", *tools))], [])

    def test_a_public_header_includes_only_public_and_standard_ones(self):
        self.assertEqual([(file, header) for file, header in includes(PUBLIC)
                          if not re.fullmatch(r"asset/\w+/\w+\.hpp|[a-z_]+", header)], [])

    def test_the_examples_use_only_the_public_headers(self):
        self.assertEqual([(file, header) for file, header in includes(ROOT / "examples")
                          if area_of(header) and not header.startswith("asset/")], [])

    def test_the_tools_draw_only_through_the_public_headers(self):
        drawing = {"anim", "draw", "scene", "raster", "gl"}
        self.assertEqual([(file, header)
                          for file, header in includes(ROOT / "tools", PRIVATE / "preview")
                          if header.split("/")[0] in drawing], [])

    def test_no_thread_has_an_object_to_destroy_since_mingw_frees_it_too_early(self):
        declared = [line.strip() for top in ("libasset", "tools")
                    for path in (ROOT / top).rglob("*.[ch]pp")
                    for line in re.findall(r"(?m)^\s*(?:static )?thread_local .*",
                                           path.read_text(encoding="utf-8"))]
        self.assertEqual([line for line in declared
                          if not re.search(r"(\bbool|\bint|_t|\*) \w+ =|char \w+\[", line)], [])

    def test_only_the_output_layer_writes_files(self):
        writing = re.compile(r"Mode::create|replace_file|remove_file|ofstream|fopen")
        self.assertEqual({path.parent.relative_to(ROOT).as_posix()
                          for top in (PRIVATE / "pipeline", PRIVATE / "preview", ROOT / "tools")
                          for path in top.rglob("*.[ch]pp")
                          if writing.search(path.read_text(encoding="utf-8"))},
                         {f"libasset/src/pipeline/base/{name}" for name in ("system", "output")})

    def test_each_system_has_one_file_of_system_calls(self):
        # The runtime cannot use the pipeline's, and needs one call: to find OpenGL's functions.
        self.assertEqual({file for file, header in includes(ROOT / "libasset", ROOT / "tools")
                          if SYSTEM_HEADER.fullmatch(header)},
                         {"libasset/src/pipeline/base/system/system_posix.cpp",
                          "libasset/src/pipeline/base/system/system_windows.cpp",
                          "libasset/src/runtime/gl/loader.cpp"})
