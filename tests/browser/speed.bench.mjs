// How the IDE keeps up with a large trace and a large model. It prints times and judges none.
//
//     BENCH=1 clients/web/node_modules/.bin/playwright test --config tests/browser
import { expect, test } from "./support/ide.mjs";
import { large, longAndWide } from "./support/models.mjs";

function report(what, times) {
  const at = (share) => [...times].sort((a, b) => a - b)[Math.floor(share * (times.length - 1))];
  const [median, high, most] = [0.5, 0.95, 1].map((share) => at(share).toFixed(1));
  console.log(`${what}: median ${median} ms, 95% ${high} ms, longest ${most} ms`);
}

/** The time between frames, while each scrolls by a quick turn of the wheel in both directions. */
async function scroll(grid) {
  const times = [];
  let last = await new Promise(requestAnimationFrame);
  for (let frame = 0; frame < 240; frame++) {
    grid.scrollTo(frame * 100, frame * 20);
    const now = await new Promise(requestAnimationFrame);
    times.push(now - last);
    last = now;
  }
  return times;
}

test("scrolling 1,000 steps of 200 variables", async ({ ide, page }) => {
  const browser = await page.context().newCDPSession(page);
  await browser.send("Performance.enable", { timeDomain: "threadTicks" });
  const work = async () => {
    const { metrics } = await browser.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration").value;
  };
  await ide.write(longAndWide(1000, 200));
  await ide.run();
  for (const look of ["Waveform", "Table"]) {
    await ide.press(look);
    const before = await work();
    const times = await ide.grid.evaluate(scroll);
    const each = ((await work()) - before) / times.length;
    report(`${look}, frame to frame`, times);
    console.log(`${look}, the page's thread: ${each.toFixed(1)} ms of CPU a frame`);
  }
});

test("typing in a model of 1 MB", async ({ ide, page }) => {
  await ide.open("large.moxi", large(1 << 20));
  await expect(ide.outline).toContainText("stairs");
  await ide.editor.press("Control+End");
  const times = await page.evaluateHandle(() => {
    const all = [];
    // A task that is queued in a frame's callback runs after that frame is drawn.
    const note = ({ timeStamp }) =>
      requestAnimationFrame(() => setTimeout(() => all.push(performance.now() - timeStamp)));
    addEventListener("keydown", note, true);
    return all;
  });
  await page.keyboard.type("(define-fun next ((a Int)) Int (+ a 1)) ".repeat(2), { delay: 80 });
  report("Key to frame", await times.jsonValue());
});
