import { readFileSync, statSync } from 'node:fs'
import { homedir } from 'node:os'
import { join } from 'node:path'
import type { Connection } from '../../../shared/connection.ts'
import type { Parcel } from './pack.ts'

const LARGEST_KEY = 65_536
const KEY_VARIABLE =
  /(\bansible_(?:ssh_)?private_key_file"?: *(?:\{\s*"__ansible_unsafe": *|!unsafe +)?["']?)([~/][^"'\r\n]*)/g

function privateKeyAt(path: string): string | undefined {
  const file = path.replace(/^~(?=\/)/, homedir())
  const stats = statSync(file, { throwIfNoEntry: false })
  const content = stats?.isFile() && stats.size <= LARGEST_KEY ? readFileSync(file, 'utf8') : ''
  return content.includes('PRIVATE KEY-----') ? content : undefined
}

/** Takes along the keys that a job logs in with. A path that holds no key on the console is left for the node to find. */
export class PrivateKeys {
  readonly files: Parcel['files'] = []
  readonly #places = new Map<string, string>()
  readonly #folder: string

  constructor(folderOnNode: string) {
    this.#folder = folderOnNode
  }

  inConnection(connection: Connection): Connection {
    const { keyFile, jumpKeyFile } = connection
    return {
      ...connection,
      ...(keyFile && { keyFile: this.#place(keyFile) }),
      ...(jumpKeyFile && { jumpKeyFile: this.#place(jumpKeyFile) }),
    }
  }

  /** In JSON or YAML. Other variables keep the path, since there it may mean a file of the host. */
  inVariables(text: string): string {
    return text.replace(KEY_VARIABLE, (_, name: string, path: string) => name + this.#place(path))
  }

  #place(path: string): string {
    if (!this.#places.has(path)) {
      const content = privateKeyAt(path)
      const onNode = join(this.#folder, String(this.files.length))
      if (content) this.files.push({ path: onNode, content })
      this.#places.set(path, content ? onNode : path)
    }
    return this.#places.get(path)!
  }
}
