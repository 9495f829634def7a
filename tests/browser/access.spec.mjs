// Set SCREENSHOTS to a folder to get a picture of every view, at each size and in each theme.
import { join } from "node:path";
import { axeSource, expect, test } from "./support/ide.mjs";
import { tour } from "./support/tour.mjs";

const SIZES = { laptop: { width: 1366, height: 768 }, phone: { width: 375, height: 740 } };
const { SCREENSHOTS } = process.env;
const SETTINGS = [
  ["laptop", "light"],
  ["phone", "dark"],
];
if (SCREENSHOTS) SETTINGS.push(["laptop", "dark"], ["phone", "light"]);

async function findings() {
  const { violations } = await window.axe.run({ resultTypes: ["violations"] });
  const found = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  for (const box of document.querySelectorAll("html, header, .scroll, dialog"))
    if (box.scrollWidth > box.clientWidth) found.push(`${box.tagName}.${box.className} overflows`);
  return found;
}

for (const [size, colorScheme] of SETTINGS)
  test.describe(() => {
    test.use({ viewport: SIZES[size], colorScheme });
    test(`every view fits a ${size} and satisfies axe, in ${colorScheme}`, async ({
      ide,
      page,
    }) => {
      await page.evaluate(axeSource());
      await tour(ide, async (name) => {
        if (SCREENSHOTS)
          await page.screenshot({ path: join(SCREENSHOTS, `${size}-${colorScheme}-${name}.png`) });
        expect.soft(await page.evaluate(findings), name).toEqual([]);
      });
    });
  });

test("the keyboard alone gets from the editor to a trace and the tabs", async ({ ide, page }) => {
  await ide.editor.press("Control+Enter");
  await expect(ide.grid).toBeVisible();
  const hasFocus = () => ide.grid.evaluate((grid) => grid === document.activeElement);
  for (let presses = 0; presses < 30 && !(await hasFocus()); presses++)
    await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowRight");
  await expect(ide.panel).toContainText("Step 1 of 3");
  await page.getByRole("tab", { name: "Results" }).press("ArrowRight");
  await expect(page.getByRole("tab", { name: "Simulate", selected: true })).toBeFocused();

  await ide.button("Help").press("Enter");
  await page.keyboard.press("Escape");
  await expect(ide.button("Help")).toBeFocused();
});

test("the theme and large text outlive a reload", async ({ ide, page }) => {
  await ide.press("Dark theme");
  await ide.press("Large text");
  await page.reload();
  await expect(page.locator("html")).toHaveCSS("color-scheme", "dark");
  await expect(page.locator("html")).toHaveCSS("font-size", "20px");
});
