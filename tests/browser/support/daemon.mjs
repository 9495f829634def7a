// A real moxid on a free loopback port, with its data in a scratch folder.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const project = fileURLToPath(new URL("../../..", import.meta.url));
export const build = process.env.MOXID_BUILD ?? join(project, "build");

export class Daemon {
  folder = mkdtempSync(join(tmpdir(), "moxid-browser-"));
  data = join(this.folder, "data");
  lessons = join(this.folder, "lessons");
  address = "127.0.0.1:0";

  get url() {
    return `http://${this.address}/`;
  }

  /** After a stop, it starts on the same port. */
  async start(...more) {
    mkdirSync(this.lessons, { recursive: true });
    const flags = ["--listen", this.address, "--data", this.data, "--lessons", this.lessons];
    flags.push(...more);
    this.child = spawn(join(build, "bin/moxid"), flags, { stdio: ["ignore", "pipe", "pipe"] });
    this.exit = once(this.child, "exit");
    this.log = "";
    await new Promise((resolve, reject) => {
      const read = (chunk) => {
        this.log += chunk;
        const address = /127\.0\.0\.1:\d+(?=\D)/.exec(this.log)?.[0];
        if (address) resolve((this.address = address));
      };
      this.child.stdout.on("data", read);
      this.child.stderr.on("data", read);
      this.exit.then(() => reject(new Error(`moxid did not start:\n${this.log}`)), reject);
    });
    return this;
  }

  async stop() {
    this.child.kill();
    const [code, signal] = await this.exit;
    if (code !== 0) throw new Error(`moxid ended with ${code ?? signal}:\n${this.log}`);
  }

  async remove() {
    await this.stop();
    rmSync(this.folder, { recursive: true });
  }

  createToken(name) {
    const words = ["token", "create", name, "--data", this.data];
    return execFileSync(join(build, "bin/moxid"), words, { encoding: "utf8" }).trim();
  }
}
