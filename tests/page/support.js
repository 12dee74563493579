// Making a page with the real program, and opening it from file:// in Chromium.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { mkdtempSync, readFileSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { setTimeout } = require("node:timers/promises");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const PROJECT = path.join(__dirname, "../..");
const PROGRAM = process.env.GLASSSHATTER ?? path.join(PROJECT, "target/debug/glassshatter");

const pathOf = (program) => execFileSync("sh", ["-c", `command -v ${program}`], { encoding: "utf8" }).trim();

class Bench {
  folder = mkdtempSync(path.join(tmpdir(), "glassshatter-page-"));

  async start() {
    this.browser = await chromium.launch({ executablePath: pathOf("chromium") });
  }

  async stop() {
    await this.browser?.close();
    rmSync(this.folder, { recursive: true });
  }

  /** What the program prints. */
  run(flags, input = "") {
    const words = typeof flags === "string" ? flags.split(" ").filter(Boolean) : flags;
    return execFileSync(PROGRAM, [...words, "--quiet"], {
      cwd: this.folder,
      input,
      encoding: "utf8",
      maxBuffer: 2 ** 28,
    });
  }

  write(name, contents) {
    writeFileSync(path.join(this.folder, name), contents);
  }

  /** Copies shipped scenes and their pictures here. */
  copy(...names) {
    for (const name of names) this.write(name, readFileSync(path.join(PROJECT, "scenes", name)));
  }

  url(name) {
    return pathToFileURL(path.join(this.folder, name)).href;
  }

  /** Writes page.html, and article.html with that in the frame that `--embed` gives. */
  writeArticle(flags, { style = "", above = "", attributes = "" } = {}) {
    const frame = this.run(`render ${flags} -o page.html --embed`).replace(
      "<iframe",
      `<iframe ${attributes}`,
    );
    this.write(
      "article.html",
      `<!doctype html><meta name="viewport" content="width=device-width, initial-scale=1">
      <style>body { margin: 0 auto; max-width: 720px } ${style}</style>${above}${frame}
      <p style="height: 2000px">The article goes on.</p>`,
    );
  }

  /** Returns the article and the frame in it. */
  async openArticle(flags, article = {}, options = {}) {
    this.writeArticle(flags, article);
    const page = await this.browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
    await page.goto(this.url("article.html"));
    const frame = page.frames()[1];
    await frame.evaluate(() => window.glassshatterReady.then(() => {}));
    return { page, frame };
  }

  /** The page of `render` with `flags`. Its `faults` are the errors and the requests that it has made. */
  async open(flags, options = {}) {
    this.run(`render ${flags} -o page.html`);
    const page = await this.browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
    const url = this.url("page.html");
    page.faults = [];
    page.on("pageerror", (error) => page.faults.push(error.message));
    page.on("console", (message) => message.type() === "error" && page.faults.push(message.text()));
    page.on(
      "request",
      (request) =>
        request.url() === url || request.url().startsWith("data:") || page.faults.push(request.url()),
    );
    // Counts and times every frame, without the page's help.
    await page.addInitScript(() => {
      const request = window.requestAnimationFrame;
      window.drawn = [];
      window.requestAnimationFrame = (draw) =>
        request((now) => {
          const started = performance.now();
          draw(now);
          window.drawn.push({ started, ended: performance.now() });
        });
    });
    await page.goto(url);
    if (options.javaScriptEnabled !== false)
      await page.evaluate(() => window.glassshatterReady.then(() => {}));
    return page;
  }
}

const state = (page) => page.evaluate(() => window.glassshatter.state());

/** The page's policy forbids the `eval` that Playwright's own waiting uses. */
async function until(page, isDone) {
  const deadline = Date.now() + 120_000;
  while (!(await page.evaluate(isDone))) {
    if (Date.now() > deadline) throw new Error(`it never happened: ${isDone}`);
    await setTimeout(40);
  }
}

const untilStill = (page) => until(page, () => window.glassshatter.isStill());

async function seek(page, seconds) {
  await page.evaluate((time) => window.glassshatter.seek(time), seconds);
  await untilStill(page);
}

/** `across` and `down` are shares of the canvas. */
async function click(page, across, down) {
  const { x, y, width, height } = await page.locator("#glass").boundingBox();
  await page.mouse.click(x + across * width, y + down * height);
}

const scene = (page) => page.evaluate(() => window.glassshatter.scene());
const picture = (page) => page.evaluate(() => document.querySelector("canvas").toDataURL());
const hits = ({ events }) => events.filter(({ kind }) => kind === "hit");

/** From now on, `window.written` lists the words that the page draws. */
const recordWords = (page) =>
  page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.written.push(text);
      fillText.call(this, text, ...rest);
    };
  });

/** Returns the words that have been drawn since this was last called. */
const wordsDrawn = (page) => page.evaluate(() => window.written.splice(0).join(" "));

/** Returns the pixels whose colour passes `test`, as shares of the canvas. */
async function placesWhere(page, test) {
  const { levels, width, height } = await page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return { levels: btoa(Array.from(data, (level) => String.fromCharCode(level)).join("")), width, height };
  });
  const data = Buffer.from(levels, "base64");
  const places = [];
  for (let pixel = 0; pixel < width * height; pixel++)
    if (test(data.subarray(4 * pixel, 4 * pixel + 4)))
      places.push([((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height]);
  return places;
}

/** Playwright drives only its own build of Firefox, so the tests that use both browsers use Puppeteer. */
const BROWSERS = [
  { browser: "firefox", executablePath: pathOf("firefox-esr") },
  { browser: "chrome", executablePath: pathOf("chromium"), args: ["--no-sandbox"] },
];

const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 3, hasTouch: true };

/** Returns a bench for a file of tests, and what declares a test of one page on it. */
function benchForTests() {
  const bench = new Bench();
  before(() => bench.start());
  after(() => bench.stop());
  // The page must make no request and report no error.
  const withPage = (name, flags, options, use) =>
    test(name, async () => {
      const page = await bench.open(flags, options);
      await use(page);
      assert.deepEqual(page.faults, []);
      await page.close();
    });
  return { bench, withPage };
}

module.exports = {
  BROWSERS,
  Bench,
  PHONE,
  PROJECT,
  benchForTests,
  click,
  hits,
  pathOf,
  picture,
  placesWhere,
  recordWords,
  scene,
  seek,
  state,
  until,
  untilStill,
  wordsDrawn,
};
