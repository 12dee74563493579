// What a reader's clicks, keys and choices do to the break.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const {
  benchForTests,
  click,
  hits,
  placesWhere,
  recordWords,
  scene,
  seek,
  state,
  untilStill,
  wordsDrawn,
} = require("./support.js");

const { bench, withPage } = benchForTests();

const pressed = (page) => page.locator("#strengths [aria-pressed=true]").allTextContents();

/** About `count` of the pixels that have at least `least` of ink, as shares of the canvas. */
async function inkedPlaces(page, least, count) {
  const places = await placesWhere(page, ([red]) => red >= least);
  return places.filter((_, index) => index % Math.ceil(places.length / count) === 0);
}

test("a click lands at once, square on, with no projectile, and from the side that leaves its glass in view", async () => {
  for (const [flags, onward] of [
    ["", -1],
    ["--azimuth 180", 1],
    ["--set pane.wall=false", 1],
  ]) {
    const page = await bench.open(`--set hit=[] ${flags}`);
    await seek(page, 1);
    await page.keyboard.press("3");
    await click(page, 0.5, 0.35);
    await seek(page, 1.1);
    const { shards, projectiles, events } = await state(page);
    const flying = shards.filter(({ state }) => state === "falling").map(({ vertices }) => vertices[0]);
    const mean = (axis) => flying.reduce((sum, point) => sum + point[axis], 0) / flying.length;
    assert.deepEqual([events[0].time, projectiles], [1.001, []]);
    assert.ok(
      onward * mean(1) > 0.1 && Math.abs(mean(0)) < Math.abs(mean(1)) / 2,
      `${flags}: ${mean(0)}, ${mean(1)}`,
    );
    await page.close();
  }
});

withPage(
  "the glass that falls from a new pane lands in view, and can be clicked",
  "--at 0",
  {},
  async (page) => {
    await page.keyboard.press("r");
    await click(page, 0.5, 0.35);
    await untilStill(page);
    const fallen = (await inkedPlaces(page, 150, 1e6)).filter(([, down]) => down > 0.78);
    assert.ok(fallen.length > 300, `${fallen.length}`);
    await click(page, ...fallen[fallen.length >> 1]);
    assert.match(await scene(page), /shard = \d+/);
  },
);

withPage(
  "a click on the sill or the bricks does nothing to the glass behind them",
  "--strength smash --set hit.from=front --set hit.push=1 --set pane.sill=0.9 --at end",
  {},
  async (page) => {
    await untilStill(page);
    const [before, { shards }] = [await scene(page), await state(page)];
    assert.ok(shards.filter(({ vertices }) => vertices[0][1] > 0.1).length > 100);
    const inView = await inkedPlaces(page, 150, 1e6);
    const { width, height } = await page.locator("#glass").boundingBox();
    let clicks = 0;
    for (let down = 0.55; down < 0.85; down += 0.03) {
      for (const across of [0.42, 0.5, 0.58]) {
        const isClear = ([x, y]) => Math.hypot((x - across) * width, (y - down) * height) > 16;
        if (!inView.every(isClear)) continue;
        await click(page, across, down);
        clicks++;
      }
    }
    assert.deepEqual([await scene(page), clicks > 10], [before, true]);
  },
);

test("the keyboard's sight starts on glass", async () => {
  bench.copy("tilted-window.toml");
  for (const flags of [
    "--variant gta3 --yaw -35",
    "tilted-window.toml",
    "--variant gta3 --fit plan",
    "--strength smash",
  ]) {
    const page = await bench.open(`${flags} --at 3`, { viewport: { width: 360, height: 560 } });
    await untilStill(page);
    const before = await scene(page);
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    assert.notEqual(await scene(page), before, flags);
    await page.close();
  }
});

test("the copied scene shows the reader's hits whatever the author's duration and start", async () => {
  bench.copy("slide.toml", "slide.png");
  for (const [flags, time] of [
    ["slide.toml --strength tap", 5],
    ["--strength tap --set output.start=2", 1],
  ]) {
    const page = await bench.open(`${flags} --at ${time}`);
    await click(page, 0.4, 0.3);
    await untilStill(page);
    const frames = bench
      .run("render - --fps 2 -o - --format jsonl", await scene(page))
      .trim()
      .split("\n")
      .map(JSON.parse);
    assert.equal(frames.flatMap(hits).length, 2, flags);
    assert.ok(frames[0].time < time && frames.at(-1).time > time, flags);
    await page.close();
  }
});

withPage("a hit before the scene's own undoes that too", "--at 0.1", {}, async (page) => {
  await click(page, 0.4, 0.3);
  await untilStill(page);
  assert.deepEqual(
    hits(await state(page)).map(({ time }) => time),
    [0.101],
  );
});

test("whatever glass is drawn can be hit", async () => {
  // The floor is too faint to be taken for glass, and hiding it would put the pile out of the picture.
  const bare = "--hide wall,frame,grit,projectile,labels,inset,ghost";
  for (const flags of [
    `--variant laminated --strength smash --set laminated.dent=3 --set radial.crack_density=0.3 --azimuth 40 --at 2`,
    "--strength explosion --set radial.crack_density=0.3 --at 5",
    "--variant gta3 --yaw -45 --at hit",
  ]) {
    const page = await bench.open(`${flags} ${bare}`, { viewport: { width: 640, height: 480 } });
    await untilStill(page);
    let { time } = await state(page);
    const places = await inkedPlaces(page, 120, 16);
    assert.ok(places.length > 10, flags);
    for (const [across, down] of places) {
      const before = await scene(page);
      await click(page, across, down);
      // So little time passes that the glass is still where it was drawn.
      time += 0.002;
      await seek(page, time);
      const isMissed = (await state(page)).events.some(({ kind }) => kind === "miss");
      assert.ok((await scene(page)) !== before && !isMissed, `${flags} at ${across}, ${down}`);
    }
    await page.close();
  }
});

withPage("a click far from any glass does nothing", "--at 0", {}, async (page) => {
  const before = await scene(page);
  await click(page, 0.02, 0.05);
  assert.equal(await scene(page), before);
});

withPage("the keys work after a variant is chosen from the list", "--at 0", {}, async (page) => {
  await page.focus("#variant");
  await page.selectOption("#variant", "tempered");
  for (const key of ["r", "s", "3"]) await page.keyboard.press(key);
  await untilStill(page);
  const { variant, shards } = await state(page);
  assert.deepEqual([variant, shards.length, await pressed(page)], ["tempered", 1, ["smash"]]);
  assert.equal(await page.getAttribute("#slow", "aria-pressed"), "true");
});

withPage(
  "the reader's hit and its button outlast a change of variant",
  "--variant gta3 --at hit",
  {},
  async (page) => {
    await page.keyboard.press("4");
    await click(page, 0.45, 0.35);
    const shot = async () => (await scene(page)).match(/^at = .*strength = "\w+"/ms)[0];
    const hit = await shot();
    assert.match(hit, /"bullet"/);
    for (const variant of ["vice-city", "radial", "re3"]) {
      await page.selectOption("#variant", variant);
      await untilStill(page);
      assert.deepEqual([await shot(), await pressed(page)], [hit, ["bullet"]]);
      // Only ordinary glass has a wall here, which must not hide it.
      assert.match(await scene(page), variant === "radial" ? /from = "behind"/ : /from = "front"/);
    }
  },
);

withPage(
  "nothing jumps between the games, and a wide yaw is kept",
  "--variant gta3 --yaw 135 --at 0 --hide ghost",
  { reducedMotion: "reduce" },
  async (page) => {
    /** The part of the picture under the captions and left of the inset. */
    const frame = async (variant) => {
      await page.selectOption("#variant", variant);
      await seek(page, 0);
      return page.evaluate(() => {
        const canvas = document.querySelector("canvas");
        return [canvas.height, ...canvas.getContext("2d").getImageData(0, 200, 600, 300).data].join();
      });
    };
    assert.ok((await frame("vice-city")) === (await frame("gta3")));
    assert.equal(await page.inputValue("#yaw"), "135");
    await page.locator("#width").fill("3");
    assert.match(await scene(page), /yaw = 135/);
  },
);

withPage("the legend lists the reader's hits", "--colour-by hit --strength tap --at 1", {}, async (page) => {
  await recordWords(page);
  await click(page, 0.4, 0.3);
  await untilStill(page);
  assert.match(await wordsDrawn(page), /second hit/);
});

test("a title that reads from the right is set as on the command line", async () => {
  // Its stop comes last, and so stands at the left, where it has far less ink than a letter.
  bench.write("s.toml", 'title = "مرحبا ....."\nhit = []');
  const page = await bench.open("s.toml");
  await untilStill(page);
  const places = (await inkedPlaces(page, 150, 1e6)).filter(([, down]) => down < 0.07);
  const highest = (side) =>
    Math.min(...places.filter(([across]) => Math.sign(across - 0.5) === side).map(([, down]) => down));
  assert.ok(highest(1) < highest(-1) - 0.01, `${highest(1)} and ${highest(-1)}`);
  await page.close();
});

test("while laminated glass plays, most frames draw only a small part of it", async () => {
  bench.copy("laminated.toml", "phone.toml", "phone.png");
  for (const name of ["laminated.toml", "phone.toml"]) {
    const page = await bench.open(`${name} --at 3`);
    await untilStill(page);
    await page.evaluate(() => {
      const { lineTo, clearRect } = CanvasRenderingContext2D.prototype;
      window.lines = [];
      CanvasRenderingContext2D.prototype.clearRect = function (...area) {
        window.lines.push(0);
        clearRect.apply(this, area);
      };
      CanvasRenderingContext2D.prototype.lineTo = function (x, y) {
        window.lines[window.lines.length - 1]++;
        lineTo.call(this, x, y);
      };
    });
    await click(page, 0.5, 0.4);
    await untilStill(page);
    const [whole, ...later] = await page.evaluate(() => window.lines);
    const median = later.sort((a, b) => a - b)[later.length >> 1];
    assert.ok(median < whole / 4, `${name}: ${median} of ${whole}`);
    await page.close();
  }
});
