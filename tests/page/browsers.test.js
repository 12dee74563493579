// The main flow in each browser that the docs name.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { launch } = require("puppeteer-core");
const { BROWSERS, Bench, hits, scene, seek, state, until, untilStill } = require("./support.js");

for (const options of BROWSERS) {
  test(`in ${options.browser}, a reader clicks, scrubs and copies a page in a sandbox`, async (context) => {
    const bench = new Bench();
    bench.browser = await launch(options);
    context.after(() => bench.stop());
    bench.writeArticle("--strength tap", { attributes: 'sandbox="allow-scripts"' });
    const page = await bench.browser.newPage();
    await page.setViewport({ width: 720, height: 600 });
    await page.goto(bench.url("article.html"));
    const frame = await page.waitForFrame((each) => each.url().endsWith("page.html"));
    await until(frame, () => Boolean(window.glassshatter));
    await until(frame, () => document.querySelector("#pause").textContent === "replay");

    const clickAt = async (selector, across, down) => {
      const box = await frame.$eval(selector, (element) => element.getBoundingClientRect().toJSON());
      await page.mouse.click(box.x + across * box.width, box.y + down * box.height);
      await untilStill(frame);
    };
    await clickAt("button[value=smash]", 0.5, 0.5);
    await clickAt("#glass", 0.4, 0.3);
    const end = await state(frame);
    assert.ok(hits(end).length === 2 && end.shards.some(({ state }) => state === "resting"));

    await clickAt("#time", 0.5, 0.5);
    const { time } = await state(frame);
    assert.ok(Math.abs(time / end.time - 0.5) < 0.1, `${time} of ${end.time}`);

    // Where the clipboard is closed, the text is shown in a box.
    await frame.evaluate(() => {
      navigator.clipboard.writeText = () => Promise.reject();
    });
    await clickAt("#copy", 0.5, 0.5);
    const copied = await frame.$eval("#copied[open] textarea", ({ value }) => value);
    assert.equal(copied, await scene(frame));
    await clickAt("#close", 0.5, 0.5);
    assert.equal(await frame.$eval("#copied", ({ open }) => open), false);
    await seek(frame, end.time);
    assert.deepEqual(await state(frame), JSON.parse(bench.run(`inspect - --json --at ${end.time}`, copied)));
  });
}
