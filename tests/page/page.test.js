// The interactive page, used as a reader would use it.

const assert = require("node:assert/strict");
const { createHash } = require("node:crypto");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  PHONE,
  PROJECT,
  benchForTests,
  click,
  hits,
  picture,
  scene,
  seek,
  state,
  until,
  untilStill,
} = require("./support.js");

const { bench, withPage } = benchForTests();

async function checkCopiedScene(page, time) {
  await seek(page, time);
  assert.deepEqual(
    await state(page),
    JSON.parse(bench.run(`inspect - --json --at ${time}`, await scene(page))),
  );
}

test("the page's engine gives the pinned states", async () => {
  const pins = readFileSync(path.join(PROJECT, "tests/pins/states.txt"), "utf8").trim().split("\n");
  for (const pin of pins.filter((line) => !line.endsWith("hit"))) {
    const [hash, flags] = [pin.slice(0, 16), pin.slice(17)];
    const native = bench.run(`inspect --json ${flags}`);
    assert.equal(createHash("sha256").update(native).digest("hex").slice(0, 16), hash, flags);
    const page = await bench.open(flags, { viewport: { width: 360, height: 300 } });
    assert.deepEqual(await state(page), JSON.parse(native), flags);
    await page.close();
  }
});

withPage(
  "a break that is made by clicking is the one that inspect gives",
  "--strength tap --yaw 20",
  {},
  async (page) => {
    await untilStill(page);
    // Replayed and at once paused, so that what a click meets does not depend on the machine's speed.
    await page.locator("#pause").evaluate((button) => [button.click(), button.click()]);
    await seek(page, 2);
    await page.keyboard.press("3");
    await click(page, 0.42, 0.3);
    await seek(page, 2.17);
    assert.ok((await state(page)).shards.filter(({ state }) => state === "falling").length > 50);
    await page.keyboard.press("2");
    // Among the glass in the air, and then among that on the floor.
    for (const across of [0.38, 0.42, 0.46, 0.5]) await click(page, across, 0.4);
    await page.keyboard.press("p");
    await untilStill(page);
    for (let across = 0.3; across < 0.6; across += 0.02) {
      await click(page, across, 0.8);
      await untilStill(page);
    }
    assert.match(await scene(page), /shard = \d+/);
    const { time } = await state(page);
    await checkCopiedScene(page, time + 0.3);
    assert.ok(hits(await state(page)).length > 3);
  },
);

withPage("a hit after going back undoes what came later", "--set hit=[]", {}, async (page) => {
  await untilStill(page);
  await seek(page, 2);
  await click(page, 0.4, 0.3);
  await seek(page, 1);
  await click(page, 0.6, 0.3);
  await checkCopiedScene(page, 3);
  assert.deepEqual(
    hits(await state(page)).map(({ time }) => time),
    [1.001],
  );
});

withPage("dragging the rotation through zero mirrors a game's pane", "", {}, async (page) => {
  await page.selectOption("#variant", "gta3");
  await untilStill(page);
  const { x, y, width, height } = await page.locator("#yaw").boundingBox();
  await page.mouse.move(x + 0.75 * width, y + height / 2);
  await page.mouse.down();
  for (const share of [0.7, 0.3]) {
    await page.mouse.move(x + share * width, y + height / 2, { steps: 5 });
    const yaw = Number(await page.inputValue("#yaw"));
    assert.equal(Math.sign(yaw), Math.sign(share - 0.5));
    const { angle_error } = (await state(page)).rebuilt;
    assert.ok(Math.abs(angle_error - Math.max(0, -2 * yaw)) < 0.01, `${angle_error}° off at ${yaw}°`);
  }
  await page.mouse.up();
  await page.locator("#width").fill("3");
  await page.click("button[value=explosion]");
  await click(page, 0.4, 0.4);
  await checkCopiedScene(page, 0.3);
  const { pane, shards } = await state(page);
  assert.deepEqual([pane.width, shards.length], [3, 5]);
});

withPage("it can be played from the keyboard", "--at hit", {}, async (page) => {
  await untilStill(page);
  const before = await picture(page);
  await page.keyboard.press("b");
  await untilStill(page);
  assert.notEqual(await picture(page), before);
  assert.match(await scene(page), /bonds/);
  await page.keyboard.press("r");
  assert.equal((await state(page)).shards.length, 1);
  for (const key of ["Tab", "ArrowLeft", "ArrowUp", "4", "Enter"]) await page.keyboard.press(key);
  await untilStill(page);
  assert.match(await scene(page), /seed = 2.*at = \[0\.4\d*, 0\.[45]\d*\]\s+strength = "bullet"/s);
  assert.match(await page.textContent("#counts"), /^\d{2,} shards, 0 falling0 fps, \d+\.\d ms a frame$/);
});

withPage("the scrubber pauses, and slow motion is slow", "--at 0.3", {}, async (page) => {
  await untilStill(page);
  await page.locator("#time").fill("0.25");
  await untilStill(page);
  assert.equal((await state(page)).time, 0.25);
  await page.click("#slow");
  await page.evaluate(() => window.drawn.splice(0));
  await page.click("#pause");
  await until(page, () => window.drawn.length > 5);
  await page.click("#pause");
  const played = await page.evaluate(() => window.drawn.at(-1).ended - window.drawn[0].started);
  const { time } = await state(page);
  assert.ok(time > 0.25 && time - 0.25 < (0.25 * played) / 1000, `${time} after ${played} ms`);
});

withPage("it draws nothing once all is still, or while it is out of sight", "", {}, async (page) => {
  const drawsNothing = async () => {
    await untilStill(page);
    const count = await page.evaluate(() => window.drawn.length);
    await page.waitForTimeout(300);
    assert.equal(await page.evaluate(() => window.drawn.length), count);
  };
  await drawsNothing();
  await page.click("#slow");
  await page.click("#pause");
  await page.evaluate(() => document.body.style.setProperty("margin-top", "5000px"));
  await drawsNothing();
  assert.ok((await state(page)).time < 1);
  await page.evaluate(() => document.body.style.removeProperty("margin-top"));
  await until(page, () => !window.glassshatter.isStill());
});

withPage("with reduced motion it waits at its cracks", "", { reducedMotion: "reduce" }, async (page) => {
  await untilStill(page);
  const { time, shards } = await state(page);
  assert.ok(time === 0.2 && shards.length > 100);
});

withPage(
  "on a phone it is sharp, fits, and takes a touch",
  "--variant gta3 --set hit=[]",
  PHONE,
  async (page) => {
    await untilStill(page);
    const sizes = await page.evaluate(() => [
      document.querySelector("canvas").width,
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual(sizes, [1080, 360, 640]);
    await page.touchscreen.tap(150, 200);
    await until(page, () => window.glassshatter.state().events.length > 0);
  },
);

withPage("with scripts off it shows a still", "", { javaScriptEnabled: false }, async (page) => {
  assert.deepEqual([await page.isVisible("#still"), await page.isVisible("#controls")], [true, false]);
});

test("pictures are embedded, and the copied scene finds them beside it", async () => {
  bench.copy("slide.png", "next-slide.png", "transition.toml");
  const page = await bench.open("transition.toml --at 0");
  const colour = () =>
    page.evaluate(() => [
      ...document.querySelector("canvas").getContext("2d").getImageData(480, 20, 1, 1).data,
    ]);
  await untilStill(page);
  const [red, , blue] = await colour();
  assert.ok(red < 60 && blue > 90);
  await checkCopiedScene(page, 3);
  assert.deepEqual([await colour(), page.faults], [[255, 255, 255, 255], []]);
});

test("a title stays text", async () => {
  const title = '</script></title><img src=x onerror=alert(1)> "@@script@@" <!--';
  bench.write("s.toml", `title = '${title}'`);
  const page = await bench.open("s.toml --at 0");
  assert.deepEqual([await page.title(), page.faults], [title, []]);
  assert.ok((await scene(page)).includes(title));
});

test("at the limit of hits it says so and stays alive", async () => {
  bench.write("s.toml", "[[hit]]\ntime = 0\nshard = 999999\n".repeat(1000));
  const page = await bench.open("s.toml --at 0");
  await click(page, 0.5, 0.3);
  assert.match(await page.textContent("#message"), /limit of 1,000 hits/);
  await page.keyboard.press("r");
  await click(page, 0.5, 0.3);
  assert.deepEqual([hits(await state(page)).length, page.faults], [1, []]);
});

withPage("words on the glass are drawn", "--text HH --at 0", {}, async (page) => {
  await untilStill(page);
  const bright = await page.evaluate(() => {
    const canvas = document.querySelector("canvas");
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((level, index) => index % 4 === 0 && level > 200).length;
  });
  assert.ok(bright > 20_000, `${bright}`);
  assert.match(await scene(page), /text = "HH"/);
});
