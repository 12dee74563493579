// Unpacks what the page carries, starts the engine, and offers it to other scripts.

/**
 * @typedef {object} PageData
 * @property {string} scene The scene's settings, as JSON.
 * @property {boolean} isTransparent
 * @property {string | null} ink The colour of the lines, if the author gave one.
 * @property {number | null} pausedAt
 * @property {string | null} image A data URL.
 * @property {string | null} backdrop A data URL.
 * @property {string | null} font A font file, in base64.
 * @property {number[][]} letters The parts of the words on the glass.
 * @property {string} engine Gzipped WebAssembly, as `fromBase85` takes it.
 */

/** @param {string} base64 */
function decoded(base64) {
  return Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
}

/**
 * Undoes `base85` in src/shell/output/formats/html.rs.
 * @param {string} text
 */
function fromBase85(text) {
  const digits = text.replaceAll("}", "<").replaceAll("~", "\\").replaceAll("!", "{");
  const zero = "(".charCodeAt(0);
  const bytes = new DataView(new ArrayBuffer((digits.length / 5) * 4));
  for (let group = 0; group < digits.length / 5; group++) {
    let number = 0;
    for (let place = 0; place < 5; place++)
      number = 85 * number + digits.charCodeAt(5 * group + place) - zero;
    bytes.setUint32(4 * group, number);
  }
  return new Uint8Array(bytes.buffer, 4, bytes.getUint32(0));
}

/**
 * @param {string} key
 * @param {string | null} url
 * @param {wasm_bindgen.PageAssets} assets
 */
async function loadPicture(key, url, assets) {
  if (!url) return null;
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  const { data } = copyOf(image).getImageData(0, 0, image.width, image.height);
  assets.add(key, image.width, image.height, new Uint8Array(data.buffer));
  return image;
}

async function start() {
  /** @type {PageData} */
  const data = JSON.parse(element("#data", HTMLScriptElement).text);
  const unpacked = new Blob([fromBase85(data.engine)]).stream().pipeThrough(new DecompressionStream("gzip"));
  await wasm_bindgen({ module_or_path: await new Response(unpacked).arrayBuffer() });
  // A browser refuses some fonts that the command line takes. The usual ones then stand in.
  if (data.font)
    await new FontFace("Authors", decoded(data.font))
      .load()
      .then((font) => document.fonts.add(font), console.warn);
  const assets = new wasm_bindgen.PageAssets();
  for (const part of data.letters) assets.addLetterPart(Float64Array.from(part));
  const pictures = [
    await loadPicture("pane.image", data.image, assets),
    await loadPicture("style.backdrop", data.backdrop, assets),
  ];
  const pane = new wasm_bindgen.LivePane(data.scene, assets);

  const canvas = element("#glass", HTMLCanvasElement);
  const player = new Player(pane, canvas, new Painter(canvas, pictures));
  element("#still", HTMLElement).remove();
  element("#controls", HTMLElement).hidden = false;
  element("#counts", HTMLElement).hidden = false;
  canvas.hidden = false;
  if (data.pausedAt !== null) player.show(data.pausedAt);
  else if (prefersStillness()) player.show(player.status.cracked);
  new Controls(player);
  if (data.isTransparent)
    followHost(data.ink, (isLight) => {
      pane.suitHost(isLight);
      player.refresh();
    });
  await player.watch();

  const glassshatter = {
    state: () => JSON.parse(pane.state()),
    scene: () => pane.scene(),
    /** @param {number} seconds */
    seek: (seconds) => player.show(seconds),
    isStill: () => player.isStill,
  };
  Object.assign(window, { glassshatter });
  return glassshatter;
}

const ready = start();
ready.catch((cause) => {
  console.warn(cause);
  setText("#message", "This is a still, since this site or browser does not run WebAssembly.");
});
Object.assign(window, { glassshatterReady: ready });
