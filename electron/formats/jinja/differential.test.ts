import { writeFileSync } from 'node:fs'
import { join } from 'node:path'
import * as fc from 'fast-check'
import { beforeAll, expect, test } from 'vitest'
import { Refusal } from '../../../shared/problem.ts'
import { toAnsibleJson } from '../../../shared/value.ts'
import { scratchFolder } from '../../platform/testing/files.ts'
import { runAnsiblePython } from '../testing/ansible-python.ts'
import { renderYamlTemplate } from './index.ts'
import { render } from './renderer.ts'
import { CONTEXT, FILES, READ_AS_YAML, REFUSED, RENDERED } from './testing/cases.ts'

type Answer = { result?: unknown; error?: string }

const words = (list: string) => fc.constantFrom(...list.split(/ ; |\n */))
const atom =
  words(`0 ; 1 ; 2 ; 3 ; -1 ; n ; f ; whole ; 0.5 ; yes ; false ; nothing ; missing ; s ; word ; digits ; empty
  odd ; '%s' ; 'a' ; l ; names ; [] ; (1, 'a') ; d ; {} ; hosts`)
const operator = words('+ ; - ; * ; / ; // ; % ; ~ ; == ; != ; < ; >= ; in ; not in ; and ; or ; if ; if n else')
const suffix = words(`[0] ; [-1] ; [1:] ; [::-2] ; .a ; .split() ; .strip() ; .title() ; .items() ; .count(1)
  | length ; | list ; | string ; | int ; | float ; | abs ; | round ; | first ; | last ; | sort ; | sum ; | min ; | max
  | upper ; | title ; | capitalize ; | trim ; | join('-') ; | tojson ; | e ; | default(9) ; | default(9, true) ; | indent
  | reverse | list ; | unique | list ; | select | list ; | map('string') | list ; | batch(2) | list ; | dictsort
  | replace('e', 1) ; | center(9) ; | format(1) ; | urlencode ; | wordcount
  is defined ; is none ; is number ; is odd ; is sequence ; is iterable ; is not string ; is lower`)
const { expression } = fc.letrec<{ expression: string }>((tie) => ({
  expression: fc.oneof(
    { maxDepth: 3 },
    atom,
    fc.tuple(tie('expression'), operator, tie('expression')).map((parts) => parts.join(' ')),
    fc.tuple(tie('expression'), suffix).map(([inner, after]) => `(${inner} ${after})`),
    fc.tuple(words('not ; -'), tie('expression')).map(([before, inner]) => `(${before} ${inner})`),
  ),
}))
const GENERATED = [...new Set(await fc.sample(expression, { seed: 2, numRuns: 5000 }))].map(
  (source) => `{{ ${source} }}`,
)

const reference = new Map<string, Answer>()

beforeAll(() => {
  const cases = [...RENDERED, ...REFUSED, ...GENERATED, ...READ_AS_YAML].map((source) => ({
    source,
    yaml: READ_AS_YAML.includes(source),
  }))
  const request = { cases, files: FILES, context: toAnsibleJson(CONTEXT) }
  const answers = runAnsiblePython(join(import.meta.dirname, 'testing/reference.py'), request) as Answer[]
  cases.forEach(({ source }, index) => reference.set(source, answers[index]!))
})

function compared(
  sources: string[],
  read = (root: string): unknown => render({ root, path: 'main.j2' }, CONTEXT).text().text,
) {
  const root = scratchFolder(FILES)
  return sources.map((source) => {
    writeFileSync(join(root, 'main.j2'), source)
    let ours: Answer
    try {
      ours = { result: read(root) }
    } catch (error) {
      if (!(error instanceof Refusal) || !error.problems[0]?.line) throw new Error(source, { cause: error })
      ours = { error: error.message }
    }
    return { source, ours, theirs: reference.get(source)! }
  })
}

const differs = ({ ours, theirs }: { ours: Answer; theirs: Answer }) => JSON.stringify(ours) !== JSON.stringify(theirs)

test('supported constructs give the text that Jinja2 gives', () => {
  expect(compared(RENDERED).filter(differs)).toEqual([])
})

test('what Jinja2 refuses is refused with a line', () => {
  expect(compared(REFUSED).filter(({ ours, theirs }) => !ours.error || !theirs.error)).toEqual([])
})

test('ordinary values give what Jinja2 and PyYAML give', () => {
  const read = (root: string) => renderYamlTemplate({ root, path: 'main.j2', context: CONTEXT })
  expect(compared(READ_AS_YAML, read).filter(differs)).toEqual([])
})

test('generated expressions never differ silently, and few are refused that Jinja2 renders', () => {
  const results = compared(GENERATED)
  expect(results.filter((result) => !result.ours.error && differs(result))).toEqual([])
  const rendered = results.filter(({ theirs }) => !theirs.error)
  expect(rendered.length).toBeGreaterThan(1000)
  expect(rendered.filter(({ ours }) => ours.error).length).toBeLessThan(rendered.length / 50)
})
