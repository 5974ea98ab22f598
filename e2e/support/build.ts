import { join } from 'node:path'
import { execa } from 'execa'
import { packageRoot } from '../../electron/platform/installation.ts'

/** Rebuilds whatever has changed, so that no test runs against an old build. */
export default async function build(): Promise<void> {
  await execa(join(packageRoot, 'scripts/ready'), { stdio: 'inherit' })
}
