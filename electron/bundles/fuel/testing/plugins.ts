import { mkdirSync } from 'node:fs'
import { join } from 'node:path'
import type { Mapping } from '../../../../shared/value.ts'
import { scratchFolder } from '../../../platform/testing/files.ts'
import { pluginFiles } from './plugin-files.ts'

export function pluginFolder(files: Record<string, string> = {}, metadata: Mapping = {}): string {
  const folder = scratchFolder(pluginFiles(files, metadata))
  for (const name of ['scripts', 'packages']) mkdirSync(join(folder, name), { recursive: true })
  return folder
}
