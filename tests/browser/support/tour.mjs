// A walk through every view and dialog.
import { expect, read } from "./ide.mjs";
import { basin, crossing, cycle, endless } from "./models.mjs";

/** Awaits `look(name)` at each. */
export async function tour(ide, look) {
  const { page, panel } = ide;
  const panes = page.getByRole("navigation", { name: "Panes" });
  const show = async (name) => {
    if (await panes.isVisible()) await panes.getByRole("button", { name }).click();
  };
  const stop = async (name, ready) => {
    await expect(ready.first()).toBeVisible();
    await look(name);
  };

  await stop("first", ide.outline);
  await ide.open("crossing.moxi", crossing);
  await ide.run();
  await stop("waveform", ide.grid);
  await ide.press("Table");
  await stop("table", ide.cells("north"));
  await ide.press("Simulate from here");
  await stop("simulate", ide.button("Step"));
  await ide.tab("Results");
  await ide.press("Waveform");
  await ide.verdict("collision").click();
  await stop("proof", panel.locator(".invariant"));
  await ide.tab("States");
  await expect(panel.locator(".box").first()).toBeInViewport();
  await stop("states", panel.locator(".box"));
  await ide.tab("Blocks");
  await stop("blocks", panel.locator(".part"));
  await ide.tab("Algorithm");
  for (const [algorithm, picture] of [
    ["IC3", ".lemma"],
    ["k-induction", ".depths"],
  ]) {
    await ide.press(algorithm);
    await ide.press("Watch it work");
    await expect(ide.button("Next event")).toBeEnabled();
    await expect(ide.button("Cancel")).toBeHidden();
    await ide.press("Last event");
    await stop(algorithm, panel.locator(picture));
  }
  await ide.tab("History");
  await stop("history", panel.getByRole("listitem"));

  await ide.open("basin.moxi", basin);
  await ide.setBounds({ Variable: "level", Lowest: "40", Highest: "60" });
  await ide.press("Abstraction");
  await stop("bounds", ide.dialog);
  await page.keyboard.press("Escape");
  await stop("bounded", page.getByTitle("Edit the bounds"));
  await ide.run();
  await stop("violated", panel.locator(".plot"));
  await show("Model");
  await ide.setBounds({ Highest: "100", "Change per step": "6" });
  await ide.run();
  await stop("spurious", panel.locator(".hypothetical .plot"));

  await ide.open("mutex.moxi", read("examples/temporal/mutex.moxi"));
  await ide.formula.fill("G (waiting0 -> F served)");
  await stop("misspelt", page.locator(".formula mark"));
  await ide.formula.fill("G (waiting0 -> F critical0)");
  await stop("given", page.getByLabel("Given"));
  await ide.run();
  await stop("subformulas", ide.grid);

  await ide.open("cycle.moxi", cycle(9999));
  await ide.setOptions({ engine: "explicit" });
  await ide.run();
  await stop("exhaustive", panel.getByText("Exhaustive search"));

  await ide.open("endless.moxi", endless);
  await ide.setOptions({ engine: "bmc" });
  await ide.press("Run");
  await stop("running", panel.locator(".depth"));
  await ide.press("Cancel");
  await show("Model");
  await ide.write(endless.replace("(+ x 1)", "(+ y 1)"));
  await stop("error", page.locator(".cm-lintRange-error"));

  for (const name of ["Options", "Open", "Share", "Token", "Help", "Lessons"]) {
    await ide.press(name);
    await stop(name.toLowerCase(), ide.dialog);
    await page.keyboard.press("Escape");
  }
  await ide.press("Lessons");
  await ide.dialog.getByRole("button", { name: "Induction" }).click();
  await stop("lesson", page.locator(".prose"));
  await ide.press("Check my answer");
  await stop("graded", page.getByText("Not yet."));
  await show("Model");
  await ide.run();
  await stop("induction", page.getByText("not a real run."));
  await show("Model");
  await ide.write(read("clients/web/lessons/11-fairness/start.moxi"));
  await ide.run();
  await stop("lasso", panel.locator(".loop"));
}
