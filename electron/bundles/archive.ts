import { execa } from 'execa'
import { createReadStream, existsSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs'
import { basename, join } from 'node:path'
import { buffer } from 'node:stream/consumers'
import { extract as untar, type ReadEntry } from 'tar'
import { messageOf, Refusal } from '../../shared/problem.ts'
import { isLitter, leavesFolder, listFolder } from './folder.ts'
import { INSTALL_FOLDER } from './fuel/model.ts'
import { sizeGuard } from './limits.ts'

const TAR_SUFFIX = /\.(tar(\.(gz|bz2|xz))?|tgz|tbz2?|txz)$/

/** Packing that the tar library does not undo, by the first bytes of the file. */
const DECOMPRESSORS = [
  { magic: 'BZh', program: 'bzip2', args: ['-dc'], comesWith: 'bzip2' },
  { magic: '\xFD7zXZ', program: 'xz', args: ['-dc'], comesWith: 'xz' },
  { magic: '\xED\xAB\xEE\xDB', program: 'rpm2archive', args: ['-'], comesWith: 'rpm' },
]

function refusal(archive: string, message: string, remedy: string): Refusal {
  return new Refusal('invalid', 'The archive cannot be unpacked.', [{ file: basename(archive), message, remedy }])
}

function memberFilter(archive: string): (path: string, entry: ReadEntry) => boolean {
  const count = sizeGuard()
  return (path, entry) => {
    count(entry.size)
    if (leavesFolder(path))
      throw refusal(archive, `Its member ${path} lies outside the bundle.`, 'Pack it again from inside its folder.')
    entry.mode = (entry.mode ?? 0o644) & 0o777
    return !path.split('/').some(isLitter)
  }
}

async function extract(archive: string, into: string): Promise<void> {
  const start = (await buffer(createReadStream(archive, { end: 5 }))).toString('latin1')
  if (start.startsWith('PK\x03\x04')) throw refusal(archive, 'It is a zip file.', 'Unzip it and choose the folder.')
  const { program, args, comesWith } = DECOMPRESSORS.find(({ magic }) => start.startsWith(magic)) ?? {}
  try {
    const bytes = program
      ? execa(program, args, { inputFile: archive, buffer: false }).readable()
      : createReadStream(archive)
    await untar({ input: bytes, cwd: into, strict: true, preserveOwner: false, filter: memberFilter(archive) })
  } catch (error) {
    if (error instanceof Refusal) throw error
    if (program && (error as NodeJS.ErrnoException).code === 'ENOENT') {
      throw refusal(archive, `It is unpacked with ${program}, which is not installed.`, `Install ${comesWith}.`)
    }
    throw refusal(
      archive,
      `It is not a whole, safe tar archive (${messageOf(error)}).`,
      'Choose a bundle folder, or a tar archive of one.',
    )
  }
}

/** A signed bundle is an archive that holds the real one and its signature. */
async function extractInner(archive: string, folder: string): Promise<void> {
  const names = readdirSync(folder)
  const [inner, ...others] = names.filter((name) => TAR_SUFFIX.test(name) && lstatSync(join(folder, name)).isFile())
  const signatures = names.filter((name) => name.endsWith('.sig'))
  if (!inner || 1 + others.length + signatures.length < names.length) return
  if (others.length > 0 || signatures.length > 1) {
    throw refusal(archive, 'It holds more than one archive or signature.', 'Pack one bundle and at most one .sig file.')
  }
  await extract(join(folder, inner), folder)
  for (const name of [inner, ...signatures]) rmSync(join(folder, name))
}

/** ADCM keeps a wrapping folder, so a bundle may spell its paths with that folder's name. */
function namesItsWrapper(folder: string, wrapper: string): boolean {
  return listFolder(folder)
    .filter(({ path, stats }) => stats.isFile() && /\/config\.ya?ml$/.test(path))
    .flatMap(({ path }) => readFileSync(join(folder, path), 'utf8').split(/[\s'",{}]+/))
    .some((word) => word.startsWith(`${wrapper}/`) && existsSync(join(folder, word)))
}

/** Unpacks into a new folder and returns the bundle's root: that folder, or the one folder that wraps everything. */
export async function unpackArchive(archive: string, into: string): Promise<string> {
  mkdirSync(into)
  await extract(archive, into)
  await extractInner(archive, into)
  // A Fuel plugin's RPM holds it at the place where it is installed.
  const top = archive.endsWith('.rpm') && existsSync(join(into, INSTALL_FOLDER)) ? join(into, INSTALL_FOLDER) : into
  const [only, ...others] = readdirSync(top)
  if (!only || others.length > 0 || namesItsWrapper(top, only)) return into
  return lstatSync(join(top, only)).isDirectory() ? join(top, only) : into
}
