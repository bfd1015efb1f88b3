"""The committed fixtures are what their generator draws."""

import subprocess
import sys

from support import ROOT, ToolTest, load_rgba


def pictures_in(folder):
    return sorted(path.relative_to(folder) for path in folder.rglob("*.png")
                  if path.relative_to(folder).parts[0] not in ("v1", "v2", "v3"))


class Fixtures(ToolTest):
    def test_the_generator_draws_the_committed_pixels_area_and_map(self):
        subprocess.run([sys.executable, "-B", "-m", "fixtures.generator", self.folder], cwd=ROOT,
                       check=True)
        drawn = pictures_in(self.folder)
        self.assertTrue(drawn)
        self.assertEqual(drawn, pictures_in(ROOT / "fixtures"))
        for name in drawn:
            with self.subTest(str(name)):
                self.assert_pixels(load_rgba(ROOT / "fixtures" / name),
                                   load_rgba(self.folder / name))
        for name in ("landscape.tmx", *(path.name for path in self.folder.glob("landscape/*.tsx"))):
            self.assertEqual((self.folder / "landscape" / name).read_bytes(),
                             (ROOT / "fixtures/landscape" / name).read_bytes())
        area, committed = self.snapshot("area"), self.snapshot(ROOT / "fixtures/area")
        self.assertIn("GLADE.WED", area)
        self.assertCountEqual(area, committed)
        self.assertEqual([name for name in area if area[name] != committed[name]], [])
