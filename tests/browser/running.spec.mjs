import { once } from "node:events";
import { createServer, request } from "node:http";
import { expect, test } from "./support/ide.mjs";
import { cycle, endless, stairs } from "./support/models.mjs";

test("a first visit gets to verdicts with one click @smoke", async ({ ide, page }) => {
  await ide.press("Check this model");
  await expect(ide.verdict("odd")).toContainText("No run reaches is_odd, however long it is.");
  await expect(ide.verdict("six")).toContainText("is_six is reachable in 3 steps.");
  await expect(ide.grid).toBeVisible();
  await page.reload();
  await expect(ide.verdict("six")).toContainText("Reachable");
  await expect(ide.panel).not.toContainText("not what the editor holds");
});

test("a run shows its depth, and can be cancelled @smoke", async ({ ide, page, daemon }) => {
  await ide.write(endless);
  await ide.setOptions({ engine: "bmc", timeout: "600" });
  await ide.press("Run");
  await expect(ide.verdict("near")).toContainText("Reachable");
  await expect(ide.verdict("far")).toContainText(/bmc at depth [1-9]/);
  await ide.press("Cancel");
  await expect(ide.panel).toContainText("The run was cancelled.");
  await expect(ide.verdict("far")).toContainText("Stopped");
  await expect(ide.verdict("near")).toContainText("Reachable");
  const { jobs } = await (await page.request.get(`${daemon.url}v1/jobs`)).json();
  expect(jobs.map(({ status }) => status)).toEqual(["cancelled"]);
});

test("a search that lists states shows how many, and how fast", async ({ ide }) => {
  await ide.write(cycle(2 ** 40));
  await ide.setOptions({ engine: "explicit" });
  await ide.press("Run");
  await expect(ide.verdict("escapes")).toContainText(
    /explicit at [\d,]+ states, depth [\d,]+, [\d.]+[KM]? a second/,
  );
  await ide.press("Cancel");
  await expect(ide.verdict("escapes")).toContainText("Stopped");
});

test("a warning stands beside its verdict", async ({ ide }) => {
  await ide.write(stairs.replace("(= floor 0)", "(< floor floor)"));
  await ide.run();
  await expect(ide.verdict("top")).toContainText("Unreachable");
  await expect(ide.panel.locator(".note.warning")).toContainText(/no initial state/i);
});

test("an earlier run comes back with its model", async ({ ide, page }) => {
  await ide.open("stairs.moxi", stairs);
  await ide.run();
  await ide.write("; gone");
  await ide.tab("History");
  await ide.panel.getByRole("button", { name: /^stairs.moxi/ }).click();
  await expect(ide.verdict("top")).toContainText("reachable in 2 steps");
  await ide.press("Open that model");
  await expect(ide.editor).toContainText("define-system stairs");
  await expect(ide.verdict("top")).toBeVisible();

  await ide.tab("History");
  page.once("dialog", (question) => question.accept());
  await ide.press("Delete this run");
  await expect(ide.panel).toContainText("No runs yet");
});

test("a lost connection says so, and resumes", async ({ ide, page, daemon }) => {
  await ide.write(endless);
  await ide.setOptions({ engine: "bmc", timeout: "600" });
  await ide.press("Run");
  await expect(ide.verdict("near")).toContainText("Reachable");
  await daemon.stop();
  await expect(page.getByText("connection to the server is lost")).toBeVisible();
  await ide.write(stairs);

  const resumed = page.waitForResponse((reply) => reply.url().endsWith("/events") && reply.ok());
  await daemon.start();
  expect(Number((await resumed).request().headers()["last-event-id"])).toBeGreaterThan(2);
  await expect(page.getByText("connection to the server is lost")).toBeHidden();
  await expect(ide.outline).toContainText("stairs");
  await ide.press("Cancel");
  await expect(ide.panel).toContainText("The run was cancelled.");
});

test("a token is asked for, kept, and left out of addresses", async ({ ide, page, daemon }) => {
  const token = daemon.createToken("student");
  await daemon.stop();
  await daemon.start();
  const addresses = [];
  page.on("request", (each) => addresses.push(each.url()));
  await page.reload();
  await expect(ide.dialog).toContainText("This server needs a token");
  await ide.dialog.getByLabel("Your token").fill("wrong");
  await ide.press("Use it");
  await expect(ide.dialog).toContainText("refused this token");
  await ide.dialog.getByLabel("Your token").fill(` ${token} `);
  await ide.press("Use it");
  await expect(ide.outline).toContainText("counter");

  await page.reload();
  await ide.run();
  expect((await ide.download("VCD")).text).toContain("$enddefinitions");
  expect(addresses.filter((address) => address.includes(token))).toEqual([]);
});

test("it works under a proxy's path", async ({ ide, page, daemon }) => {
  const proxy = createServer((from, to) => {
    if (!from.url.startsWith("/class/")) return to.writeHead(404).end();
    const { method, headers } = from;
    const onward = request(daemon.url + from.url.slice("/class/".length), { method, headers });
    onward.on("response", (reply) => reply.pipe(to.writeHead(reply.statusCode, reply.headers)));
    from.pipe(onward.on("error", () => to.destroy()));
  }).listen(0, "127.0.0.1");
  await once(proxy, "listening");
  try {
    // Chromium may fetch the first page's icon late, and hold it to the next page's policy.
    await expect(ide.outline).toBeVisible();
    await page.goto("about:blank");
    await page.goto(`http://127.0.0.1:${proxy.address().port}/class/`);
    await ide.run();
    await expect(ide.verdict("six")).toContainText("Reachable");
  } finally {
    proxy.close();
    proxy.closeAllConnections();
  }
});
