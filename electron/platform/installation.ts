import { existsSync } from 'node:fs'
import { dirname, join } from 'node:path'

function packageRootAbove(folder: string): string {
  return existsSync(join(folder, 'package.json')) ? folder : packageRootAbove(dirname(folder))
}

/** The same folder whether this code runs from its source or from `out/`. */
export const packageRoot = packageRootAbove(import.meta.dirname)

/** A file under `resources/`. Ansible cannot read inside an asar archive, so a package keeps these unpacked. */
export function resourcePath(...segments: string[]): string {
  return join(packageRoot.replace(/\.asar$/, '.asar.unpacked'), 'resources', ...segments)
}
