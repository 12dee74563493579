// Prints how long the page's script takes for a frame of a smash, and from a click to its cracks.

const { Bench, click, untilStill } = require("../tests/page/support.js");

const RUNS = 7;
const at = (share, values) => [...values].sort((a, b) => a - b)[Math.floor(share * (values.length - 1))];

async function main() {
  const bench = new Bench();
  await bench.start();
  const page = await bench.open("--strength smash", { viewport: { width: 1280, height: 720 } });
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
  console.log(
    JSON.stringify({
      frame: at(0.5, frames),
      slowFrame: at(0.95, frames),
      click: at(0.5, delays),
      frames: frames.length / RUNS,
    }),
  );
  await bench.stop();
}

main();
