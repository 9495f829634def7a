import { expect, read, test } from "./support/ide.mjs";
import { crossing, endless, stairs } from "./support/models.mjs";

test("a simulation takes inputs, meets a dead end and goes back @smoke", async ({ ide, page }) => {
  await ide.open("stairs.moxi", stairs);
  await ide.tab("Simulate");
  await expect(ide.panel).toContainText("2 possibilities");
  await page.getByRole("combobox", { name: "climb" }).selectOption({ label: "true" });
  await expect(ide.panel).toContainText("1 possibility");
  for (const label of ["Start", "Step", "Step"]) await ide.press(label);
  await ide.press("Table");
  await expect(ide.cells("floor")).toHaveText(["0", "1", "2"]);
  await expect(ide.panel).toContainText("at_top at step 2");
  await expect(ide.panel).toContainText("Dead end.");

  await ide.press("Back");
  await expect(ide.cells("floor")).toHaveText(["0", "1"]);
  await expect(ide.button("Step")).toBeEnabled();
  await ide.press("Restart");
  await expect(ide.panel).toContainText("Choose an initial state");
});

test("inputs are typed as people write them", async ({ ide, page }) => {
  await ide.open(
    "typed.moxi",
    `(define-system s :input ((byte (_ BitVec 8)) (rate Real)) :inv (> rate 0))
(check-system s :reachable (r true) :query (q (r)))`,
  );
  await ide.tab("Simulate");
  const [byte, rate] = ["byte", "rate"].map((name) => page.getByRole("textbox", { name }));
  await byte.fill("-1");
  await rate.fill("2/3");
  await expect(ide.panel.locator("tbody td > span:not(.mark)")).toHaveText(["255", "2/3"]);
  await rate.fill("-0.5");
  await expect(ide.panel).toContainText("No state here has these inputs");
  await byte.fill("256");
  await expect(ide.panel.getByRole("alert")).toHaveText("256 needs over 8 bits.");
});

test("a simulation starts from any state of a trace", async ({ ide }) => {
  await ide.run();
  await ide.press("Table");
  await ide.press("Next step");
  await ide.press("Next step");
  await ide.press("Simulate from here");
  await ide.press("Step");
  await ide.press("Step");
  await expect(ide.cells("count")).toHaveText(["0", "2", "4", "6", "0"]);
});

test("the state graph is whole, or says that it is not", async ({ ide, page }) => {
  await ide.open("stairs.moxi", stairs);
  await ide.tab("States");
  const graph = page.getByRole("group", { name: "State graph" });
  await expect(graph.getByRole("button")).toHaveCount(3);
  await expect(graph.locator(".arrow")).toHaveCount(4);
  await expect(graph.locator(".labels text")).toHaveText(["climb", "climb"]);
  await page.getByRole("checkbox", { name: "Merge states" }).uncheck();
  await expect(graph.getByRole("button")).toHaveCount(6);
  await graph.getByRole("button", { name: "at_top, dead end" }).first().press("Enter");
  await ide.press("Table");
  await expect(ide.cells("floor")).toHaveText(["0", "1", "2"]);

  await ide.open("endless.moxi", endless);
  await ide.tab("States");
  await expect(ide.panel).toContainText("too many states to draw");
  await expect(graph).not.toContainText("dead end");
});

test("the block diagram wires the parts together", async ({ ide, page }) => {
  await ide.open("crossing.moxi", crossing);
  await ide.tab("Blocks");
  const diagram = page.getByRole("group", { name: "Block diagram" });
  await expect(diagram.getByRole("button")).toHaveCount(3);
  await expect(diagram.locator(".arrow")).toHaveCount(8);
  const labels = await diagram.locator(".labels text").allTextContents();
  expect(labels.sort()).toEqual(["east", "go_east", "go_north", "north"]);
  await diagram.getByRole("button", { name: "controller" }).click();
  await expect(page.locator(".cm-activeLine")).toHaveText("(define-system controller");
});

test("BMC and k-induction are watched step by step", async ({ ide, page }) => {
  await ide.tab("Algorithm");
  await ide.press("BMC");
  await page.getByRole("combobox", { name: "Query" }).selectOption({ label: "six" });
  await ide.press("Watch it work");
  await expect(ide.panel).toContainText("1 of 4");
  const questions = ide.panel.getByRole("listitem");
  await ide.press("Next event");
  await expect(questions).toHaveText([/Depth 0.*no such run/, /Depth 1.*no such run/]);
  await expect(ide.panel).not.toContainText("is_six is reachable");
  await ide.press("Play");
  await expect(questions.last()).toHaveText(/Depth 3.*found a run/);
  await expect(ide.panel).toContainText("is_six is reachable in 3 steps");

  // The counter's other query is settled by simplification, before any induction.
  await ide.open("stairs.moxi", stairs.replace("(= floor 2)", "(> floor 2)"));
  await ide.press("k-induction");
  await ide.press("Watch it work");
  await expect(ide.panel).toContainText(/1 of [2-9]/);
  await expect(ide.button("Cancel")).toBeHidden();
  await ide.press("Last event");
  await expect(questions.last()).toHaveText(/Step case, k = 1.*proved/);
});

test("IC3 is watched from its first obligation to its fixpoint", async ({ ide }) => {
  await ide.open("lock.moxi", read("clients/web/lessons/08-concurrency/solution.moxi"));
  await ide.tab("Algorithm");
  await ide.press("Watch it work");
  await expect(ide.button("Next event")).toBeEnabled();
  await expect(ide.button("Cancel")).toBeHidden();
  const obligation = ide.panel.locator(".obligation").first();
  for (let presses = 0; presses < 10 && !(await obligation.isVisible()); presses++)
    await ide.press("Next event");
  await expect(obligation).toContainText("inside");
  await ide.press("Last event");
  await expect(ide.panel.locator(".obligation")).toHaveCount(0);
  await expect(ide.panel.locator(".inductive .lemma").first()).toBeVisible();
  await expect(ide.panel).toContainText("No run reaches both");
});
