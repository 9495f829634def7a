// The fixtures: a daemon for each test, and the IDE as a user handles it.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { Daemon, project } from "./daemon.mjs";

const require = createRequire(join(project, "clients/web/package.json"));
const playwright = require("@playwright/test");

export const { expect } = playwright;
export const axeSource = () => require("axe-core").source;
export const read = (...path) => readFileSync(join(project, ...path), "utf8");

export class Ide {
  constructor(page) {
    this.page = page;
    this.editor = page.getByRole("textbox", { name: "Model" });
    this.formula = page.getByRole("textbox", { name: "Formula" });
    this.outline = page.getByRole("navigation", { name: "Outline" });
    this.panel = page.getByRole("tabpanel");
    this.grid = page.getByRole("treegrid");
    this.dialog = page.getByRole("dialog");
  }

  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  press(name) {
    return this.button(name).first().click();
  }

  tab(name) {
    return this.page.getByRole("tab", { name }).click();
  }

  /** Replaces the editor's text, as pasting does. */
  async write(text) {
    await this.editor.press("Control+a");
    await this.editor.evaluate((element, pasted) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", pasted);
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData }));
    }, text);
  }

  async open(name, content) {
    await this.press("Open");
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(content) };
    await this.page.locator("input[type=file]").setInputFiles(file);
    await expect(this.page).toHaveTitle(new RegExp(`^${name.replace(/\.\w+$/, "")}\\.`));
  }

  async setOptions(options) {
    await this.press("Options");
    for (const [name, value] of Object.entries(options)) {
      const field = this.dialog.getByLabel(name, { exact: true });
      await (name === "engine" ? field.selectOption(value) : field.fill(value));
    }
    await this.press("Apply");
  }

  /** Fills fields of the first bound, by their labels. */
  async setBounds(fields, { isAssumed = false } = {}) {
    await this.press("Abstraction");
    for (const [label, value] of Object.entries(fields))
      await this.dialog.getByLabel(label).first().fill(value);
    await this.dialog.getByRole("checkbox").setChecked(isAssumed);
    await this.press("Apply");
    await expect(this.dialog).toBeHidden();
  }

  async run() {
    await this.press("Run");
    await expect(this.panel.getByText("queries have a result")).toBeAttached();
  }

  verdict(query) {
    const name = this.page.locator("b").getByText(query, { exact: true });
    return this.page.locator(".verdict").filter({ has: name });
  }

  /** The cells of a variable in the table. */
  cells(name) {
    const head = this.page.getByRole("rowheader", { name, exact: true });
    return this.grid.getByRole("row").filter({ has: head }).getByRole("gridcell");
  }

  /** The file that a button gives. */
  async download(label) {
    const [file] = await Promise.all([this.page.waitForEvent("download"), this.press(label)]);
    return { name: file.suggestedFilename(), text: readFileSync(await file.path(), "utf8") };
  }
}

export const test = playwright.test.extend({
  async daemon({}, use) {
    const daemon = await new Daemon().start();
    await use(daemon);
    await daemon.remove();
  },

  // Any test fails on a script error, a breach of the page's policy, or a request to another host.
  async ide({ page, daemon }, use) {
    const faults = [];
    page.on("pageerror", (error) => faults.push(error.stack));
    page.on("console", (message) => {
      if (/Content.Security.Policy/i.test(message.text())) faults.push(message.text());
    });
    page.on("request", (request) => {
      if (!/^(blob:)?http:\/\/127\.0\.0\.1:|^data:/.test(request.url())) faults.push(request.url());
    });
    await page.goto(daemon.url);
    await use(new Ide(page));
    expect(faults).toEqual([]);
  },
});
