import { Ide, expect, test } from "./support/ide.mjs";
import { basin } from "./support/models.mjs";

const LEVEL = { Variable: "level", Lowest: "0", Highest: "100" };

const region = (ide, name) => ide.page.getByRole("region", { name });
const outcome = (ide) => region(ide, "Abstraction");

/** For each dot of the first plot, whether it is drawn inside the band. */
function dotsInside(plots) {
  return plots
    .locator(".plot")
    .first()
    .evaluate((plot) => {
      const { y, height } = plot.querySelector(".band").getBBox();
      const dots = [...plot.querySelectorAll("circle")].map(({ cy }) => cy.baseVal.value - y);
      return dots.map((below) => below > -0.01 && below < height + 0.01);
    });
}

test("an interval gives a spurious run, and a gradient the proof @smoke", async ({ ide, page }) => {
  await ide.write(basin);
  await ide.setBounds(LEVEL);
  await ide.run();
  await expect(ide.verdict("spills")).toContainText("a run that the real one cannot take");
  await expect(outcome(ide)).toContainText("cannot take its step 1, because of :trans of plant");
  expect(await dotsInside(region(ide, "not a real one"))).toEqual([true, true]);
  await expect(ide.button("VCD")).toBeHidden();
  await outcome(ide).getByRole("button", { name: "line 3" }).last().click();
  await expect(page.locator(".cm-activeLine")).toContainText(":trans (= level'");

  await ide.setBounds({ "Change per step": "3" });
  await expect(ide.button("level 0..100, ±3 a step")).toBeVisible();
  await ide.run();
  await expect(ide.verdict("spills")).toContainText("Unreachable");
  await expect(outcome(ide)).toContainText("Proved: the real model always keeps them.");
  await expect(ide.panel).toContainText("Why that is a proof");
});

test("false bounds come with the run that breaks them", async ({ ide }) => {
  const run = region(ide, "A real run that breaks the bounds");
  await ide.write(basin);
  await ide.setBounds({ ...LEVEL, Highest: "56" });
  await ide.run();
  await expect(ide.verdict("spills")).toContainText("Your bounds are false");
  await expect(outcome(ide)).toContainText("level leaves its interval at step 3");
  expect(await dotsInside(run)).toEqual([true, true, true, false]);
  await expect(run.locator("figcaption")).toHaveText("level = 59band 0 to 56");
  await run.getByRole("group", { name: /^Plots/ }).press("Home");
  await expect(run.locator("figcaption")).toContainText("level = 50");

  await ide.setBounds({ Lowest: "", Highest: "", "Change per step": "5/2" });
  await ide.run();
  await expect(outcome(ide)).toContainText("further than its gradient allows at step 1");
  await expect(run.locator(".plot .flaw")).toHaveCount(1);
  await expect(run.locator(".band")).toHaveCount(0);
});

test("a verdict on assumed bounds says so", async ({ ide }) => {
  await ide.write(basin);
  await ide.setBounds({ ...LEVEL, Highest: "56" }, { isAssumed: true });
  await ide.run();
  await expect(ide.verdict("spills")).toContainText(/Unreachable.*assumes interval level:0\.\.56/);
  await expect(outcome(ide)).toContainText("Assumed, not proved");
  await expect(ide.panel.locator(".verdicts .note.warning")).toContainText("level");
});

test("an example opens with its bounds, and a deeper bug is confirmed", async ({ ide }) => {
  await ide.press("Open");
  await ide.dialog.getByRole("button", { name: /^thermostat.moxi/ }).click();
  await ide.setOptions({ bound: "20" });
  await ide.run();
  await expect(ide.verdict("overheats")).toContainText("Reachable");
  await expect(outcome(ide)).toContainText("Confirmed");
  await expect(region(ide, "not a real one")).toBeHidden();
  expect(new Set(await dotsInside(region(ide, "Trace for")))).toEqual(new Set([true]));
});

test("bounds are checked as they are set, and travel in a link", async ({ ide, page, browser }) => {
  await ide.write(basin.replaceAll("level", "|<b>a, b:c|"));
  await expect(ide.outline).toContainText("spills");
  await ide.press("Abstraction");
  await expect(page.locator("#numeric-variables option")).toHaveAttribute("value", "<b>a, b:c");
  const fill = (label, value) => ide.dialog.getByLabel(label).fill(value);
  await fill("Variable", "pump");
  await fill("Change per step", "3");
  await ide.press("Apply");
  await expect(ide.dialog.getByRole("alert")).toContainText("'pump' has the sort Bool");
  await fill("Variable", "<b>a, b:c");
  await ide.press("Apply");
  await ide.press("Share");

  const friend = new Ide(await browser.newPage());
  await friend.page.goto(await ide.dialog.getByLabel("Link").inputValue());
  await expect(friend.button("<b>a, b:c ±3 a step")).toBeVisible();
  await friend.run();
  await expect(outcome(friend)).toContainText("Proved");
  await friend.page.close();
});

test("a plot draws numbers of every sort to scale", async ({ ide }) => {
  const huge = `1${"0".repeat(400)}`;
  await ide.write(`(define-system s :output ((n Int) (r Real) (b (_ BitVec 8)) (flag Bool))
  :init (and (= n (- 1)) (= r (/ 1 3)) (= b #x70))
  :trans (and (= n' (+ n 1)) (= r' (- r (/ ${huge}1 ${huge}0))) (= b' (bvadd b #x10))))
(check-system s :reachable (one (= n 1)) :query (q (one)))`);
  await ide.run();
  await ide.press("Plot");
  const plots = ide.panel.locator(".plot");
  await expect(plots.locator("code")).toHaveText(["n", "r", "b"]);
  await expect(plots.locator("circle")).toHaveCount(9);
  const heights = await plots
    .locator("circle")
    .evaluateAll((dots) => dots.map(({ cy }) => Math.round(cy.baseVal.value)));
  const [bottom, middle, top] = heights;
  expect(bottom).toBeGreaterThan(top);
  expect(Math.abs(bottom + top - 2 * middle)).toBeLessThan(2);
  expect(heights.slice(3)).toEqual([top, middle, bottom, bottom, middle, top]);
});
