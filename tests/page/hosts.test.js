// A transparent page in other people's articles, in both browsers, for readers who prefer light or dark.

const assert = require("node:assert/strict");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { createServer } = require("node:http");
const path = require("node:path");
const { test } = require("node:test");
const { setTimeout } = require("node:timers/promises");
const { launch } = require("puppeteer-core");
const { BROWSERS, Bench, until, untilStill } = require("./support.js");

const SIDE = 400;
const NAVY = [20, 30, 60];
/** Each has its head, and the colour that a frame of its own origin must let through, if it has just one. */
const HOSTS = {
  white: ["", [255, 255, 255]],
  meta: ['<meta name="color-scheme" content="dark">'],
  navy: [`<style>body { background: rgb(${NAVY}) }</style>`, NAVY],
  picture: [
    `<style>body { background: linear-gradient(rgb(${NAVY}), rgb(${NAVY})); color: #eee }</style>`,
    NAVY,
  ],
};
const SWITCH = `<style>.dark { color-scheme: dark; background: rgb(${NAVY}) }</style>`;

/** Serves the bench's folder on a port of its own, which is an origin of its own. */
async function serve(bench, context) {
  const server = createServer(({ url }, response) => {
    response.setHeader("content-type", "text/html");
    response.end(url.endsWith(".html") ? readFileSync(path.join(bench.folder, path.basename(url))) : "");
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}

/** Each row has the page with no ink of its own, and then the one with dark ink. */
function article(head, otherOrigin) {
  const rows = [
    ["", ""],
    [otherOrigin, ""],
    ["", 'sandbox="allow-scripts"'],
  ];
  const frames = rows.flatMap(([origin, more]) =>
    ["plain", "inked"].map((name) => `<iframe src="${origin}/${name}.html" ${more}></iframe>`),
  );
  return `<!doctype html>${head}<style>body { margin: 0; display: grid; grid: auto-flow / 1fr 1fr }
    iframe { width: ${SIDE}px; height: ${SIDE}px; border: 0 }</style>${frames.join("")}`;
}

/**
 * Returns what a reader sees in each frame: its ground, and the greatest contrast with that in the
 * glass, in the picture's words and in the controls.
 */
async function seen(page, viewer) {
  await page.bringToFront();
  const shot = await page.screenshot({ encoding: "base64" });
  return viewer.evaluate(
    async (shot, side) => {
      const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${shot}`)).blob());
      const context = new OffscreenCanvas(image.width, image.height).getContext("2d");
      context.drawImage(image, 0, 0);
      const light = ([r, g, b]) =>
        0.05 + 0.21 * (r / 255) ** 2.2 + 0.72 * (g / 255) ** 2.2 + 0.07 * (b / 255) ** 2.2;
      return [0, 1, 2, 3, 4, 5].map((index) => {
        const rows = (top, count) =>
          context.getImageData((index % 2) * side, (index >> 1) * side + top, side, count).data;
        const ground = [...rows(1, 1).slice(4, 7)];
        const contrast = (levels) => {
          let most = 1;
          for (let at = 0; at < levels.length; at += 4) {
            const ratio = light(levels.subarray(at)) / light(ground);
            most = Math.max(most, ratio, 1 / ratio);
          }
          return most;
        };
        return { ground, contrasts: [rows(0, 28), rows(60, 120), rows(side - 130, 70)].map(contrast) };
      });
    },
    shot,
    SIDE,
  );
}

const preferring = (options, isDark) => ({
  ...options,
  args: [
    ...(options.args ?? []),
    ...(options.args ? [`--blink-settings=preferredColorScheme=${Number(!isDark)}`] : []),
  ],
  extraPrefsFirefox: { "layout.css.prefers-color-scheme.content-override": Number(!isDark) },
});

for (const options of BROWSERS) {
  for (const isDark of [false, true]) {
    test(`in ${options.browser}, preferring ${isDark ? "dark" : "light"}, it can be read on every host`, async (context) => {
      const bench = new Bench();
      bench.browser = await launch(preferring(options, isDark));
      context.after(() => bench.stop());
      const flags = "--theme transparent --title HHHH --hide wall --at hit";
      bench.run(`render ${flags} -o plain.html`);
      bench.run(`render ${flags} --set style.ink=#333 -o inked.html`);
      const [origin, otherOrigin] = [await serve(bench, context), await serve(bench, context)];
      const [viewer, page] = [await bench.browser.newPage(), await bench.browser.newPage()];
      await page.setViewport({ width: 2 * SIDE, height: 3 * SIDE });

      const open = async (name, head) => {
        bench.write(`${name}.html`, article(head, otherOrigin));
        await page.goto(`${origin}/${name}.html`);
        assert.equal(await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches), isDark);
        for (const frame of page.mainFrame().childFrames()) {
          await until(frame, () => Boolean(window.glassshatter));
          await untilStill(frame);
        }
      };
      const check = async (name, ground) => {
        const frames = await seen(page, viewer);
        // The glass is hairlines, and the controls are dim. Neither has all of the ink.
        const isRead = ({ contrasts }) => Math.min(...contrasts) > 3;
        assert.ok(frames.every(isRead), `${name}: ${JSON.stringify(frames)}`);
        if (ground) assert.deepEqual(frames[0].ground, ground, name);
        return frames;
      };
      for (const [name, [head, ground]] of Object.entries(HOSTS)) {
        await open(name, head);
        const [own] = await check(name, ground);
        if (name === "meta") assert.ok(own.ground[0] > 0 && own.ground[0] < 60, `${own.ground}`);
      }
      await open("switch", SWITCH);
      for (const ground of [NAVY, [255, 255, 255]]) {
        await page.evaluate(() => document.documentElement.classList.toggle("dark"));
        await until(page, () => {
          const ink = frames[0].document.documentElement.style.getPropertyValue("--ink");
          return (ink === "#fff") === document.documentElement.classList.contains("dark");
        });
        // The frames that have no say in it are given as long.
        await setTimeout(200);
        for (const frame of page.mainFrame().childFrames()) await untilStill(frame);
        await check("switch", ground);
      }
    });
  }
}
