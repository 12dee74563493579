// What the page rests on, and whether its buttons and counters are true there.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { benchForTests, click, placesWhere, scene, state, untilStill } = require("./support.js");

const { bench, withPage } = benchForTests();

const SMALL = { viewport: { width: 500, height: 420 } };

test("a break that leaves an empty frame rests on its cracks, and says what to do next", async () => {
  for (const [flags, advice] of [
    ["--variant gta3", /shoot again/],
    [
      "--variant tempered --set tempered.fragment_size=0.15 --set pane.framed=false --set physics.floor=false",
      /replay/,
    ],
    ["--set pane.framed=false --set physics.floor=false", /replay/],
  ]) {
    const page = await bench.open(flags, SMALL);
    await untilStill(page);
    const { time, shards } = await state(page);
    assert.ok(time === 0.2 && shards.length > 20, flags);
    assert.match(await page.textContent("#message"), advice);
    assert.equal(await page.textContent("#pause"), "replay");
    assert.match(await page.textContent("#shards"), / 0 falling$/);
    const [glass, message] = [
      await page.locator("#glass").boundingBox(),
      await page.locator("#message").boundingBox(),
    ];
    assert.ok(message.y >= glass.y + glass.height, "the advice covers nothing");
    await page.close();
  }
});

withPage(
  "tempered glass rests on its heap, and a click there keeps every hit",
  "--variant tempered --set tempered.fragment_size=0.1 --hit 0.5,0.5 --hit 0.02,0.98,tap,1",
  SMALL,
  async (page) => {
    await untilStill(page);
    const { time, shards } = await state(page);
    assert.ok(time > 2 && shards.filter(({ state }) => state === "resting").length > 300);
    assert.match(await page.textContent("#shards"), / 0 falling$/);
    const heap = (await placesWhere(page, ([red]) => red > 150)).at(-200);
    await click(page, ...heap);
    assert.equal((await scene(page)).match(/\[\[hit]]/g).length, 3);
  },
);

withPage(
  "after two hits it stays at its end, even with no glass left",
  "--set pane.framed=false --set physics.floor=false --hit 0.5,0.5 --hit 0.5,0.5,hit,0.3",
  SMALL,
  async (page) => {
    await untilStill(page);
    assert.ok((await state(page)).time > 0.5);
  },
);

test("time follows a finger that drags the scrubber before the page has played", async () => {
  // The first ends sooner than the page guesses, and the second later.
  for (const flags of ["--variant gta3", "--strength smash --set physics.gravity=2"]) {
    const page = await bench.open(`${flags} --at 0`, SMALL);
    await untilStill(page);
    const end = JSON.parse(bench.run(`inspect --json ${flags} --at end`)).time;
    const { x, y, width, height } = await page.locator("#time").boundingBox();
    await page.mouse.move(x + 0.1 * width, y + height / 2);
    await page.mouse.down();
    for (const share of [0.2, 0.4, 0.6, 0.8, 0.9, 0.5]) {
      await page.mouse.move(x + share * width, y + height / 2);
      await untilStill(page);
      const { time } = await state(page);
      assert.ok(Math.abs(time / end - share) < 0.05, `${flags}: ${time} of ${end} at ${share}`);
    }
    await page.close();
  }
});

test("a transition rests on its second picture, with nothing left falling", async () => {
  bench.copy("slide.png", "next-slide.png", "transition.toml");
  const page = await bench.open("transition.toml", SMALL);
  await untilStill(page);
  assert.ok((await state(page)).time > 1);
  assert.match(await page.textContent("#message"), /replay/);
  assert.match(await page.textContent("#shards"), /\d+ gone/);
  await page.close();
});

withPage("the scrubber's end is the end", "--strength smash --at 0.3", SMALL, async (page) => {
  await untilStill(page);
  await page.locator("#time").press("End");
  await untilStill(page);
  assert.deepEqual(await state(page), JSON.parse(bench.run("inspect --json --strength smash --at end")));
  assert.equal(await page.textContent("#pause"), "replay");
});

withPage(
  "a new pane has nothing to replay, and the focus stays where it was",
  "--at 0.3",
  SMALL,
  async (page) => {
    await page.focus("#time");
    await page.keyboard.press("r");
    await untilStill(page);
    assert.equal(await page.textContent("#pause"), "play");
    for (const control of ["#pause", "#time"])
      assert.equal(await page.getAttribute(control, "aria-disabled"), "true");
    for (const key of ["ArrowRight", "p"]) await page.keyboard.press(key);
    await untilStill(page);
    assert.deepEqual(
      [await page.evaluate(() => document.activeElement.id), (await state(page)).time],
      ["time", 0],
    );
  },
);

withPage(
  "with no gravity it stops, and nothing is said to fall",
  "--set physics.gravity=0 --speed 4",
  SMALL,
  async (page) => {
    await untilStill(page);
    assert.ok((await state(page)).time < 5);
    assert.match(await page.textContent("#shards"), /\d+ adrift/);
  },
);

withPage("a page that opens at its end offers to replay", "--at end", SMALL, async (page) => {
  await untilStill(page);
  assert.equal(await page.textContent("#pause"), "replay");
});
