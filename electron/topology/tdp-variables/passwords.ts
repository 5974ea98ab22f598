import { createHash } from 'node:crypto'
import { Refusal } from '../../../shared/problem.ts'
import { toAnsibleJson, type Mapping, type Value } from '../../../shared/value.ts'
import { isSecretName } from '../../formats/inventory/secrets.ts'
import { outlineYaml, replaceSpans, scalarsOf, type Outline, type ScalarSpan } from '../../formats/yaml/outline.ts'
import { writeYaml } from '../../formats/yaml/write.ts'
import { parseVariables, valueAt, type KeyPath } from './values.ts'

const MASK = '••••'
const TELLS_NOTHING = /^(?:|true|false|yes|no|null|~|\{\{\s*[a-z_][\w.]*\s*\}\})$/i

interface Password extends ScalarSpan {
  /** Made from the place and not from the value, so it gives nothing away and is the same in every revision. */
  standIn: string
}

const textOf = (node: Outline): string => (node.type === 'scalar' ? node.text : '')

function findPasswords(text: string, file: string): Password[] {
  const found: Password[] = []
  const taken = new Set<string>()

  function visit(node: Outline, place: string, inSecret: boolean): void {
    if (node.type === 'list') node.items.forEach((item, index) => visit(item, `${place}\n${index}`, inSecret))
    else if (node.type === 'mapping') {
      // Hadoop's credential lists hold pairs of `property: x.password` and `value: …`.
      const namesSecret = node.entries.some(
        ({ key, value }) => /^(?:property|name)$/.test(textOf(key)) && isSecretName(textOf(value)),
      )
      for (const { key, value } of node.entries) {
        const name = textOf(key)
        visit(value, `${place}\n${name}`, inSecret || isSecretName(name) || (namesSecret && name === 'value'))
      }
    } else if (node.type === 'scalar' && (node.tag === '!vault' || inSecret) && !TELLS_NOTHING.test(node.text.trim())) {
      let mark = place
      do mark = createHash('sha256').update(mark).digest('hex').slice(0, 6)
      while (taken.has(mark))
      taken.add(mark)
      found.push({ ...node, standIn: MASK + mark })
    }
  }
  const outline = outlineYaml(text)
  if (outline) visit(outline, file, false)
  return found
}

export function passwordsIn(text: string, file: string): string[] {
  return findPasswords(text, file).map((password) => password.text)
}

export function hidePasswords(text: string, file: string): string {
  const standIns = findPasswords(text, file).map(({ start, end, standIn }) => ({ start, end, text: standIn }))
  return replaceSpans(text, standIns)
}

/** A value as JSON for the screen. */
export function shownValue(path: KeyPath, value: Value): string {
  const text = writeYaml(path.reduceRight<Value>((inner, key) => ({ [key]: inner }), value) as Mapping)
  const masks = findPasswords(text, '').map(({ start, end }) => ({ start, end, text: MASK }))
  return toAnsibleJson(masks.length === 0 ? value : valueAt(parseVariables(replaceSpans(text, masks), ''), path)!)
}

/** Puts back the passwords of `previous` whose stand-ins the edited text still holds, unless that would expose one. */
export function restorePasswords(edited: string, previous: string, file: string): string {
  const hidden = new Map(findPasswords(previous, file).map((password) => [password.standIn, password]))
  const places = new Set(findPasswords(edited, file).map(({ start }) => start))
  const standIns = scalarsOf(outlineYaml(edited)).filter(({ text }) => text.includes(MASK))
  const replacements = standIns.map(({ start, end }) => {
    const password = hidden.get(edited.slice(start, end))
    if (password && places.has(start)) return { start, end, text: previous.slice(password.start, password.end) }
    const message = `${MASK} stands for no hidden password in this place.`
    const line = edited.slice(0, start).split('\n').length
    throw new Refusal('invalid', 'Nothing was saved.', [
      { file, line, message, remedy: 'Type the whole value itself.' },
    ])
  })
  return replaceSpans(edited, replacements)
}
