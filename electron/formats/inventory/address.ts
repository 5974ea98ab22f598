import { isIPv6 } from 'node:net'

const RANGE = /\[(?:[a-z]:[a-z]|[\da-f]+:[\da-f]+)(?::\d+)?\]/gi
const LABEL = /^[\p{L}\p{N}_][\p{L}\p{N}_-]*(?<![_-])$/u

/** Splits `name:22` and `[::1]:22` as Ansible does. Undefined for what is no host name or address, ranges allowed. */
export function parseAddress(text: string): { host: string; port?: number } | undefined {
  const withPort = /^\[(.+)\]:(\d+)$/.exec(text) ?? /^((?:[^:[\]]|\[[^\]]*\])*):(\d+)$/.exec(text)
  const host = withPort?.[1] ?? text
  const sample = host.replace(RANGE, '0')
  if (!isIPv6(sample) && !sample.split('.').every((label) => LABEL.test(label))) return undefined
  return withPort ? { host, port: Number(withPort[2]) } : { host }
}
