import { execaSync } from 'execa'

/** Runs a script with the Python that runs `ansible`, which has PyYAML and Jinja2. Input and output are JSON. */
export function runAnsiblePython(script: string, input: unknown): unknown {
  const version = execaSync('ansible', ['--version'], { stdin: 'ignore' }).stdout
  const python = /python version = .*\((\/.*)\)$/m.exec(version)![1]!
  return JSON.parse(execaSync(python, [script], { input: JSON.stringify(input) }).stdout)
}
