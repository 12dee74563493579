// Plays back the engine's drawing commands, which src/browser/page/commands.rs describes.

/** The author's font comes first, if the page has one. */
const FONT_FAMILIES = '"Authors", "DejaVu Sans Mono", Menlo, Consolas, monospace';
const Code = { CLIP: 0, FILL: 1, STROKE: 2, TEXT: 3, PICTURE: 4, ERASE: 5 };

/** @param {HTMLCanvasElement} canvas */
function contextOf(canvas) {
  const context = canvas.getContext("2d");
  if (!context) throw new Error("this browser cannot draw on a canvas");
  return context;
}

/**
 * Returns the context of a new canvas with `image` on it.
 * @param {HTMLImageElement} image
 */
function copyOf(image) {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  const context = contextOf(canvas);
  context.drawImage(image, 0, 0);
  return context;
}

const ruler = contextOf(document.createElement("canvas"));

/**
 * The engine asks this for the width of some text in ems.
 * @param {string} text
 */
function widthOf(text) {
  ruler.font = `100px ${FONT_FAMILIES}`;
  return ruler.measureText(text).width / 100;
}

class Painter {
  #context;
  #pictures;
  /** @type {Map<number, string>} */
  #colours = new Map();
  /** @type {Map<number, HTMLCanvasElement>} */
  #silhouettes = new Map();
  /** @type {Float32Array} */
  #numbers = new Float32Array();
  #at = 0;
  /** These are the context's present settings, since setting one costs far more than comparing it. */
  #state = { fill: -1, stroke: -1, opacity: -1, width: -1 };

  /**
   * @param {HTMLCanvasElement} canvas
   * @param {(HTMLImageElement | null)[]} pictures The pane's picture, and then the backdrop.
   */
  constructor(canvas, pictures) {
    this.#context = contextOf(canvas);
    this.#pictures = pictures;
  }

  /**
   * @param {Float32Array} numbers
   * @param {string[]} texts
   */
  paint(numbers, texts) {
    const context = this.#context;
    [this.#numbers, this.#at] = [numbers, 0];
    context.save();
    this.#clipTo(this.#next());
    context.clearRect(0, 0, context.canvas.width, context.canvas.height);
    context.save();
    while (this.#at < numbers.length) {
      const code = this.#next();
      if (code === Code.FILL) this.#fill();
      else if (code === Code.STROKE) this.#stroke();
      else if (code === Code.CLIP) this.#clip();
      else if (code === Code.TEXT) this.#write(texts.shift() ?? "");
      else if (code === Code.PICTURE) this.#lay();
      else this.#erase();
    }
    context.restore();
    context.restore();
  }

  #next() {
    return this.#numbers[this.#at++];
  }

  /** @param {number} rgb */
  #css(rgb) {
    const colour = this.#colours.get(rgb) ?? `#${rgb.toString(16).padStart(6, "0")}`;
    this.#colours.set(rgb, colour);
    return colour;
  }

  /** @param {number} opacity */
  #setOpacity(opacity) {
    if (opacity !== this.#state.opacity) this.#context.globalAlpha = opacity;
    this.#state.opacity = opacity;
  }

  #readFillColour() {
    const rgb = this.#next();
    if (rgb !== this.#state.fill) this.#context.fillStyle = this.#css(rgb);
    this.#state.fill = rgb;
    this.#setOpacity(this.#next());
  }

  /** @param {boolean} closes Only a stroke needs this, since a fill closes its subpaths by itself. */
  #readPath(closes) {
    const context = this.#context;
    const numbers = this.#numbers;
    let at = this.#at;
    context.beginPath();
    for (let subpaths = numbers[at++]; subpaths > 0; subpaths--) {
      const end = at + 2 + 2 * numbers[at];
      const isClosed = numbers[at + 1] === 1;
      context.moveTo(numbers[at + 2], numbers[at + 3]);
      for (at += 4; at < end; at += 2) context.lineTo(numbers[at], numbers[at + 1]);
      if (closes && isClosed) context.closePath();
    }
    this.#at = at;
  }

  #clip() {
    const context = this.#context;
    context.restore();
    context.save();
    this.#state = { fill: -1, stroke: -1, opacity: -1, width: -1 };
    context.lineCap = "round";
    context.lineJoin = "round";
    this.#clipTo(1);
  }

  /** @param {number} count So many rectangles come next. */
  #clipTo(count) {
    this.#context.beginPath();
    for (let left = count; left > 0; left--)
      this.#context.rect(this.#next(), this.#next(), this.#next(), this.#next());
    this.#context.clip();
  }

  #fill() {
    this.#readFillColour();
    this.#readPath(false);
    this.#context.fill();
  }

  #stroke() {
    const rgb = this.#next();
    if (rgb !== this.#state.stroke) this.#context.strokeStyle = this.#css(rgb);
    this.#setOpacity(this.#next());
    const width = this.#next();
    if (width !== this.#state.width) this.#context.lineWidth = width;
    this.#state.stroke = rgb;
    this.#state.width = width;
    this.#readPath(true);
    this.#context.stroke();
  }

  /** @param {string} text */
  #write(text) {
    this.#readFillColour();
    const [x, y, size, anchor] = [this.#next(), this.#next(), this.#next(), this.#next()];
    this.#context.font = `${size}px ${FONT_FAMILIES}`;
    // Between these two marks a line takes its direction from its first letter, as on the command line.
    this.#context.fillText(`\u2068${text}\u2069`, x - anchor * this.#context.measureText(text).width, y);
  }

  #erase() {
    this.#setOpacity(1);
    this.#readPath(false);
    this.#context.globalCompositeOperation = "destination-out";
    this.#context.fill();
    this.#context.globalCompositeOperation = "source-over";
  }

  #lay() {
    const context = this.#context;
    const [which, grey] = [this.#next(), this.#next()];
    this.#setOpacity(this.#next());
    const [a, b, c, d, e, f] = Array.from({ length: 6 }, () => this.#next());
    this.#readPath(false);
    const picture = this.#pictures[which];
    if (!picture) return;
    context.save();
    context.clip();
    context.transform(a, b, c, d, e, f);
    context.drawImage(grey < 0 ? picture : this.#silhouette(picture, grey), 0, 0, 1, 1);
    context.restore();
  }

  /**
   * @param {HTMLImageElement} picture
   * @param {number} grey
   */
  #silhouette(picture, grey) {
    const known = this.#silhouettes.get(grey);
    if (known) return known;
    const context = copyOf(picture);
    context.globalCompositeOperation = "source-in";
    context.fillStyle = `rgb(${grey} ${grey} ${grey})`;
    context.fillRect(0, 0, picture.width, picture.height);
    this.#silhouettes.set(grey, context.canvas);
    return context.canvas;
  }
}
