// three.js draws KTX2 pages, and ktx-parse reads them.

function mapImports() {
  const imports = {three: "/tests/node_modules/three/build/three.module.js"};
  document.head.append(Object.assign(document.createElement("script"),
    {type: "importmap", textContent: JSON.stringify({imports})}));
}

// The page at 1 / 2^level of its size, over black.
async function draw(url, level) {
  const THREE = await import("three");
  const {KTX2Loader} = await import("/tests/node_modules/three/examples/jsm/loaders/KTX2Loader.js");
  const renderer = new THREE.WebGLRenderer({preserveDrawingBuffer: true});
  const map = await new KTX2Loader().detectSupport(renderer).loadAsync(url);
  renderer.setSize(map.image.width >> level, map.image.height >> level, false);
  const material = new THREE.MeshBasicMaterial({map, transparent: true, side: THREE.DoubleSide});
  const scene = new THREE.Scene().add(new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material));
  // The first row of a KTX2 file is the top, so the camera looks upside down.
  renderer.render(scene, new THREE.OrthographicCamera(-1, 1, -1, 1, -1, 1));
  return renderer.domElement.toDataURL();
}

async function describe(url) {
  const ktx = await import("/tests/node_modules/ktx-parse/dist/index.mjs");
  const file = ktx.read(new Uint8Array(await (await fetch(url)).arrayBuffer()));
  const [descriptor] = file.dataFormatDescriptor;
  const nameOf = (prefix, value) =>
    Object.keys(ktx).find((name) => name.startsWith(prefix) && ktx[name] === value);
  return {
    format: nameOf("VK_FORMAT_", file.vkFormat),
    model: descriptor.colorModel,
    scheme: nameOf("KHR_SUPERCOMPRESSION_", file.supercompressionScheme),
    premultiplied: descriptor.flags === ktx.KHR_DF_FLAG_ALPHA_PREMULTIPLIED,
    block: descriptor.texelBlockDimension.map((side) => side + 1),
    bits: descriptor.samples.reduce((sum, sample) => sum + sample.bitLength + 1, 0),
    levels: file.levels.map((level) => level.uncompressedByteLength),
    writer: file.keyValue.KTXwriter,
  };
}
