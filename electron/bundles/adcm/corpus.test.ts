import { readFileSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { corpusRoot, hasCorpus } from '../../platform/testing/files.ts'
import { problemsOf, readFolder } from './testing/reading.ts'

const corpus = join(corpusRoot, 'adcm')

/** From the reason that the corpus records to the problem that Windlass must report. */
const REASONS: [recorded: RegExp, reported: RegExp][] = [
  [/syntax error/, /^config\.j2:\d+/],
  [/does not exist/, /config_jinja: The bundle has no file/],
  [/has ui_options/, /ui_options: .* cannot have this key/],
  [/lacks host_action/, /must be a host action/],
  [/no cluster definition/, /no cluster and no provider/],
  [/hc_apply without hc_acl/, /hc_apply has no mapping change/],
  [/repeats a parameter/, /already has a parameter/],
  [/without masking/, /needs "masking"/],
  [/adcm_min_version/, /needs ADCM 10\.0\.0/],
  [/ansible_options/, /"ansible_options" is not allowed/],
  [/null values/, /config_jinja: The value is empty/],
  [/share a display name/, /has the display name/],
  [/both scripts and/, /"scripts" and "scripts_jinja" exclude/],
  [/on an upgrade/, /"allow_for_action_host_group" is not allowed/],
  [/host_action together/, /"host_action" and "allow_for_action_host_group" exclude/],
  [/cycle/, /form a cycle/],
  [/has no service/, /hc_acl\[0\]: "service" is required/],
]

describe.skipIf(!hasCorpus)("ADCM's verdict on the corpus", () => {
  test('every valid bundle loads as plain JSON', () => {
    const names = readdirSync(join(corpus, 'valid'))
    expect(names.length).toBeGreaterThan(80)
    for (const name of names) {
      const bundle = readFolder(join(corpus, 'valid', name))
      expect({ [name]: JSON.parse(JSON.stringify(bundle)) }).toEqual({ [name]: bundle })
    }
  })

  test('every invalid bundle is refused for the recorded reason', () => {
    const rows = readFileSync(join(corpus, 'index.tsv'), 'utf8')
      .split('\n')
      .map((line) => line.split('\t'))
    const invalid = rows.filter(([, verdict]) => verdict === 'invalid')
    expect(invalid).toHaveLength(readdirSync(join(corpus, 'invalid')).length)
    for (const [path, , reason] of invalid) {
      const [, reported] = REASONS.find(([recorded]) => recorded.test(reason!))!
      const problems = problemsOf(() => readFolder(join(corpus, path!)))
      expect({ path, problems }).toEqual({ path, problems: expect.arrayContaining([expect.stringMatching(reported)]) })
    }
  })
})
