import { expect, read, test } from "./support/ide.mjs";

const RESPONSE = "G (waiting0 -> F critical0)";

const example = (ide, name) => ide.open(name, read("examples/temporal", name));

test("a formula is violated until fairness is given @smoke", async ({ ide, page }) => {
  await example(ide, "mutex.moxi");
  await ide.setOptions({ engine: "bmc" });
  await ide.formula.fill(RESPONSE);
  await ide.formula.press("Enter");
  await expect(ide.verdict(RESPONSE)).toContainText("Violated");
  await expect(ide.verdict(RESPONSE)).toContainText("a loop of 1 step");
  await ide.press("Table");
  await expect(ide.cells("waiting0 -> F critical0")).toHaveText(["true", "true", "false"]);
  await expect(ide.cells("F critical0")).toHaveText(["false", "false", "false"]);
  expect((await ide.download("Witness")).text).toContain(`:ltl "${RESPONSE}"`);

  await ide.setOptions({ engine: "ic3" });
  await page.getByLabel("Given").selectOption("fair");
  await ide.run();
  await expect(ide.verdict(RESPONSE)).toContainText("Holds");
  await expect(ide.verdict(RESPONSE)).toContainText("given fair");
  await expect(ide.panel).toContainText("Why that is a proof");

  await ide.formula.fill("");
  await expect(ide.outline).toContainText("collision");
});

test("the fault in a formula is underlined", async ({ ide, page }) => {
  const underlined = page.locator(".formula mark");
  await example(ide, "mutex.moxi");
  await ide.formula.fill("F {(let ((|𝑥,}| wants)) |𝑥,}|)}, G ({(let ((𝑥 wants)) 𝑥)} -> F served)");
  await expect(underlined).toHaveText("served");
  await expect(ide.formula).toHaveAttribute("aria-invalid", "true");
  await expect(page.locator(".model .status")).toContainText("unknown symbol 'served'");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await ide.formula.fill("G <b>");
  await expect(underlined).toHaveText("<");
  await ide.formula.fill("G wants");
  await expect(underlined).toHaveCount(0);
  await expect(ide.outline).toContainText("ltl-0");
});

test("a deadlock is found, and its repair is proved", async ({ ide, page }) => {
  await example(ide, "philosophers.moxi");
  await page.getByLabel("Deadlock").check();
  await ide.run();
  await expect(ide.verdict("deadlock")).toContainText("Found");
  await ide.write(read("examples/temporal/philosophers_repaired.moxi"));
  await ide.run();
  await expect(ide.verdict("deadlock")).toContainText("Every state that can be reached has a");
  await expect(ide.panel).toContainText("lacks a successor");
});

test("an algorithm can be watched on a formula", async ({ ide }) => {
  await example(ide, "mutex.moxi");
  await ide.formula.fill("G !critical0, G F critical1");
  await expect(ide.outline).toContainText("ltl-1");
  await ide.tab("Algorithm");
  await ide.press("Watch it work");
  await expect(ide.button("Next event")).toBeEnabled();
  await expect(ide.button("Cancel")).toBeHidden();
  await ide.press("Last event");
  await expect(ide.panel).toContainText("Violated");
});
