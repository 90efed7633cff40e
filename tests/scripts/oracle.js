// Asks the Python engine, and the real app, through oracle.py.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

export async function withOracle(use) {
  const python = process.env.PYTHON_FOR_TESTS ?? `${root}.venv/bin/python`;
  const child = spawn(python, ["-m", "tests.scripts.oracle"], { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  async function ask(...call) {
    child.stdin.write(`${JSON.stringify(call)}\n`);
    return JSON.parse((await lines.next()).value);
  }
  /** The server's clock, which the phones share, moves only by this. */
  ask.wait = async (seconds) => {
    ask.now = await ask("wait", seconds);
  };
  try {
    await ask.wait(0);
    await use(ask);
  } finally {
    child.stdin.end();
  }
}
