import { expect, read, test } from "./support/ide.mjs";
import { crossing, cycle, longAndWide } from "./support/models.mjs";

test("a trace is a waveform and a table, in any radix @smoke", async ({ ide, page }) => {
  await ide.run();
  await expect(ide.grid.locator(".wave text")).toHaveText(["0", "2", "4", "6"]);
  await expect(ide.grid.getByLabel("Step 3: reaches is_six")).toBeVisible();
  await ide.press("Table");
  for (const [radix, values] of Object.entries({
    signed: ["0", "2", "-4", "-2"],
    hex: ["0x0", "0x2", "0x4", "0x6"],
    binary: ["000", "010", "100", "110"],
  })) {
    await page.getByLabel("Radix").selectOption({ label: radix });
    await expect(ide.cells("count")).toHaveText(values);
  }
  await expect(ide.grid.locator(".changed")).toHaveCount(3);

  for (const key of ["ArrowDown", "End", "ArrowLeft"]) await ide.grid.press(key);
  await expect(ide.panel).toContainText("Step 2 of 3");
  await expect(ide.panel).toContainText("count = 100");

  expect((await ide.download("Witness")).text).toContain("(3 (count #b110))");
  const vcd = await ide.download("VCD");
  expect(vcd.name).toBe("counter.six.vcd");
  expect(vcd.text).toContain("b110");
});

test("subsystems fold, and variables are filtered", async ({ ide, page }) => {
  await ide.write(crossing);
  await ide.run();
  await ide.press("Table");
  await expect(ide.cells("north_first")).toHaveCount(0);
  await ide.grid.getByRole("rowheader", { name: /^control/ }).click();
  await expect(ide.cells("north_first").first()).toHaveText("true");
  await page.getByLabel("Filter variables").fill("EAST");
  await expect(ide.grid.getByRole("rowheader")).toHaveText(["car_east", "east", "go_east"]);
});

test("values of every sort are shown exactly", async ({ ide }) => {
  const cases = [
    ["Int", "(- 18446744073709551617)", "-18446744073709551617"],
    ["Real", "(- (/ 1.0 3.0))", "-1/3"],
    ["Real", "0.025", "0.025"],
    ["Real", "100.0", "100"],
    ["(_ BitVec 72)", "#xffffffffffffffffff", "4722366482869645213695"],
    ["(Array Int Int)", "(store ((as const (Array Int Int)) 0) 1 (- 5))", "[1: -5, else 0]"],
  ];
  await ide.write(`(declare-const limit Int)
(define-system s :output (${cases.map(([sort], at) => `(v${at} ${sort})`).join(" ")})
  :init (and (= limit 41) ${cases.map(([, term], at) => `(= v${at} ${term})`).join(" ")}))
(check-system s :reachable (r true) :query (q (r)))`);
  await ide.run();
  await ide.press("Table");
  await expect(ide.grid.getByRole("gridcell")).toHaveText(cases.map(([, , shown]) => shown));
  await expect(ide.panel).toContainText("limit = 41");
});

test("a lasso has its loop marked", async ({ ide }) => {
  await ide.write(`(define-system s :output ((n Int)) :init (= n 0)
  :trans (= n' (ite (= n 3) 1 (+ n 1))))
(check-system s :fairness (often (= n 2)) :query (spins (often)))`);
  await ide.setOptions({ engine: "bmc" });
  await ide.run();
  await expect(ide.verdict("spins")).toContainText("repeats a loop of 3 steps for ever");
  await expect(ide.grid.getByLabel(/the loop starts/)).toHaveCount(1);
  await expect(ide.grid.locator(".loop")).toHaveCount(3);
});

test("a proof shows its invariant and its obligations", async ({ ide, page }) => {
  await ide.write(read("examples/tank.moxi"));
  await ide.setOptions({ engine: "kind", query: "overflow" });
  await ide.run();
  const invariant = page.getByRole("region", { name: "Invariant" });
  await expect(invariant).toContainText(/7\.5 ≥ level|level ≤ 7\.5/);
  await ide.press("SMT-LIB");
  await expect(invariant).toContainText("(/ 15.0 2.0)");
  await expect(ide.panel.locator(".obligations b")).toHaveText(["Base", "Step", "Goal"]);
  await expect(ide.panel).toContainText("No state in which it holds meets overflowing");
  expect((await ide.download("Certificate")).text.match(/\(check-sat\)/g)).toHaveLength(3);
});

test("an exhaustive proof gives its number of states, and no certificate", async ({ ide }) => {
  await ide.write(cycle(9999));
  await ide.setOptions({ engine: "explicit" });
  await ide.run();
  await expect(ide.verdict("escapes")).toContainText("No run reaches beyond");
  await expect(ide.panel).toContainText("went through 10,000 states");
  await expect(ide.panel.locator(".obligations b")).toHaveText(["Base", "Step", "Goal"]);
  await expect(ide.button("Certificate")).toBeHidden();
  expect((await ide.download("Witness")).text).toContain(":proof exhaustive");
});

test("a failed induction is marked as not a real run", async ({ ide }) => {
  await ide.write(read("clients/web/lessons/05-induction/start.moxi"));
  await ide.setOptions({ engine: "kind", bound: "3", query: "runs_over" });
  await ide.run();
  await expect(ide.verdict("runs_over")).toContainText("No run gets there within 3 steps");
  await expect(ide.panel).toContainText("This is not a real run.");
  await ide.press("Table");
  await expect(ide.cells("seconds").last()).toHaveText("100");
  await ide.press("Simulate from here");
  await expect(ide.panel).toContainText("This is not a real run");
});

test("names that look like HTML stay text in every view", async ({ ide, page }) => {
  const tag = "<img src=x onerror=alert(1)>";
  await ide.write(`(define-system |<b>part| :input ((i Bool)) :output ((o Bool)) :inv (= i o))
(define-system |<script>| :input ((__proto__ Bool)) :output ((|${tag}| Bool) (<u> Bool))
  :init (not |${tag}|) :trans (= |${tag}|' (not |${tag}|))
  :subsys (|<img>| (|<b>part| __proto__ <u>)))
(check-system |<script>| :reachable (|<img id=goal>| |${tag}|) :query (|<img id=q>| (|<img id=goal>|)))`);
  const injected = page.locator("main img, main script, main u");
  await ide.run();
  await expect(ide.verdict("<img id=q>")).toContainText("<img id=goal> is reachable");
  await ide.press("Table");
  await expect(ide.cells(tag)).toHaveText(["false", "true"]);
  await expect(injected).toHaveCount(0);
  for (const view of ["Simulate", "States", "Blocks"]) {
    await ide.tab(view);
    await expect(ide.panel).toContainText(tag);
    await expect(injected).toHaveCount(0);
  }
  await ide.write(`(define-system s :init |${tag}|)`);
  await expect(page.getByRole("alert")).toContainText(tag);
  await expect(injected).toHaveCount(0);
});

test("1,000 steps of 200 variables cost only what is in view", async ({ ide }) => {
  await ide.write(longAndWide(1000, 200));
  await ide.run();
  await expect(ide.verdict("far")).toContainText("reachable in 999 steps");
  const scrollToEnd = () => ide.grid.evaluate((grid) => grid.scrollTo(1e9, 1e9));
  await scrollToEnd();
  await expect(ide.grid.locator(".wave").last().locator("text").last()).toHaveText("323");
  expect(await ide.grid.locator("*").count()).toBeLessThan(2000);
  await ide.press("Table");
  await scrollToEnd();
  await expect(ide.cells("v199").last()).toHaveText("323");
  expect(await ide.grid.locator("*").count()).toBeLessThan(2000);
});
