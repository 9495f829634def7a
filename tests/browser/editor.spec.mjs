import { Ide, expect, read, test } from "./support/ide.mjs";
import { crossing, large, stairs } from "./support/models.mjs";

test("an error is underlined at its place, and goes when it is mended", async ({ ide, page }) => {
  // The emoji is one column to the daemon, and two to the editor.
  await ide.write(stairs.replace(":init (= floor 0)", ":local ((|😀| Int)) :init (= flor 0)"));
  await expect(page.locator(".cm-lintRange-error")).toHaveText("flor");
  await expect(page.getByRole("alert")).toContainText("Line 3: unknown symbol 'flor'");
  await ide.press("Run");
  await expect(ide.panel.getByRole("alert")).toContainText("unknown symbol");

  await ide.press("Show");
  await expect(ide.editor).toBeFocused();
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.type("o");
  await expect(ide.outline).toContainText("stairs");
  await expect(page.locator(".cm-lintRange-error")).toHaveCount(0);
  await page.keyboard.press("Control+Enter");
  await expect(ide.verdict("top")).toContainText("at_top is reachable in 2 steps");
});

test("it completes, matches brackets, and jumps from the outline", async ({ ide, page }) => {
  await ide.write(crossing);
  await ide.outline.getByRole("button", { name: "both_served" }).click();
  await expect(page.locator(".cm-activeLine")).toContainText(":query (both_served");
  await expect(page.locator(".cm-matchingBracket")).toHaveCount(2);

  await page.keyboard.press("Control+End");
  await page.keyboard.type("north_fi");
  await expect(page.getByRole("listbox").getByRole("option").first()).toHaveText("north_firstBool");
  await page.keyboard.type(" :fai");
  await expect(page.getByRole("listbox").getByRole("option").first()).toContainText(":fairness");
});

test("work survives a reload, another model and another tab", async ({ ide, page, daemon }) => {
  await ide.write(`; mine${stairs}`);
  await page.reload();
  await expect(ide.editor).toContainText("; mine");

  const other = new Ide(await page.context().newPage());
  await other.page.goto(daemon.url);
  await other.write(`; mine, edited${stairs}`);
  await expect(ide.editor).toContainText("; mine, edited");
  await other.page.close();

  await ide.press("Open");
  await ide.dialog.getByRole("button", { name: /^tank.moxi/ }).click();
  await expect(ide.outline).toContainText("overflow");
  await page.reload();
  await expect(ide.outline).toContainText("overflow");
  await ide.press("Open");
  await ide.dialog.getByRole("button", { name: /^counter.moxi Edited/ }).click();
  await expect(ide.editor).toContainText("; mine, edited");
});

test("a model that the browser cannot keep says so", async ({ ide, page }) => {
  await ide.write(`; ${"x".repeat(99)}\n`.repeat(60_000) + stairs);
  await expect(page.getByText("no room to keep this model")).toBeVisible();
  await ide.write(stairs);
  await expect(page.getByText("no room to keep this model")).toBeHidden();
});

test("files are dropped, converted and saved @smoke", async ({ ide, page }) => {
  const asWindowsSavesIt = `\uFEFF${crossing.replaceAll("\n", "\r\n")}`;
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "roads.moxi"));
    return transfer;
  }, asWindowsSavesIt);
  await ide.editor.dispatchEvent("drop", { dataTransfer });
  await expect(ide.outline).toContainText("collision");

  await ide.press("JSON");
  await expect(page).toHaveTitle(/^roads.json/);
  const json = await ide.download("Save");
  expect(JSON.parse(json.text)).toEqual(JSON.parse(read("examples/crossing.json")));
  await ide.press("MoXI");
  expect(await ide.download("Save")).toEqual({ name: "roads.moxi", text: crossing });
});

const BTOR2 = "1 sort bitvec 1\n2 zero 1\n3 state 1 lit\n4 init 1 3 2\n5 next 1 3 -3\n6 bad 3\n";
const VMT = `(declare-fun x () Int) (declare-fun x.next () Int)
(define-fun sv () Int (! x :next x.next))
(define-fun start () Bool (! (= x 0) :init true))
(define-fun move () Bool (! (= x.next (+ x 1)) :trans true))
(define-fun small () Bool (! (< x 1) :invar-property 0))`;
// A latch that takes the conjunction of two inputs. The gate's deltas are bytes, not text.
const BINARY_AIGER = Buffer.concat([Buffer.from("aig 4 2 1 0 1 1\n8\n6\n"), Buffer.from([4, 2])]);

for (const [name, content, button, witness] of [
  ["toggle.btor2", BTOR2, "Btor2 witness", /^sat\nb0\n/],
  ["toggle.aag", "aag 1 0 1 0 0 1\n2 3\n2\n", "AIGER witness", /^1\nb0\n0\n/],
  ["gate.aig", BINARY_AIGER, "AIGER witness", /^1\nb0\n0\n11\n/],
  ["count.vmt", VMT, "Witness", /:result sat/],
])
  test(`${name} runs, gives its own witness and is simulated`, async ({ ide, page }) => {
    await ide.open(name, content);
    await ide.run();
    await expect(page.locator(".verdict")).toContainText("reachable in 1 step");
    expect((await ide.download(button)).text).toMatch(witness);
    await ide.press("Simulate from here");
    await ide.press("Step");
    await expect(ide.panel).toContainText("Step 1 of 1");
  });

test("binary AIGER is checked as it is, until its text is edited", async ({ ide, page }) => {
  await ide.open("gate.aig", BINARY_AIGER);
  await expect(ide.editor).toContainText("define-system");
  await page.reload();
  await expect(page.getByText("This is binary AIGER")).toBeVisible();
  await ide.editor.press("Enter");
  await expect(page.getByText("This is binary AIGER")).toBeHidden();
  await ide.run();
  await expect(ide.button("VCD")).toBeVisible();
  await expect(ide.button("AIGER witness")).toBeHidden();
});

test("a model of 1 MB stays editable", async ({ ide, page }) => {
  const text = large(1 << 20);
  await ide.open("large.moxi", text);
  await expect(ide.outline).toContainText("stairs");
  await ide.editor.press("Control+End");
  await page.keyboard.type("oops");
  await expect(page.locator(".cm-lintRange-error")).toHaveText("oops");
  expect(await page.locator(".cm-line").count()).toBeLessThan(300);
  await page.reload();
  expect((await ide.download("Save")).text === `${text}oops`).toBe(true);
});

test("a share link carries the model and its options", async ({ ide, page, browser }) => {
  await ide.write(`; Größe ≤ 2${stairs}`);
  await ide.setOptions({ engine: "bmc", bound: "1" });
  await ide.press("Share");
  const link = await ide.dialog.getByLabel("Link").inputValue();

  const friend = new Ide(await browser.newPage());
  await friend.page.goto(link);
  await expect(friend.editor).toContainText("; Größe ≤ 2");
  await expect(friend.page.getByLabel("Engine").locator(":checked")).toHaveText("bmc");
  await friend.run();
  await expect(friend.verdict("top")).toContainText("stopped at its bound");
  await friend.write(`; since${stairs}`);
  await friend.page.reload();
  await expect(friend.editor).toContainText("; since");
  await friend.page.close();

  await ide.press("Close");
  await page.goto(link.slice(0, -20));
  await expect(page.getByRole("alert")).toContainText("This link is damaged");
  await expect(ide.editor).toContainText("; Größe ≤ 2");
});
