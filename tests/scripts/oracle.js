// Asks the Python engine, and the real app, through oracle.py.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const root = fileURLToPath(new URL("../..", import.meta.url));

export async function withOracle(use) {
  const python = process.env.PYTHON_FOR_TESTS ?? `${root}.venv/bin/python`;
  const child = spawn(python, ["-m", "tests.scripts.oracle"], { cwd: root, stdio: ["pipe", "pipe", "inherit"] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  try {
    await use(async (...call) => {
      child.stdin.write(`${JSON.stringify(call)}\n`);
      return JSON.parse((await lines.next()).value);
    });
  } finally {
    child.stdin.end();
  }
}
