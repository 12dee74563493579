// What the page rests on, and whether its buttons and counters are true there.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { benchForTests, state, untilStill } = require("./support.js");

const { bench, withPage } = benchForTests();

const SMALL = { viewport: { width: 500, height: 420 } };

test("a break that leaves an empty frame rests on its cracks, and says what to do next", async () => {
  for (const [flags, advice] of [
    ["--variant gta3", /shoot again/],
    ["--variant tempered --set tempered.fragment_size=0.15", /replay/],
    ["--set pane.framed=false --set physics.floor=false", /replay/],
  ]) {
    const page = await bench.open(flags, SMALL);
    await untilStill(page);
    const { time, shards } = await state(page);
    assert.ok(time === 0.2 && shards.length > 20, flags);
    assert.match(await page.textContent("#message"), advice);
    assert.equal(await page.textContent("#pause"), "replay");
    const [glass, message] = [
      await page.locator("#glass").boundingBox(),
      await page.locator("#message").boundingBox(),
    ];
    assert.ok(message.y >= glass.y + glass.height, "the advice covers nothing");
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

withPage("a new pane has nothing to replay", "--at 0.3", SMALL, async (page) => {
  await page.keyboard.press("r");
  await untilStill(page);
  assert.equal(await page.textContent("#pause"), "play");
  assert.deepEqual([await page.isDisabled("#pause"), await page.isDisabled("#time")], [true, true]);
});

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
