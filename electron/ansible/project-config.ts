import { existsSync, readFileSync } from 'node:fs'
import { homedir } from 'node:os'
import { dirname, join, resolve } from 'node:path'

type Environment = Record<string, string | undefined>

/** Where Ansible looks for one setting: environment variables, then `section.key` entries of `ansible.cfg`. */
export interface Setting {
  env: [string, ...string[]]
  ini: string[]
}

/** The Ansible configuration that a project would run under without us. */
export interface ProjectConfig {
  file: string | undefined
  valueOf: (setting: Setting) => string | undefined
  /** A list of folders. Those of the file are relative to it, which they would not be in a variable. */
  pathsOf: (setting: Setting) => string[] | undefined
}

/** As Python's configparser reads it: `=` or `:`, indented continuation lines, and comments after ` ;`. */
function parseIni(text: string): Map<string, string> {
  const entries = new Map<string, string>()
  let section = ''
  let open: { key: string; indent: number } | undefined
  for (const raw of text.split('\n')) {
    const line = raw.replace(/(^|\s);.*/s, '').trim()
    if (line === '' || line.startsWith('#')) continue
    const indent = raw.search(/\S/)
    const separator = line.search(/[=:]/)
    if (open && indent > open.indent) entries.set(open.key, `${entries.get(open.key)}\n${line}`.trim())
    else if (line.startsWith('[')) [section, open] = [line.slice(1, line.lastIndexOf(']')), undefined]
    else if (separator > 0) {
      open = { key: `${section}.${line.slice(0, separator).trim().toLowerCase()}`, indent }
      entries.set(open.key, line.slice(separator + 1).trim())
    }
  }
  return entries
}

export function readProjectConfig(projectDir: string, jobEnv: Environment = {}): ProjectConfig {
  const env = { ...process.env, ...jobEnv }
  const file = [jobEnv.ANSIBLE_CONFIG, 'ansible.cfg', env.ANSIBLE_CONFIG, join(homedir(), '.ansible.cfg')]
    .flatMap((path) => (path ? [resolve(projectDir, path)] : []))
    .concat('/etc/ansible/ansible.cfg')
    .find((path) => existsSync(path))
  const entries = parseIni(file ? readFileSync(file, 'utf8') : '')
  const fromEnv = (setting: Setting): string | undefined => setting.env.map((name) => env[name]).findLast(Boolean)
  const fromFile = (setting: Setting): string | undefined =>
    setting.ini
      .map((key) => entries.get(key)?.replace(/^(["'])(.*)\1$/s, '$2'))
      .findLast((value) => value !== undefined)
  return {
    file,
    valueOf: (setting) => fromEnv(setting) ?? fromFile(setting),
    pathsOf: (setting) =>
      fromEnv(setting)?.split(':') ??
      fromFile(setting)
        ?.split(':')
        .map((path) => (/^[~$]|^\{\{/.test(path.trim()) ? path.trim() : resolve(dirname(file!), path.trim()))),
  }
}
