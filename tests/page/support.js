// Making a page with the real program, and opening it from file:// in Chromium.

const { execFileSync } = require("node:child_process");
const { mkdtempSync, rmSync, writeFileSync } = require("node:fs");
const { tmpdir } = require("node:os");
const path = require("node:path");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const PROJECT = path.join(__dirname, "../..");
const PROGRAM = process.env.GLASSSHATTER ?? path.join(PROJECT, "target/debug/glassshatter");

class Bench {
  folder = mkdtempSync(path.join(tmpdir(), "glassshatter-page-"));

  async start() {
    const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
    this.browser = await chromium.launch({ executablePath });
  }

  async stop() {
    await this.browser.close();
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

  /** The page of `render` with `flags`. Its `faults` are the errors and the requests that it has made. */
  async open(flags, options = {}) {
    this.run(`render ${flags} -o page.html`);
    const page = await this.browser.newPage({ viewport: { width: 960, height: 600 }, ...options });
    const url = pathToFileURL(path.join(this.folder, "page.html")).href;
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
    await page.waitForTimeout(40);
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

module.exports = { Bench, PROJECT, click, seek, state, until, untilStill };
