import { COLLECTION_STYLE, FAILSAFE_SCHEMA, SCALAR_STYLE, present, type Node, type ScalarStyle } from 'js-yaml'
import { entriesOf, floatText, keyText, kindOf, numberOf, type Mapping, type Value } from '../../../shared/value.ts'
import { plainScalar } from './scalars.ts'

const STANDARD = 'tag:yaml.org,2002:'
/** Text to PyYAML, but a boolean or a number to other YAML readers. */
const AMBIGUOUS = /^(?:[ynYN]|[-+]?(?:0o[0-7]+|[\d.]+(?:[eE][-+]?\d+)?(?<!\..*\..*)))$/

/** Under the failsafe schema js-yaml takes every scalar for text, and quotes only what the syntax demands. */
function scalar(value: string, style: ScalarStyle = SCALAR_STYLE.PLAIN, tag?: string): Node {
  return { kind: 'scalar', value, style, tag: tag ?? `${STANDARD}str`, tagged: tag !== undefined }
}

function text(value: string, tag?: string): Node {
  const misread = plainScalar(value) !== value || AMBIGUOUS.test(value)
  return scalar(value, misread ? SCALAR_STYLE.SINGLE_QUOTED : SCALAR_STYLE.PLAIN, tag)
}

/** PyYAML reads a float only with a dot in it. */
function float(number: number): string {
  return floatText(number)
    .replace(/inf|nan/, '.$&')
    .replace(/^(-?\d+)e/, '$1.0e')
}

function nodeOf(subject: Value): Node {
  const block = { style: COLLECTION_STYLE.BLOCK, tagged: false }
  switch (kindOf(subject)) {
    case 'list':
      return { ...block, kind: 'sequence', tag: `${STANDARD}seq`, items: (subject as Value[]).map(nodeOf) }
    case 'mapping': {
      const items = entriesOf(subject as Mapping).map(([key, item]) => ({ key: nodeOf(key), value: nodeOf(item) }))
      return { ...block, kind: 'mapping', tag: `${STANDARD}map`, items }
    }
    case 'string':
      return text(subject as string)
    case 'unsafe':
      return text(keyText(subject), '!unsafe')
    case 'vault':
      return text(keyText(subject), '!vault')
    case 'float':
      return scalar(float(numberOf(subject)!))
    default:
      return scalar(keyText(subject))
  }
}

/** Block-style YAML that PyYAML reads back as the same value. Vault and unsafe text get Ansible's tags. */
export function writeYaml(value: Value): string {
  return present([{ contents: nodeOf(value), directives: [] }], { schema: FAILSAFE_SCHEMA, lineWidth: -1 })
}
