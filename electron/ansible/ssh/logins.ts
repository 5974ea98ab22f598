import { createHash } from 'node:crypto'
import { join } from 'node:path'
import type { Connection } from '../../../shared/connection.ts'
import { resourcePath } from '../../platform/installation.ts'
import { sshQuoted, withoutTokens } from './client-config.ts'

/**
 * What SSH needs and Ansible has no variable for. Each login is a script that Ansible runs in place of `ssh`, which
 * leaves `ssh_args` and its kin to the project and the inventory.
 */
export interface Login {
  password?: string
  passphrase?: string
  /** Only a named key goes before the password: an agent full of others would use up the attempts allowed. */
  keyFirst?: boolean
  jump?: Pick<Connection, 'port' | 'user' | 'keyFile' | 'password' | 'passphrase'> & { address: string }
  /** Makes a connection of its own, and lists there the host keys that it is offered. */
  keyLog?: string
}

export interface LoginPlace {
  /** Where the scripts are written. */
  folder: string
  clientConfig: string
  askpassSocket: string
  programs: Record<Program, string>
}

export const PROGRAMS = ['ssh', 'scp', 'sftp'] as const
export type Program = (typeof PROGRAMS)[number]

export function loginOf(connection: Connection): Login {
  const { password, passphrase, jumpAddress, jumpKeyFile } = connection
  const direct = { password, passphrase, ...(password && connection.keyFile && { keyFirst: true }) }
  if (jumpAddress === undefined) return direct
  const key = jumpKeyFile ? { keyFile: jumpKeyFile } : { keyFile: connection.keyFile, passphrase }
  const jump = {
    address: jumpAddress,
    port: connection.jumpPort,
    user: connection.jumpUser,
    password: connection.jumpPassword,
    ...key,
    ...(connection.jumpPassphrase && { passphrase: connection.jumpPassphrase }),
  }
  return { ...direct, jump }
}

export function shortHash(text: string): string {
  return createHash('sha256').update(text).digest('hex').slice(0, 12)
}

export function shellWords(...words: string[]): string {
  return words.map((word) => `'${word.replaceAll("'", "'\\''")}'`).join(' ')
}

function script(...lines: string[]): string {
  return ['#!/bin/sh', ...lines, ''].join('\n')
}

function sshScript(name: string, login: Login, options: string[], place: LoginPlace, inherited: string): string {
  const env = {
    SSH_ASKPASS: resourcePath('ansible', 'helpers', 'askpass.py'),
    SSH_ASKPASS_REQUIRE: 'force',
    WINDLASS_ASKPASS_SOCKET: place.askpassSocket,
    WINDLASS_LOGIN: name,
    ...(login.keyLog && { WINDLASS_KEY_LOG: login.keyLog }),
  }
  const all = [
    ...options,
    ...(login.keyLog ? ['ControlPath=none', 'ControlPersist=no'] : []),
    ...(login.password || login.passphrase ? ['BatchMode=no'] : []),
    ...(login.password
      ? [
          'PasswordAuthentication=yes',
          'KbdInteractiveAuthentication=yes',
          `PreferredAuthentications=${login.keyFirst ? 'publickey,password,keyboard-interactive' : 'password,keyboard-interactive,publickey'}`,
        ]
      : []),
  ]
  const command = [place.programs.ssh, '-F', place.clientConfig, ...all.flatMap((option) => ['-o', option])]
  return script(
    `export WINDLASS_SSH_PID=$$ ${inherited}`,
    `export ${shellWords(...Object.entries(env).map(([key, value]) => `${key}=${value}`))}`,
    `exec ${shellWords(...command)} "$@"`,
  )
}

export function accountOptions({ port, user, keyFile }: Connection): string[] {
  return [
    ...(port ? [`Port=${port}`] : []),
    ...(user ? [`User=${sshQuoted(user)}`] : []),
    ...(keyFile ? [`IdentityFile=${sshQuoted(withoutTokens(keyFile))}`] : []),
  ]
}

/** The scripts of one login, by file name. */
export function loginScripts(name: string, login: Login, place: LoginPlace): Record<string, string> {
  const { jump } = login
  const ssh = join(place.folder, `${name}.ssh`)
  const hop = jump && withoutTokens(shellWords(join(place.folder, `${name}-jump.ssh`), jump.address))
  const proxy = hop ? [`ProxyCommand=${hop} -W '[%h]:%p'`] : []
  return {
    [`${name}.ssh`]: sshScript(
      name,
      login,
      proxy,
      place,
      'WINDLASS_INVENTORY_ASKPASS="${SSH_ASKPASS-}" WINDLASS_HOP=last',
    ),
    [`${name}.scp`]: script(`exec ${shellWords(place.programs.scp, '-S', ssh)} "$@"`),
    [`${name}.sftp`]: script(`exec ${shellWords(place.programs.sftp, '-S', ssh)} "$@"`),
    ...(jump && {
      [`${name}-jump.ssh`]: sshScript(`${name}-jump`, jump, accountOptions(jump), place, 'WINDLASS_HOP=jump'),
    }),
  }
}

export function loginAnswers(name: string, login: Login): [question: string, secret: string][] {
  return [
    ...(['password', 'passphrase'] as const).flatMap((kind): [string, string][] =>
      login[kind] ? [[`${name}/${kind}`, login[kind]]] : [],
    ),
    ...(login.jump ? loginAnswers(`${name}-jump`, login.jump) : []),
  ]
}
