// The page in an article, on a phone, and for readers who do not see it or run its script.

const assert = require("node:assert/strict");
const { readFileSync } = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const {
  PHONE,
  benchForTests,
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

/** The colour that the reader sees near the top left of the window. */
async function seenColour(page) {
  const shot = (await page.screenshot()).toString("base64");
  const viewer = await bench.browser.newPage();
  const colour = await viewer.evaluate(async (shot) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${shot}` });
    await image.decode();
    const context = new OffscreenCanvas(200, 20).getContext("2d");
    context.drawImage(image, 0, 0);
    return [...context.getImageData(125, 10, 1, 1).data].slice(0, 3);
  }, shot);
  await viewer.close();
  return colour;
}

withPage(
  "a transparent page has a ground when it is alone",
  "--theme transparent --hide wall --at 0",
  {},
  async (page) => {
    assert.deepEqual(await seenColour(page), [0, 0, 0]);
  },
);

test("in its frame on a phone, a game's picture has most of the height, and nothing scrolls sideways", async () => {
  for (const flags of [
    "--variant san-andreas --yaw -135",
    "--variant gta3 --yaw -35",
    "--variant tempered",
  ]) {
    const { page, frame } = await bench.openArticle(`${flags} --at 0.5`, {}, { ...PHONE, isMobile: true });
    await untilStill(frame);
    // The counts are at their longest once there is a speed to show.
    await frame.click("#pause");
    await until(frame, () => document.querySelector("#speed").textContent !== "");
    const { height } = await frame.locator("#glass").boundingBox();
    const sizes = await frame.evaluate(() => [
      document.documentElement.scrollWidth,
      document.documentElement.scrollHeight,
    ]);
    assert.deepEqual([sizes, height >= 320], [[360, 560], true], `${flags}: ${height}`);
    await page.close();
  }
});

test("on a phone a game's inset is named, and its pane is large enough to aim at", async () => {
  const { page, frame } = await bench.openArticle("--variant gta3 --yaw -35 --at 0", {}, PHONE);
  await untilStill(frame);
  await recordWords(frame);
  await seek(frame, 0.2);
  assert.match(await wordsDrawn(frame), /from above/);
  const { height } = await frame.locator("#glass").boundingBox();
  const under = (await placesWhere(frame, ([red]) => red > 200)).filter(
    ([across]) => Math.abs(across - 0.5) < 0.1,
  );
  const downs = under.map(([, down]) => down).filter((down) => down > 0.35 && down < 0.85);
  assert.ok((downs.at(-1) - downs[0]) * height > 100, `${(downs.at(-1) - downs[0]) * height}`);
  await page.close();
});

test("it plays when it comes into view, and not when its edge shows", async () => {
  const { page, frame } = await bench.openArticle("", { above: '<div style="height: 540px"></div>' });
  await untilStill(frame);
  assert.equal((await state(frame)).time, 0);
  await page.evaluate(() => scrollTo(0, 540));
  await until(frame, () => window.glassshatter.state().events.length > 0);
  await page.close();
});

test("on a phone a finger scrolls past a slider, or drags it", async () => {
  const { page, frame } = await bench.openArticle(
    "--variant gta3 --at hit",
    {},
    { ...PHONE, isMobile: true },
  );
  await untilStill(frame);
  const touch = await page.context().newCDPSession(page);
  const swipe = async (across, down) => {
    const box = await frame.locator("#yaw").boundingBox();
    const at = (step) => [{ x: box.x + 15 + across * step, y: box.y + box.height / 2 + down * step }];
    await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(0) });
    for (let step = 1; step <= 10; step++)
      await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(step) });
    await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await swipe(7, 0);
  const [dragged, yaw] = [await scene(frame), await frame.inputValue("#yaw")];
  assert.ok(Number(yaw) > 20 && dragged.includes(`yaw = ${yaw}`), dragged);
  await swipe(0, -10);
  await until(page, () => scrollY > 30);
  assert.deepEqual([await scene(frame), await frame.inputValue("#yaw")], [dragged, yaw]);
  await page.close();
});

test("on a phone every control is whole, large enough and apart from the next", async () => {
  for (const flags of ["--variant san-andreas --yaw -135 --at hit", "--variant laminated --at hit"]) {
    const page = await bench.open(flags, PHONE);
    await untilStill(page);
    const faults = await page.evaluate(() => {
      const controls = [...document.querySelectorAll("footer :is(button, select, input)")].filter((each) =>
        each.checkVisibility(),
      );
      const boxes = controls.map((control) => control.getBoundingClientRect());
      const gap = (a, b) => Math.max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom);
      const isFaulty = (box, index) =>
        Math.min(box.width, box.height) < 44 ||
        box.right > 360 ||
        box.bottom > 640 ||
        boxes.slice(0, index).some((other) => gap(box, other) < 3.9);
      const texts = [
        ...document.querySelectorAll("footer :is(button, select, label, span), #message, #counts"),
      ];
      const cutOff = texts.filter((each) => each.scrollWidth > each.clientWidth + 1);
      return [...controls.filter((_, index) => isFaulty(boxes[index], index)), ...cutOff].map(
        (each) => each.outerHTML,
      );
    });
    assert.deepEqual([faults, await page.isVisible("#pose")], [[], flags.includes("yaw")]);
    await page.close();
  }
});

withPage(
  "a screen reader is told the facts on show",
  "--variant gta3 --yaw -35 --note 0.5,0.5,look --at hit",
  {},
  async (page) => {
    const facts = page.locator("#facts[role=status]");
    await untilStill(page);
    assert.match(await facts.textContent(), /GTA III.*yaw −35°.*mirrored, 70° off.*look/);
    await page.locator("#yaw").fill("20");
    await untilStill(page);
    assert.match(await facts.textContent(), /yaw 20°\. shard height ×0\.63: gaps\.?$/);
  },
);

withPage(
  "with reduced motion a game's hit button shows the cracks and plays nothing",
  "--variant gta3",
  { reducedMotion: "reduce" },
  async (page) => {
    await untilStill(page);
    await page.evaluate(() => window.drawn.splice(0));
    await page.click("button[value=explosion]");
    await untilStill(page);
    const { time, shards } = await state(page);
    assert.deepEqual([time, shards.length, await page.evaluate(() => window.drawn.length)], [0.2, 5, 1]);
  },
);

withPage(
  "with no script the still is laid out for a phone, and described",
  "--variant gta3 --yaw -35",
  { ...PHONE, javaScriptEnabled: false },
  async (page) => {
    const source = await page.getAttribute("#still", "src");
    // It is the animation's frame at the hit.
    bench.run("render --variant gta3 --yaw -35 --frames 6:6 --page-width 360 --scale 2 -o phone/");
    const pixels = (png) => png.subarray(png.indexOf("IDAT"), png.indexOf("IDAT") + 5000);
    assert.deepEqual(
      pixels(Buffer.from(source.split(",")[1], "base64")),
      pixels(readFileSync(path.join(bench.folder, "phone/frame_0006.png"))),
    );
    assert.match(await page.getAttribute("#still", "alt"), /mirrored, 70° off/);
  },
);

test("a site that forbids WebAssembly still shows the still", async () => {
  const page = await bench.browser.newPage();
  const policy = `<meta http-equiv="Content-Security-Policy" content="script-src 'unsafe-inline'">`;
  bench.write("strict.html", bench.run("render -o - --format html").replace("<title>", `${policy}<title>`));
  await page.goto(bench.url("strict.html"));
  await until(page, () => document.querySelector("#message").textContent.includes("WebAssembly"));
  const [still, message] = [
    await page.locator("#still").boundingBox(),
    await page.locator("#message").boundingBox(),
  ];
  assert.ok(
    still.height > 400 && message.y >= still.y + still.height && !(await page.isVisible("#controls")),
  );
  await page.close();
});
