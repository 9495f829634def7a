import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "./support/daemon.mjs";
import { expect, read, test } from "./support/ide.mjs";
import { stairs } from "./support/models.mjs";

const FOLDER = "clients/web/lessons";

/** The lesson pane's last word on an answer. */
async function grade(ide, answer) {
  const outcome = ide.page.locator(".lesson .note");
  if (answer) await ide.write(answer);
  await expect(outcome).toHaveCount(0);
  await ide.press("Check my answer");
  await expect(outcome).toBeVisible();
  return outcome.textContent();
}

/** Makes a model in which nothing happens, without touching what the lesson gives. */
function vacuous(solution, given) {
  const systems = [...solution.matchAll(/^\(define-system (\S+)/gm)];
  const head = systems.findLast(([, name]) => !given.includes(name))?.[0];
  if (!head) return solution.replace(/(^\(define-fun[^]*? Bool\n)[^]*?\)\n\n/m, "$1 false)\n\n");
  const nothing = "(define-system nothing :inv false)\n";
  return solution.replace(head, `${nothing}${head} :subsys (none (nothing))`);
}

/** Makes the student's own queries give the wanted verdicts, whatever the model does. */
function withEditedProperty(start, goals) {
  const [, definitions, system] = /^([^]*)\(check-system (\S+)/.exec(start);
  const queries = goals.map((goal) => `:query (${goal.query} (${goal.expect}))`);
  return `${definitions}(check-system ${system}
  :reachable (reachable true) :reachable (unreachable false) ${queries.join(" ")})`;
}

const settingsOf = (id) => JSON.parse(read(FOLDER, id, "lesson.json"));
const lessons = readdirSync(join(project, FOLDER));

for (const id of lessons.filter((each) => !settingsOf(each).needs_bounds))
  test(`${id}: only the solution passes`, async ({ ide, page, daemon }) => {
    const [start, solution] = ["start", "solution"].map((name) => read(FOLDER, id, `${name}.moxi`));
    const { goals, given = [] } = settingsOf(id);
    const missed = page.locator(".goals .missed");
    await page.goto(`${daemon.url}#lesson=${id}`);

    expect(await grade(ide)).toContain("Not yet.");
    const missedAtFirst = await missed.allTextContents();
    expect(await grade(ide, withEditedProperty(start, goals))).toContain("not your edited ones");
    expect(await missed.allTextContents()).toEqual(missedAtFirst);
    expect(await grade(ide, vacuous(solution, given))).toContain("Not yet.");
    await expect(missed).toContainText([goals.find((goal) => goal.expect === "reachable").text]);
    expect(await grade(ide, solution)).toContain("Solved!");
  });

for (const id of lessons.filter((each) => settingsOf(each).needs_bounds))
  test(`${id}: only true bounds that give the proof pass`, async ({ ide, page, daemon }) => {
    const start = read(FOLDER, id, "start.moxi");
    const [variable, change] = JSON.parse(read(FOLDER, id, "solution.json")).gradient.split(":");
    await page.goto(`${daemon.url}#lesson=${id}`);

    expect(await grade(ide)).toContain("Not yet.");
    const edited = withEditedProperty(start, settingsOf(id).goals);
    expect(await grade(ide, edited)).toContain("not your edited ones");
    expect(await grade(ide, start.replace(":init", ":inv false :init"))).toContain("is given");
    await ide.write(start);
    await ide.setBounds({ Variable: variable, "Change per step": "1" }, { isAssumed: true });
    expect(await grade(ide)).toContain("Not yet.");
    await ide.press("Abstraction");
    await ide.press("Use no bounds");
    expect(await grade(ide)).toContain("needs bounds");

    await ide.press("Start again");
    await ide.setBounds({ "Change per step": change });
    expect(await grade(ide)).toContain("Solved!");
  });

test("a lesson explains a miss, keeps work, and leads on @smoke", async ({ ide, page }) => {
  await ide.press("Lessons");
  expect(lessons.length).toBeGreaterThanOrEqual(8);
  await ide.dialog.getByRole("button", { name: "A first counter" }).click();
  await grade(ide);
  await ide.press("See why not");
  await expect(ide.panel).toContainText("Trace for overflows");

  const solution = read(FOLDER, "01-counter/solution.moxi");
  const renamed = solution.replace(":init", ":input ((spare Bool)) :output ((more Int)) :init");
  expect(await grade(ide, renamed)).toMatch(/^Line 4: /);
  expect(await grade(ide, solution.replace("system counter", "system c"))).toContain(
    "no longer fit",
  );
  await grade(ide, solution);
  await ide.press("Next lesson");
  await expect(page.getByRole("heading", { name: "Inputs and counterexamples" })).toBeVisible();
  await page.reload();
  await ide.press("Lessons");
  await expect(ide.dialog.getByText("Solved")).toHaveCount(1);
  await ide.dialog.getByRole("button", { name: "A first counter" }).click();
  await expect(ide.editor).toContainText("(ite (= digit 9)");
  await ide.press("Start again");
  await expect(ide.editor).toContainText("(ite (> digit 9)");
});

test("what a lesson gives may be laid out anew, but not changed", async ({ ide, page, daemon }) => {
  await page.goto(`${daemon.url}#lesson=06-invariants`);
  await expect(ide.editor).toContainText("claim");
  const [start, solution] = ["start", "solution"].map((name) =>
    read(FOLDER, `06-invariants/${name}.moxi`),
  );
  expect(await grade(ide, start.replace("(+ position speed)", "position"))).toContain("is given");
  expect(await grade(ide, solution.replace(":trans", "; a step\n\t:trans"))).toContain("Solved!");
});

test("a teacher's folder adds lessons, and a faulty one is named", async ({
  ide,
  page,
  daemon,
}) => {
  const add = (id, goals) => {
    const files = {
      "lesson.md": "\uFEFF# Stairs & <i>lifts</i>\r\n\r\n<img src=x> **Climb** [up](javascript:1)",
      "start.moxi": stairs.replaceAll("\n", "\r\n"),
      "lesson.json": `\uFEFF${JSON.stringify({ goals })}`,
    };
    mkdirSync(join(daemon.lessons, id));
    for (const [name, text] of Object.entries(files))
      writeFileSync(join(daemon.lessons, id, name), text);
  };
  add("50-stairs", [{ query: "top", expect: "reachable" }]);
  add("51-empty", [{ query: "top", expect: "unreachable" }]);
  await ide.press("Lessons");
  await expect(ide.dialog).toContainText('51-empty/lesson.json: one goal must expect "reachable"');
  await ide.dialog.getByRole("button", { name: "Stairs & <i>lifts</i>" }).click();
  await expect(page.locator(".prose")).toHaveText("<img src=x> Climb up");
  await expect(page.locator(".prose :is(img, a)")).toHaveCount(0);
  expect(await grade(ide)).toContain("Solved!");
});

test("grading and watching keep within a class's time limit", async ({ ide, page, daemon }) => {
  await daemon.stop();
  await daemon.start("--max-timeout", "9");
  await page.reload();
  await ide.press("Lessons");
  await ide.dialog.getByRole("button", { name: "A first counter" }).click();
  expect(await grade(ide, read(FOLDER, "01-counter/solution.moxi"))).toContain("Solved!");
  await ide.tab("Algorithm");
  await ide.press("Watch it work");
  await expect(ide.button("Next event")).toBeVisible();
});
