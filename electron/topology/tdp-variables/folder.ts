import { existsSync, globSync, mkdirSync, readdirSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import { variableFileName } from '../../../shared/contract/tdp-variables.ts'
import { Refusal, messageOf, refuseIfAny, type Problem } from '../../../shared/problem.ts'
import { readYamlText } from '../../formats/yaml/read.ts'
import { normalised, type Texts } from './files.ts'
import { parseVariables } from './values.ts'

/** Reads `SERVICE/*.yml` below a `tdp_vars` or `tdp_vars_defaults` folder, and refuses it if any file is broken. */
export function readVariablesFolder(folder: string): Texts {
  const texts: Texts = {}
  const problems: Problem[] = []
  const services = globSync('*', { cwd: folder })
  const files = services.flatMap((service) =>
    globSync('*.yml', { cwd: join(folder, service) }).map((name) => `${service}/${name}`),
  )
  for (const file of files.toSorted()) {
    const misnamed = variableFileName.safeParse(file).error?.issues[0]
    if (misnamed) problems.push({ file, message: 'This is no name for a variable file.', remedy: misnamed.message })
    try {
      texts[file] = normalised(readYamlText(join(folder, file), file))
      parseVariables(texts[file], file)
    } catch (error) {
      problems.push(...(error instanceof Refusal ? error.problems : [{ file, message: messageOf(error) }]))
    }
  }
  refuseIfAny(problems, `The variables in ${folder} cannot be read.`)
  return texts
}

/** Readable by their owner only, since they hold passwords. */
export function writeVariablesFolder(folder: string, texts: Texts): void {
  if (existsSync(folder) && (!statSync(folder).isDirectory() || readdirSync(folder).length > 0)) {
    throw new Refusal('conflict', `${folder} is in use. Export to a new or empty folder.`)
  }
  for (const [file, text] of Object.entries(texts)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true, mode: 0o700 })
    writeFileSync(join(folder, file), text, { mode: 0o600, flag: 'wx' })
  }
}
