"""Small projects of other packers."""

from project_files import FileName, tps

OWN_SETTINGS = {"art/run_1.png": {"pivotPoint": (0, 1), "spriteScale": 1, "scale9Enabled": True,
                                  "scale9Borders": (1, 1, 1, 1), "scale9Paddings": (0, 0, 2, 2)}}

PROJECT_SEEDS = {
    "tps": {
        "pixi": tps("out/{v}/a-{n}.json", ["art", "page.png"], dataFormat="pixijs4", multiPack=True,
                    sprites={"writePivotPoints": True, "defaultPivotPoint": (0.5, 1), "scale": 2.0},
                    autoSDSettings=[{"scale": 1.0, "extension": "hd"},
                                    {"scale": 0.5, "extension": "sd"}],
                    individualSpriteSettings=OWN_SETTINGS, autodetectAnimations=True,
                    ignoreFileList=["*/old/*", FileName("art/run_2.png")], textureFormat="png8"),
        "libgdx": tps("a.atlas", [], dataFormat="libgdx", multiPackMode="MultiPackManual",
                      fileLists={"default": {"files": [FileName("art")]}}, outputFormat="RGB565",
                      individualSpriteSettings=OWN_SETTINGS, textureFileName=FileName("art/a.png"),
                      algorithmSettings={"sizeConstraints": "POT", "algorithm": "MaxRects"})},
    "pack_json": {"relaxed": '// All.\n{pot: false, "paddingX": 4 /* px */\nfilterMin: Linear\n'
                             'wrapX: Repeat, stripWhitespaceX: true, outputFormat: jpg\n'
                             'jpegQuality: 0.5, scale: [1, 0.5], scaleSuffix: ["", "-\\u0073d"]}'},
    "tpproj": {"two": "name=a\noutput=out\nmof=true\nscaleFactors=[{suffix:@2x,factor:2}]\n"
                      "inputFiles=[{path:art,type:Input,dirFilePrefix:p/,recursive:true},"
                      "{path:art/run_2.png,type:Ignore},{path:page.png,type:Input,regionName:null,"
                      "ninepatch:{splits:[1,1,1,1],pads:[-1,-1,0,2]}}]\n---\n"
                      "name=b\nfilename=b.pack\ninput=art\n-PROJ-\nfileTypeType=png\n"
                      "fileTypeData={encoding:RGBA4444,compType:TE_PNG8}\n"},
    "nine_patch": {"small": "3" "0100" "1221" "0220" "0110"},
}
