// Prints how long the page's script takes for a frame of a smash, and from a click to its cracks,
// and the frame rates of three pages that are clicked again and again.

const { Bench, click, untilStill } = require("../tests/page/support.js");

const RUNS = 7;
const WINDOW = { viewport: { width: 1280, height: 720 } };
const CLICKS = [
  [0.5, 0.3],
  [0.45, 0.45],
  [0.55, 0.4],
  [0.47, 0.2],
  [0.53, 0.5],
];
const at = (share, values) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

async function smashes(bench) {
  const page = await bench.open("--strength smash", WINDOW);
  const { height } = await page.locator("#glass").boundingBox();
  await page.setViewportSize({ width: 1280, height: 2 * 720 - Math.round(height) });
  // The page draws a hit's cracks before its click comes up to the document.
  await page.evaluate(() =>
    document.addEventListener("click", (event) =>
      Object.assign(window, { delay: performance.now() - event.timeStamp }),
    ),
  );
  const [frames, delays] = [[], []];
  for (let run = 0; run < RUNS; run++) {
    await page.keyboard.press("r");
    await untilStill(page);
    await page.evaluate(() => window.drawn.splice(0));
    await click(page, 0.5, 0.35);
    await untilStill(page);
    const { drawn, delay } = await page.evaluate(() => ({ drawn: window.drawn, delay: window.delay }));
    frames.push(...drawn.map(({ started, ended }) => ended - started));
    delays.push(delay);
  }
  await page.close();
  return { frame: at(0.5, frames), slowFrame: at(0.95, frames), click: at(0.5, delays) };
}

/** The frames a second from each click until all is still, over all the clicks. */
async function frameRate(bench, flags) {
  const page = await bench.open(flags, WINDOW);
  await untilStill(page);
  let [frames, milliseconds] = [0, 0];
  for (const [across, down] of CLICKS) {
    const started = await page.evaluate(() => window.drawn.splice(0) && performance.now());
    await click(page, across, down);
    await untilStill(page);
    const drawn = await page.evaluate(() => window.drawn);
    frames += drawn.length;
    milliseconds += (drawn.at(-1)?.ended ?? started) - started;
  }
  await page.close();
  return (1000 * frames) / milliseconds;
}

async function main() {
  const bench = new Bench();
  await bench.start();
  bench.copy("laminated.toml", "phone.toml", "phone.png");
  const results = await smashes(bench);
  for (const [name, flags] of Object.entries({ usual: "", laminated: "laminated.toml", phone: "phone.toml" }))
    results[name] = await frameRate(bench, flags);
  console.log(JSON.stringify(results));
  await bench.stop();
}

main();
