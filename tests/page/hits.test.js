// What a reader's clicks, keys and choices do to the break.

const assert = require("node:assert/strict");
const { test } = require("node:test");
const { benchForTests, click, hits, scene, seek, state, untilStill } = require("./support.js");

const { bench, withPage } = benchForTests();

const pressed = (page) => page.locator("#strengths [aria-pressed=true]").allTextContents();

/** About `count` of the pixels that have at least `least` of ink, as shares of the canvas. */
function inkedPlaces(page, least, count) {
  return page.evaluate(
    ([least, count]) => {
      const canvas = document.querySelector("canvas");
      const { data, width, height } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const places = [];
      for (let pixel = 0; pixel < width * height; pixel++)
        if (data[4 * pixel] >= least)
          places.push([((pixel % width) + 0.5) / width, (Math.floor(pixel / width) + 0.5) / height]);
      return places.filter((_, index) => index % Math.ceil(places.length / count) === 0);
    },
    [least, count],
  );
}

withPage(
  "a click lands at once, square on from the front, with no projectile",
  "--set hit=[]",
  {},
  async (page) => {
    await seek(page, 1);
    await page.keyboard.press("3");
    await click(page, 0.5, 0.35);
    await seek(page, 1.1);
    const { shards, projectiles, events } = await state(page);
    const flying = shards.filter(({ state }) => state === "falling").map(({ vertices }) => vertices[0]);
    const mean = (axis) => flying.reduce((sum, point) => sum + point[axis], 0) / flying.length;
    assert.deepEqual([events[0].time, projectiles], [1.001, []]);
    assert.ok(mean(1) > 0.1 && Math.abs(mean(0)) < mean(1) / 2, `${mean(0)}, ${mean(1)}`);
  },
);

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
    const hit = (await scene(page)).match(/\[\[hit\]\].*/s)[0];
    assert.match(hit, /at = .*strength = "bullet"/s);
    for (const variant of ["vice-city", "radial", "re3"]) {
      await page.selectOption("#variant", variant);
      await untilStill(page);
      assert.deepEqual(
        [(await scene(page)).match(/\[\[hit\]\].*/s)[0], await pressed(page)],
        [hit, ["bullet"]],
      );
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
  await page.evaluate(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
      window.written.push(text);
      fillText.call(this, text, ...rest);
    };
  });
  await click(page, 0.4, 0.3);
  await untilStill(page);
  assert.match(await page.evaluate(() => window.written.join()), /second hit/);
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
