// The markup of --embed, in a reader's browser.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { benchForTests } = require("./support.js");

const { bench } = benchForTests();

const EDITIONS = "--theme dark,light --page-width 720,328 --scale 2 --embed";

/** Opens an article that holds `markup` in a column as wide as GitHub's or a blog's. */
async function article(markup, width, colorScheme) {
  bench.write(
    "article.html",
    `<!doctype html><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
    <body style="margin: 0 auto; padding: 0 16px; max-width: 720px">${markup}`,
  );
  const page = await bench.browser.newPage({ viewport: { width, height: 700 }, colorScheme });
  await page.goto(bench.url("article.html"));
  return page;
}

const scrollsSideways = (page) => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);

for (const [format, flags, element] of [
  ["png", "--at hit", "img"],
  ["webm", "--length 0.2", "video"],
]) {
  test(`each reader gets the ${format} for their window and their colours`, async () => {
    const line = `sheet --variant gta3,vice-city ${flags} ${EDITIONS}`;
    const markup = bench.run([...line.split(" "), "-o", `my site/{theme} {page_width}.${format}`]);
    for (const [width, pageWidth] of [
      [360, 328],
      [1280, 720],
    ]) {
      for (const theme of ["dark", "light"]) {
        const page = await article(markup, width, theme);
        const shown = await page.$eval(element, (figure) => ({
          source: figure.currentSrc,
          width: figure.getBoundingClientRect().width,
          pixels: figure.naturalWidth ?? figure.videoWidth,
        }));
        const source = bench.url(`my site/${theme} ${pageWidth}.${format}`);
        assert.deepEqual(shown, { source, width: pageWidth, pixels: 2 * pageWidth });
        assert.equal(await scrollsSideways(page), false);
        await page.close();
      }
    }
  });
}

test("a page's frame holds its glass and all its controls", async () => {
  const markup = bench.run("render --variant gta3 --page-width 720 --embed -o page.html");
  for (const width of [360, 1280]) {
    const page = await article(markup, width, "dark");
    const frame = await (await page.$("iframe")).contentFrame();
    await frame.waitForSelector("#pause");
    assert.ok(await frame.evaluate(() => document.documentElement.scrollHeight <= innerHeight));
    assert.equal(await scrollsSideways(page), false);
    await page.close();
  }
});
