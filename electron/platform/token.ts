/** The token in `WINDLASS_TOKEN`, which is taken out of the environment so that no playbook inherits it. */
export function takeToken(): string | undefined {
  const token = process.env.WINDLASS_TOKEN
  delete process.env.WINDLASS_TOKEN
  return token
}
