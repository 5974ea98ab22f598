import { readdirSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { gzipSync } from 'node:zlib'
import type { PlatformOs } from '../../../../shared/plugins.ts'
import type { Metadata } from '../model.ts'
import { runProgram } from './programs.ts'

export function holdsPackages(repository: string, os: PlatformOs): boolean {
  const ending = os === 'ubuntu' ? '.deb' : '.rpm'
  return readdirSync(repository, { recursive: true, encoding: 'utf8' }).some((path) => path.endsWith(ending))
}

async function indexDebs(cwd: string, { name, version }: Metadata): Promise<void> {
  const index = holdsPackages(cwd, 'ubuntu')
    ? await runProgram(['dpkg-scanpackages', '--multiversion', '.'], { cwd }, 'Install dpkg-dev to index .deb files.')
    : ''
  writeFileSync(join(cwd, 'Packages.gz'), gzipSync(index))
  writeFileSync(join(cwd, 'Release'), `Label: ${name}\nVersion: ${version}\n`)
}

/** A repository without packages needs no tool. */
export async function indexRepositories(root: string, metadata: Metadata): Promise<void> {
  const distinct = new Map(metadata.releases.map((release) => [`${release.os} ${release.repositoryPath}`, release]))
  for (const { os, repositoryPath } of distinct.values()) {
    const cwd = join(root, repositoryPath)
    if (os === 'ubuntu') await indexDebs(cwd, metadata)
    else if (holdsPackages(cwd, os))
      await runProgram(['createrepo_c', '.'], { cwd }, 'Install createrepo-c to index .rpm files.')
  }
}
