// What becomes of the author's title, timeline and look once the reader takes over.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  benchForTests,
  click,
  picture,
  placesWhere,
  recordWords,
  scene,
  seek,
  state,
  until,
  untilStill,
  wordsDrawn,
} = require("./support.js");

const { bench, withPage } = benchForTests();

const isBlue = ([red, , blue, alpha]) => alpha > 100 && blue - red > 100;
const isOrange = ([red, , blue, alpha]) => alpha > 100 && red - blue > 100;

test("a title shows only over the pane that it was written for", async () => {
  bench.copy("tilted-window.toml");
  const page = await bench.open("tilted-window.toml --at 0", { reducedMotion: "reduce" });
  await recordWords(page);
  const check = async (isShown) => {
    await untilStill(page);
    await wordsDrawn(page);
    await seek(page, 0.3);
    const places = [
      await wordsDrawn(page),
      await page.title(),
      await scene(page),
      await page.textContent("#facts"),
    ];
    assert.deepEqual(
      places.slice(0, 3).map((words) => words.includes("cut through")),
      [isShown, isShown, isShown],
    );
    assert.ok(isShown || !places[3].includes("cut through"));
  };
  await check(true);
  await page.selectOption("#variant", "vice-city");
  await check(false);
  await page.selectOption("#variant", "gta3");
  await check(true);
  await page.locator("#yaw").fill("35");
  await check(false);
  await page.close();
});

test("a new pane is whole in the picture, and holds still", async () => {
  bench.copy("hero.toml", "close-up.toml");
  for (const name of ["hero.toml", "close-up.toml"]) {
    const page = await bench.open(`${name} --at 0.31`);
    await page.keyboard.press("r");
    await untilStill(page);
    const first = await picture(page);
    assert.equal((await state(page)).time, 0);
    await seek(page, 0.6);
    assert.ok((await picture(page)) === first, name);
    const { width, height } = await page.locator("#glass").boundingBox();
    const flags = `render - --size ${Math.round(width)}x${Math.round(height)} --at 0 -o - --format jsonl`;
    const corners = JSON.parse(bench.run(flags, await scene(page))).shards[0].screen;
    assert.ok(
      corners.every(([x, y]) => x > -1 && x < width + 1 && y > -1 && y < height + 1),
      name,
    );
    await page.close();
  }
});

test("a game's shot holds on its cracks and then falls slowly, whoever fires it", async () => {
  bench.copy("tilted-window.toml");
  for (const [flags, isReaders] of [
    ["--variant gta3", false],
    ["tilted-window.toml", true],
  ]) {
    const page = await bench.open(`${flags} --at 0`);
    await untilStill(page);
    // The page's clock is driven by hand, at 20 frames a second.
    const times = await page.evaluate(
      (button) => {
        let [next, now] = [null, 0];
        window.requestAnimationFrame = (draw) => {
          next = draw;
          return 1;
        };
        document.querySelector(button).click();
        return Array.from({ length: 80 }, () => {
          now += 50;
          next(now);
          return window.glassshatter.state().time;
        });
      },
      isReaders ? "button[value=hit]" : "#pause",
    );
    const held = times.findIndex((time) => time > 0.2) - times.indexOf(0.2);
    const falling = times.filter((time) => time > 0.2 && time < 0.6).length;
    assert.ok(Math.abs(held - 24) <= 1 && falling > 20, `${flags}: ${times}`);
    assert.equal((await scene(page)).includes('pace = "explain"'), isReaders);
    await page.close();
  }
});

withPage(
  "B shows the bonds that hold in blue, and the broken ones in orange",
  "--at hit",
  {},
  async (page) => {
    await untilStill(page);
    assert.equal((await placesWhere(page, isBlue)).length, 0);
    await page.keyboard.press("b");
    await untilStill(page);
    for (const isAccent of [isBlue, isOrange]) assert.ok((await placesWhere(page, isAccent)).length > 100);
  },
);

withPage(
  "a diagram has its accents, and takes a click",
  "--look diagram --variant gta3 --yaw -35 --at hit",
  {},
  async (page) => {
    await untilStill(page);
    for (const isAccent of [isBlue, isOrange]) assert.ok((await placesWhere(page, isAccent)).length > 100);
    await page.selectOption("#variant", "radial");
    await seek(page, 0);
    await click(page, 0.5, 0.5);
    await until(page, () => window.glassshatter.state().shards.length > 100);
  },
);

withPage(
  "a plan follows the rotation, and gives way to real glass",
  "--variant gta3 --yaw -35 --fit plan --at hit",
  {},
  async (page) => {
    await untilStill(page);
    const wrong = async () => (await placesWhere(page, isOrange)).length;
    const mirrored = await wrong();
    await page.locator("#yaw").fill("35");
    await untilStill(page);
    assert.ok(mirrored > 500 && (await wrong()) < mirrored / 4, `${mirrored}, ${await wrong()}`);
    for (const variant of ["radial", "re3"]) {
      await page.selectOption("#variant", variant);
      await seek(page, 0.3);
      assert.deepEqual(
        [(await state(page)).variant, (await scene(page)).includes("plan")],
        [variant, variant === "re3"],
      );
    }
  },
);
