import { execa } from 'execa'
import { accessSync, constants, realpathSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { isAbsolute, join } from 'node:path'
import type { Installation } from '../../shared/contract/settings.ts'
import { Refusal } from '../../shared/problem.ts'
import type { Store } from '../store/store.ts'
import { pythonEnvironment } from './environment.ts'
import { ansibleSettings, changeAnsibleSettings } from './settings.ts'

const PROGRAM = 'ansible-playbook'
const OLDEST_MINOR = 14
const USUAL_FOLDERS = [
  join(homedir(), '.local/bin'),
  '/opt/homebrew/bin',
  '/usr/local/bin',
  '/opt/local/bin',
  '/usr/bin',
]

let loginFolders: Promise<string[]> | undefined
const probes = new Map<string, Promise<Installation>>()

/** An app started from a desktop icon lacks the PATH that the operator's shell profile builds. */
async function askLoginShell(): Promise<string[]> {
  const { stdout } = await execa(process.env.SHELL || '/bin/sh', ['-ilc', '/usr/bin/env'], {
    stdin: 'ignore',
    detached: true,
    timeout: 3000,
    killSignal: 'SIGKILL',
    reject: false,
  })
  return [...(stdout ?? '').matchAll(/^PATH=(.*)$/gm)].at(-1)?.[1]?.split(':') ?? []
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK)
    return statSync(path).isFile()
  } catch {
    return false
  }
}

function programsIn(folders: string[]): string[] {
  return folders
    .filter((folder) => isAbsolute(folder))
    .map((folder) => join(folder, PROGRAM))
    .filter(isProgram)
}

const onPath = (): string[] => programsIn(process.env.PATH?.split(':') ?? [])
const elsewhere = async (): Promise<string[]> =>
  programsIn([...(await (loginFolders ??= askLoginShell())), ...USUAL_FOLDERS])

/** The `ansible-playbook` that jobs use. It starts no process when that is chosen or on PATH. */
export async function usualAnsible(store: Store): Promise<string | undefined> {
  const chosen = ansibleSettings(store).executable
  return chosen ? [chosen].find(isProgram) : (onPath()[0] ?? (await elsewhere())[0])
}

export async function requireAnsible(store: Store, chosen?: string): Promise<string> {
  const executable = chosen ?? (await usualAnsible(store))
  if (executable && isProgram(executable)) return executable
  const gone = chosen ?? ansibleSettings(store).executable
  const message = gone ? `Ansible is no longer at ${gone}.` : 'Ansible was not found on this machine.'
  throw new Refusal('unavailable', `${message} Install ansible-core, or choose an installation in Settings.`)
}

async function askVersion(path: string): Promise<Installation> {
  const answer = await execa(path, ['--version'], {
    env: pythonEnvironment(),
    cwd: '/',
    stdin: 'ignore',
    timeout: 60_000,
    reject: false,
  })
  const [, version = null, major, minor] =
    /^ansible-playbook (?:\[core )?((\d+)\.(\d+)[\w.]*)/.exec(answer.stdout ?? '') ?? []
  const python = /python version = (\S+)/.exec(answer.stdout ?? '')?.[1] ?? null
  const problem = !version
    ? `It does not answer as ansible-playbook does. ${answer.stderr?.trim().split('\n').at(-1) ?? ''}`.trim()
    : Number(major) === 2 && Number(minor) < OLDEST_MINOR
      ? `Windlass needs ansible-core 2.${OLDEST_MINOR} or later.`
      : null
  return { path, version, python, problem }
}

/** Remembered until the file changes. */
export async function probeAnsible(path: string): Promise<Installation> {
  if (!isProgram(path)) return { path, version: null, python: null, problem: 'There is no program at this path.' }
  const key = `${statSync(path).ctimeMs} ${path}`
  if (!probes.has(key)) probes.set(key, askVersion(path))
  return probes.get(key)!
}

/** Accepts the program, its folder, or a virtual environment that holds it. */
function programAt(path: string): string {
  const full = path.replace(/^~(?=\/)/, homedir())
  return programsIn([full, join(full, 'bin')])[0] ?? full
}

/** The program that the path leads to. Refuses one that cannot run jobs. */
export async function usableAnsible(path: string): Promise<string> {
  const executable = programAt(path)
  const problem = isAbsolute(executable) ? (await probeAnsible(executable)).problem : 'Give a full path.'
  if (problem) throw new Refusal('invalid', `${executable} cannot be used. ${problem}`)
  return executable
}

/** Null goes back to the first one found. */
export async function chooseAnsible(store: Store, path: string | null): Promise<void> {
  changeAnsibleSettings(store, { executable: path && (await usableAnsible(path)) })
}

export async function listInstallations(store: Store): Promise<Installation[]> {
  const chosen = ansibleSettings(store).executable
  const paths = [...(chosen ? [chosen] : []), ...onPath(), ...(await elsewhere())]
  const sameFile = Map.groupBy(paths, (path) => (isProgram(path) ? realpathSync(path) : path))
  return Promise.all([...sameFile.values()].map(([first]) => probeAnsible(first!)))
}

export function forgetInstallations(): void {
  loginFolders = undefined
  probes.clear()
}
