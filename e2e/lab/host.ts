import { existsSync, readFileSync, writeFileSync } from 'node:fs'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { execa } from 'execa'
import { generateKey, writeLines } from './files.ts'
import type { Keeper } from './keeper-client.ts'
import type { NodeLayout } from './layout.ts'

/** `slow` stays up for four more seconds, `ignores` exits 0 and does nothing, and `fails` exits 1. */
export type ShimMode = 'normal' | 'slow' | 'ignores' | 'fails' | 'never-returns'

export interface LabAccess {
  /** The private key that every account of every node accepts. */
  keyFile: string
  /** The host keys that the nodes started with, under every name and address. */
  knownHostsFile: string
  /** For `ssh -F`: reaches every node by name, through its execution node if it is in a zone. */
  sshConfigFile: string
}

const shimCheck = `
  set -e
  test -L /run/lab-node
  for command in {/sbin,/bin,/usr/sbin,/usr/bin,/usr/local/sbin}/{shutdown,reboot,halt,poweroff,systemctl}; do
    if [ -e $command ]; then sha256sum <$command; fi
  done | sort -u
  sed -n 's/^CapBnd:\\s*/0x/p' /proc/self/status
  cat /proc/sys/kernel/random/boot_id`
const sysBootCapability = 1n << 22n

export class LabHost {
  readonly name: string
  /** With `port`, works from the test itself and behind the lab's prefix. In a zone: only from its execution node. */
  readonly address: string
  readonly port: number
  /** Where the other nodes of its network reach it, on port 22 and with no added delay. Its name resolves to this. */
  readonly labAddress: string
  /** The execution node in front of a host in a zone. */
  readonly via: string | undefined
  readonly user = userInfo().username
  readonly keyFile: string
  /** The home folder of `user`, at the same path on the node and outside it. */
  readonly home: string
  readonly #folder: string
  readonly #access: LabAccess
  readonly #keeper: Keeper

  constructor(layout: NodeLayout, forwardedPort: number | undefined, access: LabAccess, keeper: Keeper) {
    this.name = layout.name
    this.address = forwardedPort ? '127.0.0.1' : layout.labAddress
    this.port = forwardedPort ?? 22
    this.labAddress = layout.labAddress
    this.via = forwardedPort ? undefined : layout.gateway
    this.keyFile = access.keyFile
    this.home = join(layout.folder, 'home/root')
    this.#folder = layout.folder
    this.#access = access
    this.#keeper = keeper
  }

  /** Inventory variables with which plain Ansible reaches this host and checks its key. */
  get variables(): Record<string, string | number> {
    return {
      ansible_host: this.address,
      ansible_port: this.port,
      ansible_user: this.user,
      ansible_ssh_private_key_file: this.keyFile,
      ansible_ssh_common_args: `-o UserKnownHostsFile=${this.#access.knownHostsFile}`,
      ansible_python_interpreter: '/usr/bin/python3',
    }
  }

  /** The current public host key, as `ssh-ed25519 AAAA…`. */
  get hostKey(): string {
    return this.#read('host_key.pub').replace(/ lab$/, '')
  }

  get bootId(): string {
    return this.#read('boot_id')
  }

  /** Every command line that has reached the shim, such as `shutdown -r 0`. */
  get shutdownCalls(): string[] {
    return this.#read('shutdown-calls').split('\n').filter(Boolean)
  }

  /** Runs a shell command over SSH and resolves to its output. Rejects if it fails. */
  async run(command: string, user = this.user): Promise<string> {
    const options = ['-F', this.#access.sshConfigFile, '-l', user]
    return (await execa('ssh', [...options, this.name, command], { stdin: 'ignore' })).stdout
  }

  /** Proves over SSH that a reboot here cannot reach the real machine. Until then the shim refuses to act. */
  async verifyShim(): Promise<void> {
    const { stdout: shim } = await execa('sha256sum', { inputFile: join(import.meta.dirname, 'machine/shim.sh') })
    const report = await this.run(shimCheck)
    const [commands, capabilities = '', bootId] = report.split('\n')
    if (commands !== shim || bootId !== this.bootId || BigInt(capabilities) & sysBootCapability) {
      throw new Error(`It is not safe to reboot ${this.name}:\n${report}`)
    }
    writeFileSync(join(this.#folder, 'verified'), '')
  }

  setShimMode(mode: ShimMode): void {
    writeLines(join(this.#folder, 'shim-mode'), [mode])
  }

  untilUp(): Promise<void> {
    return this.#keeper.until(`${this.name} coming up`, () => this.#isUp())
  }

  async powerOff(): Promise<void> {
    writeFileSync(join(this.#folder, 'power'), 'off\n', { flag: 'r+' })
    await this.#keeper.until(`${this.name} going down`, () => !this.#isUp())
  }

  /** Also brings back a host whose shim mode was `never-returns`. */
  async powerOn(): Promise<void> {
    writeFileSync(join(this.#folder, 'power'), 'on\n', { flag: 'r+' })
    await this.untilUp()
  }

  /** As after a reinstall: open connections drop, and the key no longer matches `knownHostsFile`. */
  async changeHostKey(): Promise<void> {
    await this.powerOff()
    await generateKey(join(this.#folder, 'host_key'))
    await this.powerOn()
  }

  #isUp(): boolean {
    return existsSync(join(this.#folder, 'sshd.pid'))
  }

  #read(file: string): string {
    return readFileSync(join(this.#folder, file), 'utf8').trim()
  }
}
